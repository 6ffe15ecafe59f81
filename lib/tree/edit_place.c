/* Giving nodes a place, or another one. */
#include "tree/edit.h"

#include "tree/load.h"

#include <reload/visit.h>

/* The document of two nodes that may be edited together; or NULL, and why in `*status`. */
static struct document *edit_pair(ReloadNode a, ReloadNode b, ReloadStatus *status)
{
    struct document *document = edit_node(a, status);
    if (!document || !edit_node(b, status))
        return nullptr;
    *status = owner_of(b) == document ? RELOAD_OK : RELOAD_ERROR_WRONG_DOCUMENT;
    return *status == RELOAD_OK ? document : nullptr;
}

struct headroom {
    size_t levels;
    bool exceeded;
};

static ReloadVisitAction check_headroom(void *context, const ReloadEntry *entry)
{
    struct headroom *headroom = context;
    headroom->exceeded = entry->child_count && entry->depth >= headroom->levels;
    return headroom->exceeded ? RELOAD_VISIT_STOP : RELOAD_VISIT_CONTINUE;
}

/* Only a branch that goes deeper than it was can come to pass the limit. */
static ReloadStatus check_depth(struct document *document, ReloadNode node, uint32_t depth)
{
    if (depth > document->max_depth)
        return RELOAD_ERROR_LIMIT;
    if (!Reload_NumChildren(node) || depth <= depth_of(document, index_of(node)))
        return RELOAD_OK;
    struct headroom headroom = {.levels = document->max_depth - depth};
    ReloadVisitor visitor = {.enter = check_headroom, .skip_strings = true};
    ReloadStatus status = Reload_Visit(node, &visitor, &headroom);
    return headroom.exceeded ? RELOAD_ERROR_LIMIT : status;
}

/* Moves `node` under `parent`, before `next`, or last if that is 0. */
static ReloadStatus place(struct document *document, ReloadNode parent, uint32_t next,
                          ReloadNode node)
{
    uint32_t index = index_of(node);
    if (Reload_NumChildren(node) ? Reload_NodeHasAncestor(parent, node) : index_of(parent) == index)
        return RELOAD_ERROR_CYCLE;
    if (index == document->root)
        return RELOAD_ERROR_ARGUMENT;

    uint32_t depth = depth_of(document, index_of(parent)) + 1;
    ReloadStatus status = check_depth(document, node, depth);
    if (status == RELOAD_OK)
        status = ensure_children(document, index_of(parent));
    if (status == RELOAD_OK)
        status = links_reserve(document);
    if (status != RELOAD_OK || next == index)
        return status;
    unlink_child(document, index);
    link_child(document, index_of(parent), next, index);
    note_move(document, index);
    document->edited = true;
    return RELOAD_OK;
}

ReloadStatus Reload_AddChild(ReloadNode parent, ReloadNode node)
{
    ReloadStatus status;
    struct document *document = edit_pair(parent, node, &status);
    return document ? place(document, parent, 0, node) : status;
}

static ReloadStatus place_beside(ReloadNode sibling, ReloadNode node, bool after)
{
    ReloadStatus status;
    struct document *document = edit_pair(sibling, node, &status);
    if (!document)
        return status;
    ReloadNode parent = Reload_NodeParent(sibling);
    if (!Reload_IsNode(parent))
        return RELOAD_ERROR_ARGUMENT;
    return place(document, parent,
                 after ? next_sibling(document, index_of(sibling)) : index_of(sibling), node);
}

ReloadStatus Reload_AddSiblingBefore(ReloadNode sibling, ReloadNode node)
{
    return place_beside(sibling, node, false);
}

ReloadStatus Reload_AddSiblingAfter(ReloadNode sibling, ReloadNode node)
{
    return place_beside(sibling, node, true);
}

static void move_before(struct document *document, uint32_t child, uint32_t next)
{
    uint32_t parent = record_at(document, child)->parent;
    if (child != next) {
        unlink_child(document, child);
        link_child(document, parent, next, child);
    }
}

ReloadStatus Reload_SwapSiblingNodes(ReloadNode a, ReloadNode b)
{
    ReloadStatus status;
    struct document *document = edit_pair(a, b, &status);
    if (!document)
        return status;
    if (!Reload_SameNode(Reload_NodeParent(a), Reload_NodeParent(b)))
        return RELOAD_ERROR_ARGUMENT;
    status = links_reserve(document);
    if (status != RELOAD_OK || Reload_SameNode(a, b))
        return status;

    uint32_t after_a = next_sibling(document, index_of(a));
    move_before(document, index_of(a), index_of(b));
    move_before(document, index_of(b), after_a == index_of(b) ? index_of(a) : after_a);
    document->edited = true;
    return RELOAD_OK;
}

static ReloadStatus detach(struct document *document, uint32_t index)
{
    ReloadStatus status = links_reserve(document);
    if (status == RELOAD_OK && record_at(document, index)->parent) {
        unlink_child(document, index);
        note_move(document, index);
        document->edited = true;
    }
    return status;
}

ReloadStatus Reload_DetachNode(ReloadNode node)
{
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    if (!document)
        return status;
    return index_of(node) == document->root ? RELOAD_ERROR_ARGUMENT
                                            : detach(document, index_of(node));
}

ReloadStatus Reload_SetRootNode(ReloadDoc doc, ReloadNode node)
{
    ReloadStatus status;
    struct document *document = edit_document(doc, &status);
    if (!document || !edit_node(node, &status))
        return status;
    status =
        owner_of(node) == document ? detach(document, index_of(node)) : RELOAD_ERROR_WRONG_DOCUMENT;
    if (status == RELOAD_OK && document->root != index_of(node)) {
        document->root = index_of(node);
        document->edited = true;
    }
    return status;
}
