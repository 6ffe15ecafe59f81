/* Reading the whole of a file that a person has saved, from a path, a lump path or "-". */
#ifndef COMMON_SAVED_FILE_H
#define COMMON_SAVED_FILE_H

#include <reload/base.h>

struct saved_file {
    const char *name; /* for messages */
    char *bytes;      /* followed by a NUL */
    size_t size;
    bool is_unicode; /* text whose encoding was given or marked, and is now UTF-8 */
};

/* The bytes as they are. */
ReloadStatus saved_file_read_bytes(struct saved_file *file, const char *path, ReloadError *error);

/*
 * Text, inflated if it is gzip, without its byte-order mark. Unless it is marked as UTF-8, it is
 * converted from `encoding`, or if that is NULL, from the UTF-16 that a mark announces. Other text
 * is passed on unchecked: its reader refuses what is no UTF-8, with the place, and names
 * --encoding.
 */
ReloadStatus saved_file_read_text(struct saved_file *file, const char *path, const char *encoding,
                                  ReloadError *error);

/* That check, for a reader without one of its own. It refuses NUL too. */
ReloadStatus saved_file_check_utf8(const struct saved_file *file, ReloadError *error);

bool has_utf16_mark(const struct saved_file *file);

/* Converts text to UTF-8, for a format that names its own encoding. */
ReloadStatus saved_file_convert(struct saved_file *file, const char *encoding, ReloadError *error);

/* Harmless after a failed read. */
void saved_file_free(struct saved_file *file);

/* The row of an option table that goes with saved_file_read_text. */
#define ENCODING_OPTION(destination)                                                               \
    {"encoding", 0, "NAME", "the input's encoding, such as windows-1252", .text = (destination)}

#endif
