/* Every way of loading a document, so that a test can ask the same of each. */
#ifndef SUPPORT_MODES_H
#define SUPPORT_MODES_H

#include <reload/document.h>

enum mode_source { FROM_PATH, FROM_MEMORY, FROM_CALLBACKS };
enum mode_extent { MODE_LAZY, MODE_BRANCH, MODE_LOAD_ALL, MODE_NO_DELAY };

struct load_mode {
    const char *name;
    enum mode_source source;
    enum mode_extent extent;
    bool tiny_window; /* and no whole reads */
};

enum { LOAD_MODES = 13, TINY_WINDOW = 16 };

extern const struct load_mode load_modes[LOAD_MODES];

/* Options that keep even the smallest file on its cached handle. */
#define TINY_WINDOW_OPTIONS .whole_read_limit = RELOAD_NO_WHOLE_READS, .window_size = TINY_WINDOW

/*
 * Opens a file or lump, and loads as much as the mode says. A failure to open fills `error`; a
 * later one is left to Reload_DocumentStatus. `options` and `error` may be NULL.
 */
ReloadDoc load_in_mode(const struct load_mode *mode, const char *path, const ReloadOptions *options,
                       ReloadError *error);

#endif
