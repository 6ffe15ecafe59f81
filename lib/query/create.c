/* Makes what a path leads through. */
#include "query/path.h"

#include "base/error.h"
#include "query/access.h"

#include <reload/edit.h>

static ReloadNode follow(ReloadNode node, struct path_step *steps, size_t count)
{
    return Reload_NodeByParsedPath(node, &(ReloadPath){.steps = steps, .step_count = count});
}

/* The first match of the longest start of the path that has one. `*count` is its steps. */
static ReloadNode follow_furthest(ReloadNode node, const ReloadPath *path, size_t *count)
{
    ReloadNode furthest = node;
    size_t missing = path->step_count + 1;
    size_t tried = path->step_count;
    for (*count = 0; *count + 1 < missing; tried = *count + (missing - *count) / 2) {
        ReloadNode match = follow(node, path->steps, tried);
        if (Reload_NodeStatus(match) == RELOAD_NOT_FOUND) {
            missing = tried;
            continue;
        }
        furthest = match;
        *count = tried;
        if (!Reload_IsNode(match))
            break;
    }
    return furthest;
}

/* Checks that appending nodes for the steps from `first` on would give the path a match. */
static ReloadStatus check_steps(ReloadNode parent, const ReloadPath *path, size_t first,
                                ReloadError *error)
{
    bool after_any_depth = first && path->steps[first - 1].any_depth;
    for (size_t i = first - after_any_depth; i < path->step_count; i++) {
        struct path_step step = path->steps[i];
        if (!step.name)
            return path_fault(error, RELOAD_ERROR_ARGUMENT, step.column,
                              "a wildcard does not say what to create");
        if (step.position == ANY_POSITION || step.position == 0)
            continue;
        step.position--;
        ReloadStatus status =
            i == first ? Reload_NodeStatus(follow(parent, &step, 1)) : RELOAD_NOT_FOUND;
        if (status == RELOAD_NOT_FOUND)
            return path_fault(error, RELOAD_ERROR_ARGUMENT, step.column,
                              "only the position after the last can be created");
        if (status != RELOAD_OK)
            return describe_failure(parent, status, error);
    }
    return RELOAD_OK;
}

/* Gives a new node the key and the children that the step asks for. */
static ReloadNode fulfil(ReloadNode node, const struct path_step *step)
{
    ReloadStatus status =
        step->has_key ? Reload_SetInteger(node, step->key) : Reload_NodeStatus(node);
    for (size_t i = 0; i < step->condition_count && status == RELOAD_OK; i++) {
        const struct path_condition *condition = &step->conditions[i];
        status = Reload_NodeStatus(Reload_AppendChildNode(node, condition->name, condition->value));
    }
    return status == RELOAD_OK ? node : failed_node(status);
}

static ReloadNode append_steps(ReloadNode parent, struct path_step *step,
                               const struct path_step *end)
{
    struct traces traces = note_traces(owner_of(parent));
    ReloadNode top = Reload_AppendChildNode(parent, step->name, Reload_Null());
    ReloadNode node = fulfil(top, step);
    while (++step < end && Reload_IsNode(node)) {
        ReloadNode child = follow(node, step, 1); /* a condition may have made it */
        node = Reload_NodeStatus(child) == RELOAD_NOT_FOUND
                   ? fulfil(Reload_AppendChildNode(node, step->name, Reload_Null()), step)
                   : child;
    }
    if (!Reload_IsNode(node))
        abandon_branch(top, traces);
    return node;
}

ReloadNode Reload_CreateByParsedPath(ReloadNode node, const ReloadPath *path, ReloadError *error)
{
    if (!path)
        return failed_node(error_set(error, RELOAD_ERROR_ARGUMENT, "the path is NULL"));
    size_t count;
    ReloadNode result = follow_furthest(node, path, &count);
    if (Reload_IsNode(result) && count < path->step_count) {
        ReloadStatus status = check_steps(result, path, count, error);
        if (status != RELOAD_OK)
            return failed_node(status);
        result = append_steps(result, path->steps + count, path->steps + path->step_count);
    }
    ReloadStatus status = Reload_NodeStatus(result);
    return status == RELOAD_OK ? result : failed_node(describe_failure(node, status, error));
}

ReloadNode Reload_CreateByPath(ReloadNode node, const char *path, ReloadError *error)
{
    struct path_space space;
    ReloadPath *parsed;
    ReloadStatus status = path_parse_for(node, path, &space, &parsed, error);
    node =
        status == RELOAD_OK ? Reload_CreateByParsedPath(node, parsed, error) : failed_node(status);
    Reload_FreePath(parsed);
    return node;
}
