/*
 * The structural edits, without their checks. Only making room can fail, so a public call does
 * that first and then cannot be left half done.
 */
#ifndef TREE_LINKS_H
#define TREE_LINKS_H

#include "tree/child_index.h"
#include "tree/records.h"

/* Makes room for a link entry for every record. Needed again after any load. */
ReloadStatus links_reserve(struct document *document);

ReloadStatus make_room_for_record(struct document *document);

/* Makes sure that the next take_record has a record to give, and every record a link entry. */
static inline ReloadStatus reserve_record(struct document *document)
{
    return LIKELY(document->record_count < document->link_capacity &&
                  document->record_count < document->record_capacity)
               ? RELOAD_OK
               : make_room_for_record(document);
}

/* A node's link entry, which the first edit near it works out from where it was loaded. */
static inline ReloadLinks *links_of(struct document *document, uint32_t index)
{
    ReloadRecord *record = record_at(document, index);
    ReloadLinks *links = &document->slot->links[index];
    if (UNLIKELY(!(record->flags & RELOAD_RECORD_LINKED))) {
        *links = (ReloadLinks){.tag = document->slot->tag,
                               .next = next_sibling(document, index),
                               .previous = previous_sibling(document, index)};
        record->flags |= RELOAD_RECORD_LINKED;
    }
    return links;
}

/* A record for a node without a parent, with only its link entry filled in. */
static ALWAYS_INLINE uint32_t take_record(struct document *document)
{
    ReloadLinks *links = document->slot->links;
    uint32_t index = document->first_free;
    uint32_t tag = document->slot->tag;
    if (UNLIKELY(index)) {
        document->first_free = links[index].next;
        document->free_count--;
        tag = links[index].tag;
    } else {
        index = document->record_count++;
    }
    links[index] = (ReloadLinks){.tag = tag};
    return index;
}

/* The two links across the gap between siblings. */
struct gap {
    uint32_t *forward, *backward;
};

/* `previous` and `next` are loaded children of `parent`, and 0 stands for either end. */
static ALWAYS_INLINE struct gap gap_between(struct document *document, uint32_t parent,
                                            uint32_t previous, uint32_t next)
{
    uint32_t last = last_child(document, parent);
    ReloadLinks *above = links_of(document, parent);
    above->last_child = last;
    return (struct gap){previous ? &links_of(document, previous)->next
                                 : &record_at(document, parent)->children,
                        next ? &links_of(document, next)->previous : &above->last_child};
}

/* Puts a node that has a link entry and no parent before `next`, or last if that is 0. */
static ALWAYS_INLINE void link_child(struct document *document, uint32_t parent, uint32_t next,
                                     uint32_t child)
{
    ReloadRecord *records = document->slot->records;
    ReloadLinks *links = &document->slot->links[child];
    uint32_t previous = next ? previous_sibling(document, next) : last_child(document, parent);
    struct gap gap = gap_between(document, parent, previous, next);
    *gap.forward = *gap.backward = child;
    links->previous = previous;
    links->next = next;
    records[child].parent = parent;
    records[parent].child_count++;
    if (UNLIKELY(has_notes(document)))
        child_index_add(document, child, CHANGE_PLACE);
}

/* Takes a node out of its parent, if it has one. */
void unlink_child(struct document *document, uint32_t child);

/* Call this after a node has got another parent, or none. */
void note_move(struct document *document, uint32_t index);

/* Unlinks and frees a branch. */
void free_branch(struct document *document, uint32_t top);

/* Frees all of a node's children, loaded or not. */
void free_children(struct document *document, uint32_t parent);

/* Makes a node's value null, releasing its string. */
void clear_value(struct document *document, uint32_t index);

#endif
