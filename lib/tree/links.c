#include "tree/links.h"

#include "tree/notes.h"

ReloadStatus links_reserve(struct document *document)
{
    if (LIKELY(document->link_capacity >= document->record_capacity))
        return RELOAD_OK;
    /* Entries are filled in one by one as edits touch their nodes, so most pages stay untouched. */
    ReloadLinks *links = memory_resize(
        &document->memory, document->link_capacity ? document->slot->links : nullptr,
        document->link_capacity * sizeof *links, document->record_capacity * sizeof *links);
    if (!links)
        return memory_failure(&document->memory, nullptr);
    links[0] = (ReloadLinks){};
    document->slot->links = links;
    document->link_capacity = document->record_capacity;
    return RELOAD_OK;
}

ReloadStatus make_room_for_record(struct document *document)
{
    uint64_t count = document->record_count;
    if (LIKELY(document->first_free || count < document->record_capacity))
        return links_reserve(document);
    if (!records_grow(document, count + 1, 2 * count))
        return memory_failure(&document->memory, nullptr);
    ReloadStatus status = links_reserve(document);
    /* A tree that is built, not loaded, uses every link entry. */
    if (status == RELOAD_OK && !document->body_end)
        memory_will_fill(&document->memory, document->slot->links,
                         document->link_capacity * sizeof(ReloadLinks));
    return status;
}

void unlink_child(struct document *document, uint32_t child)
{
    ReloadLinks *links = links_of(document, child);
    uint32_t parent = record_at(document, child)->parent;
    if (!parent)
        return;
    if (has_notes(document))
        child_index_remove(document, child, CHANGE_PLACE);
    struct gap gap = gap_between(document, parent, links->previous, links->next);
    *gap.forward = links->next;
    *gap.backward = links->previous;
    links->previous = links->next = 0;
    record_at(document, child)->parent = 0;
    record_at(document, parent)->child_count--;
}

/* Renumbering a branch would make a move cost its size, so all depths are forgotten instead. */
void note_move(struct document *document, uint32_t index)
{
    ReloadRecord *record = record_at(document, index);
    if (!record->child_count)
        record->depth_epoch = 0;
    else if (knows_depth(document, record) && record->depth != depth_of(document, index))
        document->depth_epoch++;
}

void clear_value(struct document *document, uint32_t index)
{
    ReloadRecord *record = record_at(document, index);
    if (record->flags & RELOAD_RECORD_HELD)
        pool_release(&document->strings, record->value.held);
    if (has_notes(document))
        forget_text(document, index);
    record->value.integer = 0;
    record->flags &= (uint8_t)~(RELOAD_RECORD_TYPE | RELOAD_RECORD_HELD | RELOAD_RECORD_DEFERRED);
}

/* A new tag makes every handle to the record stale. One that has used up its tags is not reused. */
static void free_record(struct document *document, uint32_t index)
{
    clear_value(document, index);
    if (has_notes(document))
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
}

void free_branch(struct document *document, uint32_t top)
{
    unlink_child(document, top);
    free_children(document, top);
    free_record(document, top);
    if (document->root == top)
        document->root = 0;
}
