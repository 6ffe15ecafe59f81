/*
 * Opening a document or a whole game from a file, a lump path, a folder, a pipe or "-", gzipped or
 * not. A pipe is spooled to a nameless temporary file, so its size costs no memory. `options` may
 * be NULL.
 */
#ifndef COMMON_INPUT_H
#define COMMON_INPUT_H

#include <reload/reload.h>

/* One of the two handles is set, as `kind` says. */
struct input {
    const char *name; /* for messages */
    ReloadFileKind kind;
    ReloadDoc document;
    ReloadArchive archive;
};

bool is_standard_stream(const char *path);

/* The path, or "standard input". */
const char *input_name(const char *path);

ReloadStatus input_open_any(struct input *input, const char *path, const ReloadOptions *options,
                            ReloadError *error);

/* These refuse the other kind, and say what to give instead. */
ReloadStatus input_open_document(struct input *input, const char *path,
                                 const ReloadOptions *options, ReloadError *error);
ReloadStatus input_open_game(struct input *input, const char *path, const ReloadOptions *options,
                             ReloadError *error);

/* Says that `path` selects nothing in `name`. `document` may be all zero, for a whole game. */
ReloadStatus fail_no_match(ReloadError *error, const char *name, ReloadDoc document,
                           const char *path);

/* Harmless after a failed open. */
void input_release(struct input *input);

#endif
