/* What a path means: a file, a lump in an archive, or a lump in a .rpgdir folder. */
#ifndef SOURCE_LOCATION_H
#define SOURCE_LOCATION_H

#include "source/input.h"

enum location_kind { LOCATION_FILE, LOCATION_ARCHIVE_LUMP, LOCATION_FOLDER_LUMP };

struct location {
    enum location_kind kind;
    const char *lump; /* in an archive; points into the path that was given */
    /* The file that holds the bytes. For a lump that a folder lacks, the name it would get. */
    char file[OS_PATH_CAPACITY];
};

/* These three return 0 or an errno value. What a location names need not exist. */
int locate(const char *path, struct location *location);
int locate_in_folder(const char *folder, const char *lump, struct location *location);
int join_path(const char *folder, const char *name, char path[OS_PATH_CAPACITY]);

/* The size of the part of `path` before its last name, with the separator. */
size_t folder_prefix(const char *path);

/* Tells whether two locations lead to the same file or lump, or returns an errno value. */
int same_location(const struct location *a, const struct location *b, bool *same);

/* Tells whether a path names a folder. An error comes with its place. */
ReloadStatus path_is_folder(const char *path, bool *is_folder, ReloadError *error);

/* Opens the bytes that a path names, as they are stored. An error comes with its place. */
ReloadStatus input_open(struct input *input, const char *path, const ReloadOptions *options,
                        ReloadError *error);

#endif
