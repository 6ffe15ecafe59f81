#include "reloadtool/select.h"

#include "reloadtool/buffer.h"

#include "common/input.h"

struct path_list parse_path_list(const struct command *command, struct words texts)
{
    struct blob paths = {};
    for (size_t i = 0; i < texts.count; i++) {
        ReloadPath *path = parse_path_argument(command, texts.items[i]);
        append(&paths, (const void *)&path, sizeof(ReloadPath *));
    }
    free((void *)texts.items);
    return (struct path_list){(ReloadPath **)paths.data, texts.count};
}

void free_path_list(struct path_list *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        Reload_FreePath(paths->items[i]);
    free((void *)paths->items);
}

ReloadStatus select_all(ReloadDoc document, const char *path, ReloadMatchCallback callback,
                        void *context, ReloadError *error)
{
    ReloadStatus status =
        Reload_Select(Reload_DocumentRoot(document), path, callback, context, error);
    if (status == RELOAD_NOT_FOUND)
        return fail_no_match(error, Reload_DocumentName(document), document, path);
    return status;
}

struct matches {
    ReloadNode nodes[2];
    size_t count;
};

static bool keep_first_two(void *context, ReloadNode match)
{
    struct matches *matches = context;
    matches->nodes[matches->count++] = match;
    return matches->count < 2;
}

ReloadStatus select_one(ReloadDoc document, const char *path, ReloadNode *node, ReloadError *error)
{
    struct matches matches = {};
    ReloadStatus status = select_all(document, path, keep_first_two, &matches, error);
    *node = matches.nodes[0];
    if (status != RELOAD_OK || matches.count == 1)
        return status;

    struct blob examples = {};
    append_node_path(&examples, matches.nodes[0]);
    append_text(&examples, " and ");
    append_node_path(&examples, matches.nodes[1]);
    fail(error, RELOAD_ERROR_ARGUMENT, "%s: %s matches several nodes, such as %s",
         Reload_DocumentName(document), path, examples.data);
    free(examples.data);
    return RELOAD_ERROR_ARGUMENT;
}

ReloadStatus explain_status(ReloadNode node, ReloadStatus status, ReloadError *error)
{
    ReloadDoc document = Reload_GetDocument(node);
    if (Reload_DocumentStatus(document, error) == status)
        return status;
    return fail(error, status, "%s: %s", Reload_DocumentName(document), Reload_StatusText(status));
}

ReloadStatus read_value(ReloadNode node, ReloadValue *value, ReloadError *error)
{
    ReloadStatus status = Reload_GetValue(node, value);
    return status == RELOAD_OK ? status : explain_status(node, status, error);
}
