/* An open archive or folder. */
#ifndef SOURCE_ARCHIVE_H
#define SOURCE_ARCHIVE_H

#include "base/pool.h"
#include "source/input.h"

#include <reload/archive.h>

struct archive_entry {
    const char *name;
    uint64_t offset, size;
    size_t same_bucket; /* the previous entry in its hash bucket, from 1 */
};

struct archive {
    struct memory memory;
    struct ReloadSlot *slot;
    struct pool strings;
    const char *name;     /* for messages */
    const char *location; /* absolute; NULL for memory and callbacks */
    struct input input;   /* closed for a folder */
    struct archive_entry *entries;
    size_t count, capacity;
    size_t *buckets; /* as many as entries */
    ReloadError damage;
};

size_t archive_bucket(const struct archive *archive, const char *name);

/* A lump of an open archive, ready to be read. */
struct open_lump {
    struct input input;
    bool has_location;
    char name[OS_PATH_CAPACITY];
    char location[OS_PATH_CAPACITY];
};

/* An error comes with its place. */
ReloadStatus archive_open_lump(ReloadArchive handle, size_t index, const ReloadOptions *options,
                               struct open_lump *lump, ReloadError *error);

#endif
