/*
 * A document from the inside. Nodes are records in one array and are named by their index, 0 for
 * none. Loading or creating a node may move the array, so keep indices, not pointers.
 */
#ifndef TREE_DOCUMENT_H
#define TREE_DOCUMENT_H

#include "base/slots.h"
#include "format/names.h"
#include "source/window.h"

#include <reload/document.h>
#include <reload/inline.h>

/* Where the document came from, and what it last read or saved there. */
struct document_origin {
    const char *path; /* absolute, or NULL */
    bool has_digest;  /* otherwise the stored bytes show what should be there */
    bool lacks_edits; /* that have been saved elsewhere */
    uint64_t digest;
};

struct document {
    ReloadSlot *slot; /* holds the arrays that inline accessors read */
    struct memory memory;
    const char *name;
    uint32_t root;
    uint32_t max_depth;
    size_t max_inflated;

    uint32_t record_count, record_capacity, link_capacity;
    uint32_t first_free, free_count; /* freed records, chained by their `next` links */
    uint32_t highest_tag;
    struct names names;

    /* The stored bytes: behind `input`, or all in `image`. The window is over the one in use. */
    struct input input;
    struct image image;
    struct window window;
    uint32_t body_end, stored_name_count;
    struct document_origin origin;

    bool edited;
    bool has_provisional;
    uint8_t depth_epoch; /* rises when a move outdates the records' depths; 0 once used up */

    /* What readers may touch from many threads at once. They change it under `lock`. */
    os_mutex lock;
    atomic_uint callers; /* visits and saves under way, whose callbacks must not edit */
    _Atomic(struct note_directory *) notes;
    struct pool strings;
    atomic_bool failed;
    ReloadError failure; /* last, so that opening need not clear it */
};

static inline struct document *document_of(ReloadDoc doc)
{
    return slot_object(doc.opaque, SLOT_DOCUMENT);
}

/* The document of a living node, or NULL. */
static inline struct document *owner_of(ReloadNode node)
{
    return reload_record(node) ? node.opaque.slot->object : nullptr;
}

static inline uint32_t index_of(ReloadNode node)
{
    return reload_handle_index(node.opaque);
}

static inline ReloadRecord *record_at(const struct document *document, uint32_t index)
{
    return &document->slot->records[index];
}

static inline ReloadNode node_at(const struct document *document, uint32_t index)
{
    return reload_node(document->slot, index);
}

static inline ReloadNode failed_node(ReloadStatus status)
{
    return (ReloadNode){failed_handle(status)};
}

static inline ReloadType type_of(const ReloadRecord *record)
{
    return (ReloadType)(record->flags & RELOAD_RECORD_TYPE);
}

static inline bool is_busy(const struct document *document)
{
    return atomic_load_explicit(&document->callers, memory_order_relaxed) != 0;
}

static inline bool has_notes(const struct document *document)
{
    return atomic_load_explicit(&document->notes, memory_order_relaxed) != nullptr;
}

/* An empty document without a name table. `options` has its defaults filled in. */
struct document *document_new(const char *name, const ReloadOptions *options, ReloadError *error);
void document_destroy(void *object);

/* Shows inline accessors where the name table is now. */
static inline void publish_names(struct document *document)
{
    document->slot->names = document->names.entries;
}

/* Puts the file and the path of a failure at or under node `index` before its cause. */
COLD void document_add_place(struct document *document, uint32_t index, ReloadError *failure);

/* Keeps a failed read, if it is the first, for Reload_DocumentStatus. Returns its status. */
COLD ReloadStatus document_fail(struct document *document, uint32_t index, ReloadError *failure);

#endif
