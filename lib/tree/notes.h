/*
 * What readers work out about a node on first use. Many threads may do so at once: a note is found
 * without a lock, and filled in under the document's.
 */
#ifndef TREE_NOTES_H
#define TREE_NOTES_H

#include "tree/document.h"

struct note {
    _Atomic(char *) text;                /* of a number or of Latin-1, in the document's pool */
    _Atomic(struct child_index *) index; /* of its children */
};

enum { NOTES_PER_PAGE = 64 };

struct note_directory {
    struct note_directory *outgrown; /* kept, since a reader may still be looking at it */
    uint32_t page_count;
    _Atomic(struct note *) pages[];
};

/* A node's note, or NULL if it has none yet. */
static inline struct note *find_note(const struct document *document, uint32_t index)
{
    const struct note_directory *directory =
        atomic_load_explicit(&document->notes, memory_order_acquire);
    if (!directory || index / NOTES_PER_PAGE >= directory->page_count)
        return nullptr;
    struct note *page =
        atomic_load_explicit(&directory->pages[index / NOTES_PER_PAGE], memory_order_acquire);
    return page ? &page[index % NOTES_PER_PAGE] : nullptr;
}

/* Needs the document's lock. NULL if memory is out. */
struct note *make_note(struct document *document, uint32_t index);

/* These are for edits, which have the document to themselves. */
void forget_text(struct document *document, uint32_t index);
void forget_index(struct document *document, uint32_t index);

void notes_free(struct document *document);

#endif
