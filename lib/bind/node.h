/* What filling and storing both ask of a node, and how they report what is wrong with one. */
#ifndef BIND_NODE_H
#define BIND_NODE_H

#include "base/compiler.h"

#include <reload/bind.h>
#include <reload/node.h>

static inline ReloadNode no_node(void)
{
    return reload_node(NULL, 0);
}

static inline bool is_missing(ReloadNode node)
{
    return !node.opaque.slot && reload_handle_index(node.opaque) == RELOAD_NOT_FOUND;
}

/* The node's value as an index. What is no integer, or negative, is past every capacity. */
static inline uint64_t key_of(ReloadNode node)
{
    return Reload_NodeType(node) == RELOAD_INTEGER ? (uint64_t)Reload_GetInteger(node) : UINT64_MAX;
}

/* True for what stands for itself in a path. Anything else is left to the path's parser. */
static inline bool is_plain(char byte)
{
    return (byte >= 'a' && byte <= 'z') || byte == '_' || (byte >= '0' && byte <= '9') ||
           (byte >= 'A' && byte <= 'Z');
}

/* Reload_NodeByPath, without parsing the commonest paths. */
ReloadNode find_node(ReloadNode parent, const char *path);

/* Checks the arguments of Reload_FillStruct and Reload_StoreStruct. */
ReloadStatus check_table_call(ReloadNode node, const ReloadTable *table, const void *object,
                              ReloadError *error);

/* A node's value with a string as UTF-8, or the failure to read it. */
ReloadStatus read_node(ReloadNode node, ReloadValue *value);

/* Puts the file and the path of `node` before the cause, and returns `status`. */
COLD ReloadStatus fail_at_node(ReloadNode node, ReloadStatus status, ReloadError *error);

/* Describes a failure to follow a binding's path, which may itself be at fault. */
COLD ReloadStatus fail_on_path(ReloadNode node, const ReloadBinding *binding, ReloadStatus status,
                               ReloadError *error);

#endif
