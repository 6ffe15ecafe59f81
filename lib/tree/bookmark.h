/*
 * The latest child that was found by its position. It makes a loop over positions take constant
 * time a step, also one that inserts or frees children as it goes, which no table could follow.
 */
#ifndef TREE_BOOKMARK_H
#define TREE_BOOKMARK_H

#include "tree/document.h"

/* `position` counts all siblings, or those of the child's name. Child 0 is no bookmark. */
struct bookmark {
    uint32_t child, position;
};

/* In both, `name` is that of the children being counted, or ANY_NAME. */

/* The bookmark of another position, if that is a few steps away. */
struct bookmark bookmark_move(const struct document *document, struct bookmark bookmark,
                              uint16_t name, uint32_t position);

/* What a bookmark becomes when a counted child has just arrived, or is about to leave. */
struct bookmark bookmark_follow(const struct document *document, struct bookmark bookmark,
                                uint16_t name, uint32_t child, bool arrived);

#endif
