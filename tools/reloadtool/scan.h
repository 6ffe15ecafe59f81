/* Going through every document of many files and games, past those that are damaged. */
#ifndef RELOADTOOL_SCAN_H
#define RELOADTOOL_SCAN_H

#include "common/options.h"

#include <reload/reload.h>

struct scanned {
    const char *file; /* as it was given */
    const char *lump; /* in lower case; empty unless the file is a game */
    ReloadDoc document;
};

struct scan {
    ReloadStatus (*visit)(void *context, const struct scanned *scanned, ReloadError *error);
    void *context;
    struct words lump_globs; /* if there are any, a game's other lumps are passed over */
    bool hides_progress;
    size_t sound, damaged; /* counted by the scan */
};

/* Reports each failure, its own or the visitor's. Shows progress if stderr is a terminal. */
void scan_files(struct scan *scan, struct words files);

/* A visitor calls this before it prints. */
void clear_progress();

#endif
