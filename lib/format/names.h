/* The name table: its stored order, and a hash from text to id. Index 0 is the empty name. */
#ifndef FORMAT_NAMES_H
#define FORMAT_NAMES_H

#include "base/buffer.h"
#include "base/pool.h"
#include "source/window.h"

#include <reload/layout.h>

enum { NO_SUCH_NAME = UINT16_MAX };

struct names {
    struct pool *strings;
    ReloadName *entries;
    uint16_t *buckets; /* twice as many as `capacity`, in the same block; 0 is free */
    uint32_t count;    /* index 0 included */
    uint32_t capacity;
    bool has_repeats; /* some entry's id is not its index */
};

/* Makes a table with only the empty name, and room for `expected` more. */
ReloadStatus names_begin(struct names *names, struct pool *strings, uint32_t expected,
                         ReloadError *error);
void names_free(struct names *names);

/* Makes a table from the one at `offset` in a document of `size` bytes. */
ReloadStatus names_decode(struct names *names, struct pool *strings, struct window *window,
                          uint32_t offset, uint32_t size, ReloadError *error);

/* Writes the entries that `order` lists or, if that is NULL, entries 1 to `count`. */
void names_encode(const struct names *names, const uint16_t *order, uint32_t count,
                  struct buffer *buffer);

/* A name's id, or NO_SUCH_NAME. */
uint16_t names_find(const struct names *names, const char *text, size_t size);

/* Adds an entry, even for a known name. This may move `entries`, even if it fails. */
ReloadStatus names_append(struct names *names, const char *text, size_t size);

/* Takes back the entries from index `count` on. */
void names_truncate(struct names *names, uint32_t count);

#endif
