/* Writes documents and archives as the engine does, without the library. */
#ifndef SUPPORT_BUILDER_H
#define SUPPORT_BUILDER_H

#include "support/bytes.h"

#include <reload/value.h>

/* Start with all zero. */
struct builder {
    struct bytes document, table;
    size_t name_count;
    struct bytes open_nodes; /* a stack of those that still lack children */
};

/* Adds a node. Its `child_count` children are the next to be added, depth first. */
void builder_add(struct builder *builder, const char *name, ReloadValue value, size_t child_count);

/* Returns a name's index, adding it to the table if it is new. */
size_t builder_name(struct builder *builder, const char *name);

/* Returns the document, and frees the rest. */
struct bytes builder_finish(struct builder *builder);

/* `depth` levels of "link" below a root of that name. */
struct bytes build_chain(size_t depth);

/* A root "list" with `count` children "item", whose values count up from 0. */
struct bytes build_list(size_t count);

/* These append a little-endian number of `width` bytes, and a variable-length one. */
void build_number(struct bytes *bytes, uint64_t number, size_t width);
void build_vli(struct bytes *bytes, int64_t number);

/* Appends a lump to an archive. */
void build_lump(struct bytes *archive, const char *name, const void *data, size_t size);

/* Wraps bytes as one gzip member, in stored blocks, so that no zlib is needed. */
struct bytes build_gzip(const void *data, size_t size);

#endif
