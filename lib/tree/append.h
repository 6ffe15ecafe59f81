/* The common case of Reload_AppendChildNode, inline, for code that builds whole trees. */
#ifndef TREE_APPEND_H
#define TREE_APPEND_H

#include "tree/records.h"

#include <reload/value.h>

/*
 * Adds a last child to a node that create_record or this call has made, and returns it. Returns 0,
 * changing nothing, where the public call has more to do: grow an array, update an index or fail.
 */
static inline uint32_t append_quickly(struct document *document, uint32_t parent, uint16_t name,
                                      const ReloadValue *value)
{
    uint32_t index = document->record_count;
    ReloadRecord *above = record_at(document, parent);
    if (UNLIKELY(index >= MINIMUM(document->record_capacity, document->link_capacity) ||
                 above->depth >= MINIMUM(document->max_depth, DEPTH_HINT_SATURATED) ||
                 document->depth_hints_stale || value->size > POOL_SMALL_STRING ||
                 atomic_load_explicit(&document->notes, memory_order_relaxed)))
        return 0;

    ReloadRecord record = {.value.integer = value->integer,
                           .parent = parent,
                           .name = name,
                           .flags = (uint8_t)(RELOAD_RECORD_LINKED | value->type),
                           .depth = (uint8_t)(above->depth + 1)};
    if (value->type == RELOAD_STRING) {
        record.value.held = pool_take(&document->strings, (uint32_t)value->size);
        if (!record.value.held)
            return 0;
        memcpy(record.value.held, value->string, value->size);
        record.flags |= RELOAD_RECORD_HELD;
    }
    *record_at(document, index) = record;

    ReloadLinks *links = document->slot->links;
    uint32_t previous = links[parent].last_child;
    links[index] = (ReloadLinks){.tag = document->slot->tag, .previous = previous};
    *(previous ? &links[previous].next : &above->children) = index;
    links[parent].last_child = index;
    above->child_count++;
    document->record_count++;
    return index;
}

#endif
