/* Putting new contents at a location. Failures go to `saving->error`, without a place. */
#ifndef SOURCE_STORE_H
#define SOURCE_STORE_H

#include "source/location.h"
#include "source/output.h"

#include <reload/save.h>

struct content {
    const char *lump;       /* its name, in a list of changes to a game */
    ReloadProducer produce; /* NULL removes the lump */
    /* Sees what is about to be replaced, under the lock, and may refuse. May be NULL. */
    ReloadStatus (*verify)(void *context, struct input *old, struct saving *saving);
    void *context;
    uint64_t size; /* of what `produce` writes; needed for a lump of an archive */
};

/* A ReloadProducer for a `struct bytes`. */
struct bytes {
    const void *data;
    size_t size;
};
ReloadStatus produce_bytes(void *context, const ReloadWriter *writer, ReloadError *error);

ReloadStatus store(struct saving *saving, const struct location *location, struct content content);

/* The lumps' names are valid, and differ. */
ReloadStatus store_in_archive(struct saving *saving, const char *path,
                              const struct content *contents, size_t count);
ReloadStatus store_in_folder(struct saving *saving, const char *path,
                             const struct content *contents, size_t count);

static inline bool was_stored(ReloadStatus status)
{
    return status == RELOAD_OK || status == RELOAD_ERROR_NOT_DURABLE;
}

#endif
