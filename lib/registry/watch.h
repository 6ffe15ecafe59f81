/* The files that resources stand on, and noticing that one may have changed. */
#ifndef REGISTRY_WATCH_H
#define REGISTRY_WATCH_H

#include "registry/records.h"

/* A file's stamp, taken before it is read. */
struct sighting {
    struct os_stamp stamp; /* all zero if `code` is not */
    int code;
    bool settled; /* any later write is sure to move the stamp */
};

/* Looks at `path`, and from now on watches it for the resource. False if memory is out. */
bool watch_file(struct resource *resource, const char *path, struct sighting *sighting);

/* True if the file is no longer as it was seen. */
bool has_moved_on(const struct watched_file *file, const struct sighting *sighting);

/* Has `resource` checked again whenever `file` changes. False if memory is out. */
bool await_file(struct resource *resource, struct watched_file *file, uint64_t attempt);
void awaited_free(struct awaited_file *awaited);

/* Has a resource checked by the poll that is under way, or else by the next, even if it failed. */
void queue_check(struct resource *resource);

/* Has a resource reloaded at its file's next turn, whatever that holds. */
static inline void doubt_contents(struct origin *origin)
{
    origin->loaded = 0;
    origin->file->suspect = true;
}

/* Makes a resource one that no file stands behind. */
void origin_forget(struct resource *resource);

/*
 * Looks at the next file in rotation, and queues its resources in `due` if it may have changed.
 * Unless `thorough`, a large file that was written a moment ago is read again only once.
 */
void watch_next_file(struct family *family, bool thorough);

void close_game(struct family *family);

#endif
