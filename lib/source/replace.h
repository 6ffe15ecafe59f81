/*
 * Replacing one file so that a reader, or a crash, meets the old one or the new one, whole.
 * Failures go to `saving->error`, without a place.
 */
#ifndef SOURCE_REPLACE_H
#define SOURCE_REPLACE_H

#include "source/input.h"
#include "source/output.h"

struct replacement {
    struct saving *saving;
    struct input old; /* holds the lock; closed if there is no old file */
    bool is_stream;   /* a device or pipe, which can only be written in place */
    bool appends;     /* a stream that is a file behind a descriptor, with bytes in it already */
    char target[OS_PATH_CAPACITY];
    char temporary[OS_PATH_CAPACITY];
};

/* Follows links to the real target. Call replacement_end afterwards, whatever happens. */
ReloadStatus replacement_begin(struct replacement *replacement, struct saving *saving,
                               const char *path);

/*
 * The same, for a target that is only to be removed. A link is removed itself, and needs no
 * lock.
 */
ReloadStatus replacement_begin_removal(struct replacement *replacement, struct saving *saving,
                                       const char *path);

/* Waits for other savers of the target, and opens its present contents. */
ReloadStatus replacement_lock(struct replacement *replacement);

/* Writes the new contents beside the target, all the way to the disk. */
ReloadStatus replacement_write(struct replacement *replacement, ReloadProducer produce,
                               void *context, bool gzip);

/* Fails if someone who takes no lock has touched the target since it was opened. */
ReloadStatus replacement_check(struct replacement *replacement);

/* Puts what was written in the target's place or, if nothing was, removes the target. */
ReloadStatus replacement_commit(struct replacement *replacement);

/* Makes a commit survive a power cut, or returns RELOAD_ERROR_NOT_DURABLE. */
ReloadStatus replacement_sync(struct replacement *replacement);

/* Removes what was not committed, and releases the lock. */
void replacement_end(struct replacement *replacement);

#endif
