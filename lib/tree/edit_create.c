/* Making, copying and freeing nodes. */
#include "tree/edit.h"

#include "tree/load.h"

#include <reload/visit.h>

static ReloadNode create_named(struct document *document, uint32_t parent, const char *name,
                               const ReloadValue *value)
{
    uint32_t name_count = document->names.count;
    uint32_t index = 0;
    uint16_t id = 0;
    ReloadStatus status = intern_name(document, name, &id);
    if (status == RELOAD_OK)
        status = append_record(document, parent, parent ? depth_of(document, parent) + 1 : 0, id,
                               value, &index);
    if (status != RELOAD_OK) {
        names_truncate(&document->names, name_count);
        return failed_node(status);
    }
    document->edited |= parent != 0;
    return node_at(document, index);
}

ReloadNode Reload_CreateNode(ReloadDoc doc, const char *name)
{
    ReloadStatus status;
    struct document *document = edit_document(doc, &status);
    return document ? create_named(document, 0, name, &(ReloadValue){}) : failed_node(status);
}

ReloadNode Reload_AppendChildNode(ReloadNode parent, const char *name, ReloadValue value)
{
    ReloadStatus status;
    struct document *document = edit_node(parent, &status);
    if (document)
        status = ensure_children(document, index_of(parent));
    return document && status == RELOAD_OK ? create_named(document, index_of(parent), name, &value)
                                           : failed_node(status);
}

/* Sets the child's value only if `replace` or if the child is new. */
static ReloadNode find_or_append(ReloadNode parent, const char *name, ReloadValue value,
                                 bool replace)
{
    if (!name)
        return failed_node(RELOAD_ERROR_ARGUMENT);
    ReloadNode child = Reload_GetChildByName(parent, name);
    if (Reload_NodeStatus(child) == RELOAD_NOT_FOUND)
        return Reload_AppendChildNode(parent, name, value);
    ReloadStatus status = replace ? Reload_SetContent(child, value) : RELOAD_OK;
    return status == RELOAD_OK ? child : failed_node(status);
}

ReloadNode Reload_GetOrCreateChild(ReloadNode parent, const char *name)
{
    return find_or_append(parent, name, Reload_Null(), false);
}

ReloadNode Reload_SetChildNode(ReloadNode parent, const char *name, ReloadValue value)
{
    return find_or_append(parent, name, value, true);
}

struct clone {
    struct document *document;
    uint32_t top;
    uint32_t latest;
    size_t latest_depth;
    ReloadStatus status;
    uint16_t ids[128]; /* here, of the source's first names, which are nearly always all; 0: ask */
};

static ReloadVisitAction copy_entry(void *context, const ReloadEntry *entry)
{
    struct clone *clone = context;
    uint32_t parent = clone->latest;
    for (size_t depth = clone->latest_depth; parent && depth >= entry->depth; depth--)
        parent = record_at(clone->document, parent)->parent;
    uint16_t uncached = 0;
    uint16_t *id = entry->name_id < COUNT_OF(clone->ids) ? &clone->ids[entry->name_id] : &uncached;
    if (!*id)
        clone->status = intern_name(clone->document, entry->name, id);
    if (clone->status == RELOAD_OK)
        clone->status = append_record(clone->document, parent, (uint32_t)entry->depth, *id,
                                      &entry->value, &clone->latest);
    clone->latest_depth = entry->depth;
    if (!clone->top)
        clone->top = clone->latest;
    return clone->status == RELOAD_OK ? RELOAD_VISIT_CONTINUE : RELOAD_VISIT_STOP;
}

ReloadNode Reload_CloneNodeTree(ReloadNode node, ReloadDoc doc)
{
    ReloadStatus status;
    struct document *document = edit_document(doc, &status);
    if (!document)
        return failed_node(status);

    uint32_t name_count = document->names.count;
    struct clone clone = {.document = document};
    status = Reload_Visit(node, &(ReloadVisitor){.enter = copy_entry}, &clone);
    if (status == RELOAD_OK && clone.status == RELOAD_OK)
        return node_at(document, clone.top);
    if (clone.top)
        free_branch(document, clone.top);
    names_truncate(&document->names, name_count);
    return failed_node(status != RELOAD_OK ? status : clone.status);
}

static ReloadStatus free_with(ReloadNode node, void (*release)(struct document *, uint32_t))
{
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    if (document)
        status = links_reserve(document);
    if (!document || status != RELOAD_OK)
        return status;
    const ReloadRecord *record = record_at(document, index_of(node));
    document->edited |= record->parent || index_of(node) == document->root;
    release(document, index_of(node));
    return RELOAD_OK;
}

ReloadStatus Reload_FreeNode(ReloadNode node)
{
    return free_with(node, free_branch);
}

ReloadStatus Reload_FreeChildren(ReloadNode node)
{
    return free_with(node, free_children);
}

ReloadStatus Reload_FreeChildNode(ReloadNode parent, const char *name)
{
    return name ? Reload_FreeNode(Reload_GetChildByName(parent, name)) : RELOAD_ERROR_ARGUMENT;
}
