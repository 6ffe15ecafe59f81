#include "bind/node.h"

#include "base/error.h"
#include "bind/field.h"
#include "query/access.h"

#include <reload/path.h>

ReloadNode find_node(ReloadNode parent, const char *path)
{
    if (path[0] == '/' && !path[1])
        return parent;
    const char *at = path;
    while (is_plain(*at))
        at++;
    return *at || at == path ? Reload_NodeByPath(parent, path)
                             : Reload_GetChildByName(parent, path);
}

ReloadStatus read_node(ReloadNode node, ReloadValue *value)
{
    ReloadStatus status = Reload_GetValue(node, value);
    if (status != RELOAD_OK || value->type != RELOAD_STRING || value->size == 0)
        return status;
    value->string = Reload_GetText(node, &value->size);
    return value->size ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY;
}

ReloadStatus fail_at_node(ReloadNode node, ReloadStatus status, ReloadError *error)
{
    char path[sizeof error->message];
    if (Reload_GetNodePath(node, path, sizeof path))
        error_add_place(error, Reload_DocumentName(Reload_GetDocument(node)), path);
    return status;
}

ReloadStatus fail_on_path(ReloadNode node, const ReloadBinding *binding, ReloadStatus status,
                          ReloadError *error)
{
    if (status != RELOAD_ERROR_SYNTAX && status != RELOAD_ERROR_ENCODING)
        return describe_failure(node, status, error);
    Reload_FreePath(Reload_ParsePath(binding->path, NULL, error));
    error_add_place(error, binding->name, NULL);
    return status;
}

ReloadStatus check_table_call(ReloadNode node, const ReloadTable *table, const void *object,
                              ReloadError *error)
{
    if (!Reload_IsNode(node))
        return error_from_status(error, Reload_NodeStatus(node));
    if (!table_has_object(table, object))
        return error_set(error, RELOAD_ERROR_ARGUMENT, "a table and its struct are needed");
    return RELOAD_OK;
}
