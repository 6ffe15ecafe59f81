/*
 * Hash tables over the children of a node that has many. Each is built when a look-up of its kind
 * is repeated, kept up by edits where that is cheap, and dropped where it is not.
 */
#ifndef TREE_CHILD_INDEX_H
#define TREE_CHILD_INDEX_H

#include "tree/document.h"

struct child_index;

/* Up to this many children, looking at each is as fast as hashing. */
enum { FEW_CHILDREN = 64 };

/* How far a look-up or an edit searches among neighbours before it gives a short cut up. */
enum { NEIGHBOURHOOD = 64 };

/* These stand where a name's id would. */
enum { ANY_NAME = NO_SUCH_NAME - 1, RANK_OF_RECORD = NO_SUCH_NAME - 2 };

enum index_kind {
    BY_NAME,     /* (name, 0) */
    BY_KEY,      /* (name, integer value) */
    BY_VALUE,    /* (ANY_NAME, integer value) */
    BY_POSITION, /* (ANY_NAME, position) */
    BY_RANK,     /* (name, position among that name); (RANK_OF_RECORD, record) counts up to it */
    INDEX_KINDS
};

/* The first child that matches, and how many do. */
struct matches {
    uint32_t first, count;
};

/*
 * Answers from the parent's index. False means "look at each child": the index was not worth
 * building yet, or there was no memory for it.
 */
bool child_index_find(struct document *document, uint32_t parent, enum index_kind kind,
                      uint16_t name, int64_t number, struct matches *matches);

/* True if child_index_find would answer, memory allowing. */
bool child_index_is_ready(const struct document *document, uint32_t parent);

/* The child at a position among those of `name` if it is near the last one marked, or else 0. */
uint32_t child_index_near(const struct document *document, uint32_t parent, uint16_t name,
                          uint32_t position);
void child_index_mark(const struct document *document, uint32_t child, uint16_t name,
                      uint32_t position);

/* What about a child is changing. */
enum child_change { CHANGE_VALUE, CHANGE_NAME, CHANGE_PLACE };

/* Call the first before a child changes or leaves, and the second after it changes or arrives. */
void child_index_remove(struct document *document, uint32_t child, enum child_change change);
void child_index_add(struct document *document, uint32_t child, enum child_change change);

void child_index_free(struct document *document, struct child_index *index);

#endif
