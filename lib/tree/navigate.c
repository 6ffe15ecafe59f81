/* Moving sideways, upward and through a branch, and what a handle says of itself. */
#include "tree/children.h"
#include "tree/load.h"

ReloadStatus Reload_NodeStatus(ReloadNode node)
{
    if (reload_record(node))
        return RELOAD_OK;
    /* Only a node's handle has an index, and only freeing it keeps the check above from passing. */
    return node.opaque.slot && index_of(node) ? RELOAD_ERROR_STALE_HANDLE
                                              : handle_failure(node.opaque);
}

ReloadNode Reload_Layout1PassOn(ReloadNode node)
{
    return failed_node(Reload_NodeStatus(node));
}

static ALWAYS_INLINE ReloadNode find_sibling(ReloadNode node, const char *name,
                                             uint32_t (*step)(const struct document *, uint32_t))
{
    const struct document *document = owner_of(node);
    if (!document)
        return Reload_Layout1PassOn(node);
    uint16_t id = find_name(document, name);
    uint32_t index = id == NO_SUCH_NAME ? 0 : step(document, index_of(node));
    while (index && id != ANY_NAME && record_at(document, index)->name != id)
        index = step(document, index);
    return node_at(document, index);
}

ReloadNode Reload_NextSiblingByName(ReloadNode node, const char *name)
{
    return find_sibling(node, name, next_sibling);
}

ReloadNode Reload_PrevSiblingByName(ReloadNode node, const char *name)
{
    return find_sibling(node, name, previous_sibling);
}

bool Reload_NodeHasAncestor(ReloadNode node, ReloadNode ancestor)
{
    const struct document *document = owner_of(node);
    if (!document || owner_of(ancestor) != document)
        return false;
    uint32_t index = index_of(node);
    while (index && index != index_of(ancestor))
        index = record_at(document, index)->parent;
    return index != 0;
}

ReloadNode Reload_FindDescendentByName(ReloadNode node, const char *name)
{
    struct document *document = owner_of(node);
    if (!document)
        return Reload_Layout1PassOn(node);
    uint16_t id = find_name(document, name);
    uint32_t top = index_of(node);
    uint32_t index = id == NO_SUCH_NAME ? 0 : top;
    while (index && id != ANY_NAME && record_at(document, index)->name != id) {
        ReloadStatus status = ensure_children(document, index);
        if (status != RELOAD_OK)
            return failed_node(status);
        index = next_in_branch(document, index, top);
    }
    return node_at(document, index);
}
