/* The calls that take a path as text, and those that want only its first match. */
#include "query/path.h"

#include "query/access.h"

ReloadStatus Reload_Select(ReloadNode node, const char *path, ReloadMatchCallback callback,
                           void *context, ReloadError *error)
{
    struct path_space space;
    ReloadPath *parsed;
    ReloadStatus status = path_parse_for(node, path, &space, &parsed, error);
    if (status == RELOAD_OK)
        status = Reload_SelectParsed(node, parsed, callback, context, error);
    Reload_FreePath(parsed);
    return status;
}

static bool keep_first(void *context, ReloadNode match)
{
    *(ReloadNode *)context = match;
    return false;
}

/* Takes the first child that fits each step. If that leads to the end, no match comes earlier. */
static ReloadNode follow_first_children(ReloadNode node, const ReloadPath *path)
{
    for (size_t i = 0; i < path->step_count; i++) {
        const struct path_step *step = &path->steps[i];
        bool positioned = step->position != ANY_POSITION;
        if (step->any_depth || step->condition_count || (positioned && step->has_key))
            return failed_node(RELOAD_NOT_FOUND);
        if (positioned)
            node = Reload_NamedChildByIndex(node, step->name, step->position);
        else if (step->has_key)
            node = Reload_GetChildByContent(node, step->key, step->name);
        else
            node = Reload_GetChildByName(node, step->name);
    }
    return node;
}

ReloadNode Reload_NodeByParsedPath(ReloadNode node, const ReloadPath *path)
{
    ReloadNode match = path ? follow_first_children(node, path) : failed_node(RELOAD_NOT_FOUND);
    if (Reload_IsNode(match))
        return match;
    ReloadStatus status = Reload_NodeStatus(match);
    if (status == RELOAD_NOT_FOUND)
        status = Reload_SelectParsed(node, path, keep_first, &match, nullptr);
    return status == RELOAD_OK ? match : failed_node(status);
}

ReloadNode Reload_NodeByPath(ReloadNode node, const char *path)
{
    struct path_space space;
    ReloadPath *parsed;
    ReloadStatus status = path_parse_for(node, path, &space, &parsed, nullptr);
    node = status == RELOAD_OK ? Reload_NodeByParsedPath(node, parsed) : failed_node(status);
    Reload_FreePath(parsed);
    return node;
}
