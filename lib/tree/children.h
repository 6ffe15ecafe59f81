/* Looking among a node's children, which are loaded. A name is an id, ANY_NAME or NO_SUCH_NAME. */
#ifndef TREE_CHILDREN_H
#define TREE_CHILDREN_H

#include "tree/child_index.h"

/* A NULL name is ANY_NAME. */
static inline uint16_t find_name(const struct document *document, const char *name)
{
    return name ? names_find(&document->names, name, strlen(name)) : ANY_NAME;
}

/* The first child of that name and, unless `key` is NULL, with that integer value. */
uint32_t find_child(struct document *document, uint32_t parent, uint16_t name, const int64_t *key);

/* The number of such children. */
uint32_t count_children(struct document *document, uint32_t parent, uint16_t name,
                        const int64_t *key);

/* The number of earlier siblings with the same name. */
uint32_t rank_of(struct document *document, uint32_t child);

#endif
