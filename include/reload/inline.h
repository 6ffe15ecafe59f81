/*
 * The accessors of node.h and value.h. A program that defines RELOAD_INLINE gets them inlined, and
 * the library's exported functions are compiled from this same text. Do not include it directly.
 */
#ifndef RELOAD_INLINE_H
#define RELOAD_INLINE_H

#include <reload/layout.h>
#include <reload/node.h>
#include <reload/value.h>

RELOAD_BEGIN_DECLARATIONS

/* The record of a living node, or NULL. Of a slot that has moved on, it reads only the tag. */
static inline ReloadRecord *reload_record(ReloadNode node)
{
    const ReloadSlot *slot = node.opaque.slot;
    uint32_t tag = reload_handle_tag(node.opaque);
    uint32_t index = reload_handle_index(node.opaque);
    if (!RELOAD_LIKELY(slot && tag >= RELOAD_LOAD_TAG(slot)))
        return NULL;
    ReloadRecord *record = &slot->records[index];
    if (RELOAD_LIKELY(!(record->flags & RELOAD_RECORD_LINKED)) || slot->links[index].tag == tag)
        return record;
    return NULL;
}

/* A handle to record `index` of a living document; a missing node for 0. */
static inline ReloadNode reload_node(ReloadSlot *slot, uint32_t index)
{
    ReloadNode node = {reload_handle(NULL, 0, RELOAD_NOT_FOUND)};
    if (index) {
        bool linked = slot->records[index].flags & RELOAD_RECORD_LINKED;
        node.opaque =
            reload_handle(slot, linked ? slot->links[index].tag : RELOAD_LOAD_TAG(slot), index);
    }
    return node;
}

static inline uint32_t reload_string_size(const ReloadRecord *record)
{
    uint32_t size = record->value.stored.size;
    if (record->flags & RELOAD_RECORD_HELD)
        memcpy(&size, record->value.held - sizeof size, sizeof size);
    return size;
}

/* The bytes of a string that is not deferred. */
static inline const char *reload_string(const ReloadSlot *slot, const ReloadRecord *record)
{
    return record->flags & RELOAD_RECORD_HELD ? record->value.held
                                              : slot->image + record->value.stored.offset;
}

static inline uint32_t reload_previous(const ReloadSlot *slot, uint32_t index)
{
    const ReloadRecord *record = &slot->records[index];
    if (record->flags & RELOAD_RECORD_LINKED)
        return slot->links[index].previous;
    return record->parent && slot->records[record->parent].children != index ? index - 1 : 0;
}

RELOAD_ACCESSOR bool Reload_IsNode(ReloadNode node)
{
    return reload_record(node) != NULL;
}

RELOAD_ACCESSOR bool Reload_SameNode(ReloadNode a, ReloadNode b)
{
    return a.opaque.slot == b.opaque.slot && a.opaque.key == b.opaque.key && reload_record(a);
}

RELOAD_ACCESSOR const char *Reload_NodeName(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    return record ? node.opaque.slot->names[record->name].text : "";
}

RELOAD_ACCESSOR ReloadNode Reload_GetFirstChild(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    if (!record || (record->flags & RELOAD_RECORD_UNLOADED))
        return Reload_Layout1FirstChild(node);
    return reload_node(node.opaque.slot, record->children);
}

RELOAD_ACCESSOR ReloadNode Reload_NextSibling(ReloadNode node)
{
    ReloadSlot *slot = node.opaque.slot;
    const ReloadRecord *record = reload_record(node);
    if (!record)
        return Reload_Layout1PassOn(node);
    if (!RELOAD_LIKELY(!(record->flags & RELOAD_RECORD_LINKED)))
        return reload_node(slot, slot->links[reload_handle_index(node.opaque)].next);
    if (record->flags & RELOAD_RECORD_LAST)
        return reload_node(slot, 0);
    /*
     * Freeing a node links its neighbours, so this one still has the tag that it was loaded
     * with.
     */
    node.opaque.key += (uint64_t)1 << 32;
    return node;
}

RELOAD_ACCESSOR ReloadNode Reload_PrevSibling(ReloadNode node)
{
    ReloadSlot *slot = node.opaque.slot;
    if (!reload_record(node))
        return Reload_Layout1PassOn(node);
    return reload_node(slot, reload_previous(slot, reload_handle_index(node.opaque)));
}

RELOAD_ACCESSOR ReloadNode Reload_NodeParent(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    return record ? reload_node(node.opaque.slot, record->parent) : Reload_Layout1PassOn(node);
}

RELOAD_ACCESSOR size_t Reload_NumChildren(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    return record ? record->child_count : 0;
}

RELOAD_ACCESSOR bool Reload_ChildrenLoaded(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    return record && !(record->flags & RELOAD_RECORD_UNLOADED);
}

RELOAD_ACCESSOR ReloadType Reload_NodeType(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    return record ? (ReloadType)(record->flags & RELOAD_RECORD_TYPE) : RELOAD_NULL;
}

RELOAD_ACCESSOR size_t Reload_StringSize(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    if (!record || (record->flags & RELOAD_RECORD_TYPE) != RELOAD_STRING)
        return 0;
    return reload_string_size(record);
}

RELOAD_ACCESSOR int64_t Reload_GetInteger(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    if (RELOAD_LIKELY(record && (record->flags & RELOAD_RECORD_TYPE) <= RELOAD_INTEGER))
        return record->value.integer;
    return Reload_Layout1Integer(node);
}

RELOAD_ACCESSOR double Reload_GetFloat(ReloadNode node)
{
    const ReloadRecord *record = reload_record(node);
    if (record && (record->flags & RELOAD_RECORD_TYPE) == RELOAD_FLOAT)
        return record->value.real;
    return Reload_Layout1Float(node);
}

RELOAD_ACCESSOR const char *Reload_GetString(ReloadNode node, size_t *size)
{
    const ReloadRecord *record = reload_record(node);
    if (!record || (record->flags & (RELOAD_RECORD_TYPE | RELOAD_RECORD_DEFERRED)) != RELOAD_STRING)
        return Reload_Layout1String(node, size);
    if (size)
        *size = reload_string_size(record);
    return reload_string(node.opaque.slot, record);
}

RELOAD_END_DECLARATIONS

#endif
