#include "tree/children.h"

#include "tree/load.h"

#include <reload/value.h>

static ALWAYS_INLINE bool is_match(const ReloadRecord *record, uint16_t name, const int64_t *key)
{
    return (record->name == name || name == ANY_NAME) &&
           (!key || (record->value.integer == *key && type_of(record) == RELOAD_INTEGER));
}

/* Looks at up to `most` children and stops at match number `wanted`, which it gives as `first`. */
static ALWAYS_INLINE struct matches scan_children(const struct document *document, uint32_t parent,
                                                  uint16_t name, const int64_t *key,
                                                  uint32_t wanted, uint32_t most)
{
    const ReloadRecord *records = document->slot->records;
    bool adjoin = children_adjoin(document, parent);
    uint32_t child = records[parent].children;
    uint32_t count = 0;
    for (uint32_t left = MINIMUM(most, records[parent].child_count); left; left--) {
        if (is_match(&records[child], name, key) && ++count == wanted)
            return (struct matches){child, count};
        child = adjoin ? child + 1 : next_sibling(document, child);
    }
    return (struct matches){0, count};
}

static bool has_many_children(const struct document *document, uint32_t parent)
{
    return record_at(document, parent)->child_count > FEW_CHILDREN;
}

static bool ask_index(struct document *document, uint32_t parent, uint16_t name, const int64_t *key,
                      struct matches *matches)
{
    enum index_kind keyed = name == ANY_NAME ? BY_VALUE : BY_KEY;
    return has_many_children(document, parent) &&
           child_index_find(document, parent, key ? keyed : BY_NAME, name, key ? *key : 0, matches);
}

uint32_t find_child(struct document *document, uint32_t parent, uint16_t name, const int64_t *key)
{
    if (name == NO_SUCH_NAME)
        return 0;
    if (name == ANY_NAME && !key)
        return record_at(document, parent)->children;
    struct matches matches = {};
    bool many = has_many_children(document, parent);
    if (!many || !child_index_is_ready(document, parent))
        matches = scan_children(document, parent, name, key, 1, FEW_CHILDREN);
    if (many && !matches.first && !ask_index(document, parent, name, key, &matches))
        matches = scan_children(document, parent, name, key, 1, UINT32_MAX);
    return matches.first;
}

uint32_t count_children(struct document *document, uint32_t parent, uint16_t name,
                        const int64_t *key)
{
    struct matches matches;
    if (name == ANY_NAME && !key)
        return record_at(document, parent)->child_count;
    if (!ask_index(document, parent, name, key, &matches))
        matches = scan_children(document, parent, name, key, 0, UINT32_MAX);
    return matches.count;
}

uint32_t rank_of(struct document *document, uint32_t child)
{
    const ReloadRecord *record = record_at(document, child);
    struct matches matches;
    if (has_many_children(document, record->parent) &&
        child_index_find(document, record->parent, BY_RANK, RANK_OF_RECORD, child, &matches))
        return matches.count - 1;
    uint32_t rank = 0;
    while ((child = previous_sibling(document, child)))
        rank += record_at(document, child)->name == record->name;
    return rank;
}

static uint32_t far_child_at(struct document *document, uint32_t parent, uint16_t name,
                             uint32_t position)
{
    struct matches matches = {child_index_near(document, parent, name, position), 0};
    if (!matches.first &&
        !child_index_find(document, parent, name == ANY_NAME ? BY_POSITION : BY_RANK, name,
                          position, &matches))
        matches = scan_children(document, parent, name, nullptr, position + 1, UINT32_MAX);
    if (matches.first)
        child_index_mark(document, matches.first, name, position);
    return matches.first;
}

static uint32_t child_at(struct document *document, uint32_t parent, uint16_t name, size_t position)
{
    const ReloadRecord *record = record_at(document, parent);
    if (position >= record->child_count)
        return 0;
    if (name == ANY_NAME && children_adjoin(document, parent))
        return record->children + (uint32_t)position;
    if (name == ANY_NAME && position == record->child_count - 1)
        return last_child(document, parent);

    uint32_t child = 0;
    if (position < FEW_CHILDREN)
        child = scan_children(document, parent, name, nullptr, (uint32_t)position + 1, FEW_CHILDREN)
                    .first;
    return child || !has_many_children(document, parent)
               ? child
               : far_child_at(document, parent, name, (uint32_t)position);
}

/* The node's document, with its children loaded; or NULL, and why in `*failure`. */
static ALWAYS_INLINE struct document *open_parent(ReloadNode node, ReloadNode *failure)
{
    struct document *document = owner_of(node);
    ReloadStatus status =
        document ? ensure_children(document, index_of(node)) : Reload_NodeStatus(node);
    *failure = failed_node(status);
    return status == RELOAD_OK ? document : nullptr;
}

ReloadNode Reload_GetFirstChildEx(ReloadNode node, ReloadLoadMode mode)
{
    ReloadStatus status = mode == RELOAD_LOAD_BRANCH ? Reload_LoadBranch(node) : RELOAD_OK;
    return status == RELOAD_OK ? Reload_GetFirstChild(node) : failed_node(status);
}

ReloadNode Reload_GetLastChild(ReloadNode node)
{
    ReloadNode failure;
    const struct document *document = open_parent(node, &failure);
    return document ? node_at(document, last_child(document, index_of(node))) : failure;
}

static ReloadNode get_child(ReloadNode node, const char *name, const int64_t *key)
{
    ReloadNode failure;
    struct document *document = open_parent(node, &failure);
    if (!document)
        return failure;
    return node_at(document, find_child(document, index_of(node), find_name(document, name), key));
}

ReloadNode Reload_GetChildByName(ReloadNode node, const char *name)
{
    return get_child(node, name, nullptr);
}

ReloadNode Reload_GetChildByContent(ReloadNode node, int64_t key, const char *name)
{
    return get_child(node, name, &key);
}

ReloadNode Reload_NamedChildByIndex(ReloadNode node, const char *name, size_t index)
{
    ReloadNode failure;
    struct document *document = open_parent(node, &failure);
    if (!document)
        return failure;
    return node_at(document, child_at(document, index_of(node), find_name(document, name), index));
}

ReloadNode Reload_ChildByIndex(ReloadNode node, size_t index)
{
    return Reload_NamedChildByIndex(node, nullptr, index);
}

size_t Reload_CountChildren(ReloadNode node, const char *name)
{
    ReloadNode failure;
    struct document *document = open_parent(node, &failure);
    return document ? count_children(document, index_of(node), find_name(document, name), nullptr)
                    : 0;
}
