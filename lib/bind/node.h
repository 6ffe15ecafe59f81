/*
 * What filling and storing both ask of a node, and how they report what is wrong with one. Neither
 * frees a node before it is done, so both go by records, with 0 for a missing one.
 */
#ifndef BIND_NODE_H
#define BIND_NODE_H

#include "tree/records.h"

#include <reload/bind.h>

/* The node's value as an index. What is no integer, or negative, is past every capacity. */
static inline uint64_t key_of(const struct document *document, uint32_t node)
{
    const ReloadRecord *record = record_at(document, node);
    return type_of(record) == RELOAD_INTEGER ? (uint64_t)record->value.integer : UINT64_MAX;
}

static inline uint32_t next_namesake(const struct document *document, uint32_t node)
{
    uint16_t name = record_at(document, node)->name;
    do
        node = next_sibling(document, node);
    while (node && record_at(document, node)->name != name);
    return node;
}

/* Of the siblings with this node's name, the first with that key: the one that counts. */
uint32_t namesake_with_key(struct document *document, uint32_t node, size_t key);

/* Checks the arguments of Reload_FillStruct and Reload_StoreStruct. */
ReloadStatus check_table_call(ReloadNode node, const ReloadTable *table, const void *object,
                              ReloadError *error);

/* A node's value with a string as UTF-8. An error comes with its place. */
ReloadStatus read_node(struct document *document, uint32_t node, ReloadValue *value,
                       ReloadError *error);

/* Puts the file and the path of `node` before the cause, and returns `status`. */
COLD ReloadStatus fail_at_node(struct document *document, uint32_t node, ReloadStatus status,
                               ReloadError *error);

#endif
