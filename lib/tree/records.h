/* The record array, and moving through the part of a tree that is loaded. */
#ifndef TREE_RECORDS_H
#define TREE_RECORDS_H

#include "tree/document.h"

bool records_begin(struct document *document);
void records_free(struct document *document);

/* Makes room for `needed` records in all, and for `wanted` if the budget allows. */
bool records_grow(struct document *document, uint64_t needed, uint64_t wanted);

/* Gives back the array's spare room, if there is a lot. */
void records_trim(struct document *document);

static inline bool is_unloaded(const ReloadRecord *record)
{
    return record->flags & RELOAD_RECORD_UNLOADED;
}

static inline uint32_t next_sibling(const struct document *document, uint32_t index)
{
    uint8_t flags = record_at(document, index)->flags;
    if (UNLIKELY(flags & RELOAD_RECORD_LINKED))
        return document->slot->links[index].next;
    return flags & RELOAD_RECORD_LAST ? 0 : index + 1;
}

static inline uint32_t previous_sibling(const struct document *document, uint32_t index)
{
    return reload_previous(document->slot, index);
}

/* True if the node's children, which are loaded, are neighbours in the array. */
static inline bool children_adjoin(const struct document *document, uint32_t index)
{
    return !(record_at(document, index)->flags & RELOAD_RECORD_LINKED) ||
           !document->slot->links[index].last_child;
}

static inline uint32_t last_child(const struct document *document, uint32_t index)
{
    const ReloadRecord *record = record_at(document, index);
    if (!children_adjoin(document, index))
        return document->slot->links[index].last_child;
    return record->child_count ? record->children + record->child_count - 1 : 0;
}

/* What follows the branch of `index`, depth first, inside the branch of `top`. */
static inline uint32_t next_after_branch(const struct document *document, uint32_t index,
                                         uint32_t top)
{
    for (; index != top; index = record_at(document, index)->parent) {
        uint32_t next = next_sibling(document, index);
        if (next)
            return next;
    }
    return 0;
}

/* The next loaded node, depth first, inside the branch of `top`. */
static inline uint32_t next_in_branch(const struct document *document, uint32_t index, uint32_t top)
{
    const ReloadRecord *record = record_at(document, index);
    return record->child_count && !is_unloaded(record) ? record->children
                                                       : next_after_branch(document, index, top);
}

/* If a node's depth is known, so is that of each of its ancestors. */
static inline bool knows_depth(const struct document *document, const ReloadRecord *record)
{
    return record->depth_epoch == document->depth_epoch && document->depth_epoch;
}

static inline void remember_depth(const struct document *document, ReloadRecord *record,
                                  uint32_t depth)
{
    record->depth = depth;
    record->depth_epoch = document->depth_epoch;
}

uint32_t measure_depth(struct document *document, uint32_t index);

/* The levels above a node, in amortised constant time. Only for calls that may change the tree. */
static inline uint32_t depth_of(struct document *document, uint32_t index)
{
    const ReloadRecord *parent = record_at(document, record_at(document, index)->parent);
    return LIKELY(knows_depth(document, parent)) ? parent->depth + 1
                                                 : measure_depth(document, index);
}

#endif
