/*
 * A document's bytes, worked out before any is written. Loaded nodes are encoded in one pass into a
 * buffer. Large strings and unloaded branches stay where they are, and are spliced in on the way
 * out.
 */
#ifndef TREE_ENCODE_H
#define TREE_ENCODE_H

#include "base/buffer.h"
#include "tree/document.h"

struct encoding {
    struct document *document;
    struct window window; /* borrowed, which also keeps callbacks from editing */
    struct buffer buffer;
    struct splice *splices;
    size_t splice_count, splice_capacity;
    uint64_t spliced; /* the sum of their sizes */
};

/* Checks and encodes the tree. Errors come with their place. Call encoding_end in any case. */
ReloadStatus encoding_begin(struct encoding *encoding, struct document *document,
                            bool compact_names, struct memory *memory, ReloadError *error);

static inline uint64_t encoding_size(const struct encoding *encoding)
{
    return encoding->buffer.size + encoding->spliced;
}

/* A ReloadProducer for a `struct encoding`. */
ReloadStatus encoding_write(void *context, const ReloadWriter *writer, ReloadError *error);

void encoding_end(struct encoding *encoding);

#endif
