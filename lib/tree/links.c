#include "tree/links.h"

#include "tree/child_index.h"
#include "tree/notes.h"

ReloadStatus links_reserve(struct document *document)
{
    if (LIKELY(document->link_capacity >= document->record_capacity))
        return RELOAD_OK;
    /* Entries are filled in one by one as edits touch their nodes, so most pages stay untouched. */
    ReloadLinks *links = memory_resize(
        &document->memory, document->link_capacity ? document->slot->links : NULL,
        document->link_capacity * sizeof *links, document->record_capacity * sizeof *links);
    if (!links)
        return memory_failure(&document->memory, NULL);
    links[0] = (ReloadLinks){0};
    document->slot->links = links;
    document->link_capacity = document->record_capacity;
    return RELOAD_OK;
}

ReloadStatus reserve_record(struct document *document)
{
    uint64_t count = document->record_count;
    if (LIKELY(document->first_free || count < document->record_capacity))
        return links_reserve(document);
    if (!records_grow(document, count + 1, 2 * count))
        return memory_failure(&document->memory, NULL);
    ReloadStatus status = links_reserve(document);
    /* A tree that is built, not loaded, uses every link entry. */
    if (status == RELOAD_OK && !document->body_end)
        memory_will_fill(&document->memory, document->slot->links,
                         document->link_capacity * sizeof(ReloadLinks));
    return status;
}

/* A node's link entry, which the first edit near it works out from where it was loaded. */
static inline ReloadLinks *links_of(struct document *document, uint32_t index)
{
    ReloadRecord *record = record_at(document, index);
    ReloadLinks *links = &document->slot->links[index];
    if (!(record->flags & RELOAD_RECORD_LINKED)) {
        *links = (ReloadLinks){.tag = document->slot->tag,
                               .next = next_sibling(document, index),
                               .previous = previous_sibling(document, index)};
        record->flags |= RELOAD_RECORD_LINKED;
    }
    return links;
}

uint32_t create_record(struct document *document, uint16_t name)
{
    ReloadLinks *links = document->slot->links;
    uint32_t index = document->first_free;
    uint32_t tag = document->slot->tag;
    if (index) {
        document->first_free = links[index].next;
        document->free_count--;
        tag = links[index].tag;
    } else {
        index = document->record_count++;
    }
    *record_at(document, index) = (ReloadRecord){.name = name, .flags = RELOAD_RECORD_LINKED};
    links[index] = (ReloadLinks){.tag = tag};
    return index;
}

/* Makes `next` follow `previous` among the children of `parent`. 0 stands for either end. */
static inline void join(struct document *document, uint32_t parent, uint32_t previous,
                        uint32_t next)
{
    /* `next` first: without an entry, it goes by whether it is its parent's first child. */
    if (next)
        links_of(document, next)->previous = previous;
    else
        links_of(document, parent)->last_child = previous;
    if (previous)
        links_of(document, previous)->next = next;
    else
        record_at(document, parent)->children = next;
}

static void prepare_parent(struct document *document, uint32_t parent)
{
    uint32_t last = last_child(document, parent);
    links_of(document, parent)->last_child = last;
}

void link_child(struct document *document, uint32_t parent, uint32_t next, uint32_t child)
{
    prepare_parent(document, parent);
    uint32_t previous = next ? previous_sibling(document, next) : last_child(document, parent);
    join(document, parent, child, next);
    join(document, parent, previous, child);
    record_at(document, child)->parent = parent;
    record_at(document, parent)->child_count++;
    if (document->notes)
        child_index_add(document, child, CHANGE_PLACE);
}

void unlink_child(struct document *document, uint32_t child)
{
    ReloadLinks *links = links_of(document, child);
    uint32_t parent = record_at(document, child)->parent;
    if (!parent)
        return;
    if (document->notes)
        child_index_remove(document, child, CHANGE_PLACE);
    prepare_parent(document, parent);
    join(document, parent, links->previous, links->next);
    links->previous = links->next = 0;
    record_at(document, child)->parent = 0;
    record_at(document, parent)->child_count--;
}

/* Renumbering a branch would make a move cost its size, so depths are then measured instead. */
void note_depth(struct document *document, uint32_t index, uint32_t depth)
{
    ReloadRecord *record = record_at(document, index);
    if (record->child_count && !is_unloaded(record)) {
        document->depth_hints_stale |= record->depth != depth_hint(depth);
        document->measured_node = 0;
    } else if (document->measured_node == index) {
        document->measured_node = 0;
    }
    record->depth = depth_hint(depth);
}

void clear_value(struct document *document, uint32_t index)
{
    ReloadRecord *record = record_at(document, index);
    if (record->flags & RELOAD_RECORD_HELD)
        pool_release(&document->strings, record->value.held);
    if (document->notes)
        forget_text(document, index);
    record->value.integer = 0;
    record->flags &= (uint8_t) ~(RELOAD_RECORD_TYPE | RELOAD_RECORD_HELD | RELOAD_RECORD_DEFERRED);
}

/* A new tag makes every handle to the record stale. One that has used up its tags is not reused. */
static void free_record(struct document *document, uint32_t index)
{
    clear_value(document, index);
    if (document->notes)
        forget_index(document, index);
    uint32_t tag = reload_handle_tag(node_at(document, index).opaque) + 1;
    *record_at(document, index) = (ReloadRecord){.flags = RELOAD_RECORD_LINKED};
    document->slot->links[index] = (ReloadLinks){.tag = tag, .next = document->first_free};
    document->highest_tag = MAXIMUM(document->highest_tag, tag);
    document->free_count++;
    if (tag != SLOT_RETIRED_TAG)
        document->first_free = index;
}

void free_children(struct document *document, uint32_t parent)
{
    /* Children go before their parent, and leaving a level makes its parent a leaf. */
    uint32_t index = parent;
    for (;;) {
        ReloadRecord *record = record_at(document, index);
        if (record->child_count && !is_unloaded(record)) {
            index = record->children;
            continue;
        }
        if (index == parent)
            break;
        uint32_t above = record->parent;
        uint32_t next = next_sibling(document, index);
        free_record(document, index);
        if (!next)
            record_at(document, above)->child_count = 0;
        index = next ? next : above;
    }
    ReloadRecord *record = record_at(document, parent);
    record->children = record->child_count = 0;
    record->flags &= (uint8_t)~RELOAD_RECORD_UNLOADED;
    links_of(document, parent)->last_child = 0;
    forget_index(document, parent);
    document->measured_node = 0;
}

void free_branch(struct document *document, uint32_t top)
{
    unlink_child(document, top);
    free_children(document, top);
    free_record(document, top);
    if (document->root == top)
        document->root = 0;
}
