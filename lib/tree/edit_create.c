/* Making, copying and freeing nodes. */
#include "tree/edit.h"

#include "tree/load.h"

#include <reload/visit.h>

/* A new node, last under `parent` unless that is 0. The name comes last: it alone stays behind. */
static ReloadStatus create(struct document *document, uint32_t parent, uint32_t depth,
                           const char *name, ReloadValue value, uint32_t *index)
{
    ReloadStatus status =
        depth > document->max_depth ? RELOAD_ERROR_LIMIT : reserve_record(document);
    if (status == RELOAD_OK)
        status = take_value(document, &value);
    if (status != RELOAD_OK)
        return status;
    uint16_t id = 0;
    status = intern_name(document, name, &id);
    if (status != RELOAD_OK) {
        drop_value(document, value);
        return status;
    }
    *index = create_record(document, id);
    record_at(document, *index)->depth = depth_hint(depth);
    put_value(document, *index, value);
    if (parent)
        link_child(document, parent, 0, *index);
    return RELOAD_OK;
}

ReloadNode Reload_CreateNode(ReloadDoc doc, const char *name)
{
    ReloadStatus status;
    uint32_t index = 0;
    struct document *document = edit_document(doc, &status);
    if (document)
        status = create(document, 0, 0, name, Reload_Null(), &index);
    return index ? node_at(document, index) : failed_node(status);
}

ReloadNode Reload_AppendChildNode(ReloadNode parent, const char *name, ReloadValue value)
{
    ReloadStatus status;
    uint32_t index = 0;
    struct document *document = edit_node(parent, &status);
    if (document)
        status = ensure_children(document, index_of(parent));
    if (document && status == RELOAD_OK)
        status = create(document, index_of(parent), depth_of(document, index_of(parent)) + 1, name,
                        value, &index);
    if (!index)
        return failed_node(status);
    document->edited = true;
    return node_at(document, index);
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
};

static ReloadVisitAction copy_entry(void *context, const ReloadEntry *entry)
{
    struct clone *clone = context;
    uint32_t parent = clone->latest;
    for (size_t depth = clone->latest_depth; parent && depth >= entry->depth; depth--)
        parent = record_at(clone->document, parent)->parent;
    clone->status = create(clone->document, parent, (uint32_t)entry->depth, entry->name,
                           entry->value, &clone->latest);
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
