#include "bind/node.h"

#include "base/error.h"
#include "bind/field.h"
#include "query/access.h"
#include "tree/children.h"

uint32_t namesake_with_key(struct document *document, uint32_t node, size_t key)
{
    const ReloadRecord *record = record_at(document, node);
    return find_child(document, record->parent, record->name, &(int64_t){(int64_t)key});
}

ReloadStatus read_node(struct document *document, uint32_t node, ReloadValue *value,
                       ReloadError *error)
{
    ReloadNode handle = node_at(document, node);
    ReloadStatus status = Reload_GetValue(handle, value);
    if (status == RELOAD_OK && value->type == RELOAD_STRING && value->size) {
        value->string = Reload_GetText(handle, &value->size);
        status = value->size ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY;
    }
    return status == RELOAD_OK ? status : describe_failure(handle, status, error);
}

ReloadStatus fail_at_node(struct document *document, uint32_t node, ReloadStatus status,
                          ReloadError *error)
{
    char path[sizeof error->message];
    if (Reload_GetNodePath(node_at(document, node), path, sizeof path))
        error_add_place(error, document->name, path);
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
