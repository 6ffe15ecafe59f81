#include "tree/records.h"

enum { FIRST_CAPACITY = 40 };

static size_t array_size(uint64_t count)
{
    return memory_for_items(count, sizeof(ReloadRecord));
}

static bool resize(struct document *document, uint64_t capacity)
{
    uint32_t old_capacity = document->record_capacity;
    ReloadRecord *records =
        memory_resize(&document->memory, old_capacity ? document->slot->records : nullptr,
                      array_size(old_capacity), array_size(capacity));
    if (!records)
        return false;
    document->slot->records = records;
    document->record_capacity = (uint32_t)capacity;
    return true;
}

bool records_begin(struct document *document)
{
    if (!resize(document, FIRST_CAPACITY))
        return false;
    /* A document's handle has index 0. Used as a node's, it meets a link whose tag matches none. */
    *record_at(document, 0) = (ReloadRecord){.flags = RELOAD_RECORD_LINKED};
    document->record_count = 1;
    document->depth_epoch = 1;
    return true;
}

void records_free(struct document *document)
{
    if (document->record_capacity)
        memory_free(&document->memory, document->slot->records,
                    array_size(document->record_capacity));
    if (document->link_capacity)
        memory_free(&document->memory, document->slot->links,
                    document->link_capacity * sizeof(ReloadLinks));
}

bool records_grow(struct document *document, uint64_t needed, uint64_t wanted)
{
    const struct memory *memory = &document->memory;
    uint64_t modest = needed + needed / 8;
    if (memory->budget && memory->used + 2 * (uint64_t)array_size(wanted) > memory->budget)
        wanted = MINIMUM(wanted, modest);
    if (needed > UINT32_MAX || !resize(document, MINIMUM(MAXIMUM(needed, wanted), UINT32_MAX)))
        return false;
    memory_will_fill(memory, document->slot->records, array_size(document->record_capacity));
    return true;
}

void records_trim(struct document *document)
{
    if (document->record_capacity > MAXIMUM(2 * (uint64_t)document->record_count, FIRST_CAPACITY))
        resize(document, document->record_count);
}

uint32_t measure_depth(struct document *document, uint32_t index)
{
    uint32_t depth = 0;
    uint32_t known = record_at(document, index)->parent;
    for (; known && !knows_depth(document, record_at(document, known)); depth++)
        known = record_at(document, known)->parent;
    if (known)
        depth += record_at(document, known)->depth + 1;

    uint32_t above = record_at(document, index)->parent;
    for (uint32_t level = depth; above != known; above = record_at(document, above)->parent)
        remember_depth(document, record_at(document, above), --level);
    return depth;
}
