/* Walks two branches in step, which needs no memory and reads no further than they agree. */
#include "base/error.h"
#include "query/access.h"
#include "query/diff.h"
#include "tree/load.h"

/* Loads a node's string or its children, if they are still in the file. */
static inline ReloadStatus
load(ReloadNode node, ReloadStatus (*ensure)(struct document *, uint32_t), ReloadError *error)
{
    ReloadStatus status = ensure(node.opaque.slot->object, index_of(node));
    return status == RELOAD_OK ? status : describe_failure(node, status, error);
}

static inline ReloadStatus load_both(ReloadNode a, ReloadNode b,
                                     ReloadStatus (*ensure)(struct document *, uint32_t),
                                     ReloadError *error)
{
    ReloadStatus status = load(a, ensure, error);
    return status == RELOAD_OK ? load(b, ensure, error) : status;
}

/* Only with RELOAD_OK is `*equal` an answer. */
static ReloadStatus compare_in_order(ReloadNode a, ReloadNode b, bool loose, bool *equal,
                                     ReloadError *error)
{
    size_t depth = 0;
    do {
        ReloadStatus status = load_both(a, b, ensure_string, error);
        if (status != RELOAD_OK)
            return status;
        size_t child_count = Reload_NumChildren(a);
        *equal = child_count == Reload_NumChildren(b) && same_name(a, b) &&
                 values_agree(loaded_value(a), loaded_value(b), loose);
        if (!*equal)
            break;
        if (child_count) {
            status = load_both(a, b, ensure_children, error);
            if (status != RELOAD_OK)
                return status;
            a = Reload_GetFirstChild(a);
            b = Reload_GetFirstChild(b);
            depth++;
            continue;
        }
        for (; depth && !Reload_IsNode(Reload_NextSibling(a)); depth--) {
            a = Reload_NodeParent(a);
            b = Reload_NodeParent(b);
        }
        a = Reload_NextSibling(a);
        b = Reload_NextSibling(b);
    } while (depth);
    return RELOAD_OK;
}

ReloadStatus Reload_CompareNodes(ReloadNode a, ReloadNode b, const ReloadCompareOptions *options,
                                 bool *equal, ReloadError *error)
{
    if (!equal)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the place for the result is NULL");
    if (!Reload_IsNode(a) || !Reload_IsNode(b))
        return error_from_status(error, Reload_NodeStatus(Reload_IsNode(a) ? b : a));

    bool loose = options && options->loose;
    bool answer = false;
    ReloadStatus status = compare_in_order(a, b, loose, &answer, error);
    if (status == RELOAD_OK && !answer && options && options->ignore_order) {
        ReloadDiffOptions any_order = {.ignore_order = true};
        status = diff_nodes(a, b, &any_order, loose, nullptr, nullptr, &answer, error);
    }
    if (status == RELOAD_OK)
        *equal = answer;
    return status;
}
