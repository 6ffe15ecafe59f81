#include "query/outline.h"

#include "base/error.h"
#include "base/hash.h"
#include "query/access.h"

static bool add_item(struct outline *outline, ReloadNode node, unsigned depth)
{
    if (outline->count == outline->capacity) {
        struct item *items = memory_grow(outline->memory, outline->items, &outline->capacity,
                                         outline->count + 1, sizeof *items);
        if (!items)
            return false;
        outline->items = items;
    }
    outline->items[outline->count++] = (struct item){.node = node, .depth = depth & INT32_MAX};
    return true;
}

/* From the end, where the sizes of a node's children are known before its own. */
static void measure(struct outline *outline)
{
    for (struct item *item = outline->items + outline->count; item-- > outline->items;) {
        item->size = 1;
        for (size_t left = Reload_NumChildren(item->node); left; left--)
            item->size += item[item->size].size;
    }
}

ReloadStatus outline_read(struct outline *outline, ReloadNode top, ReloadError *error)
{
    ReloadStatus status = Reload_LoadBranch(top);
    if (status != RELOAD_OK)
        return describe_failure(top, status, error);

    ReloadNode node = top;
    unsigned depth = 0;
    do {
        if (!add_item(outline, node, depth))
            return memory_failure(outline->memory, error);
        if (Reload_NumChildren(node)) {
            node = Reload_GetFirstChild(node);
            depth++;
            continue;
        }
        for (; depth && !Reload_IsNode(Reload_NextSibling(node)); depth--)
            node = Reload_NodeParent(node);
        node = Reload_NextSibling(node);
    } while (depth);
    measure(outline);
    return RELOAD_OK;
}

/* Matches come in document order, so the cursor only ever moves on. */
static bool mark_match(void *context, ReloadNode match)
{
    struct item **cursor = context;
    while (!Reload_SameNode((*cursor)->node, match))
        ++*cursor;
    struct item *item = *cursor;
    for (uint32_t left = item->ignored ? 0 : item->size; left; left--)
        item++->ignored = true;
    return true;
}

ReloadStatus outline_ignore(struct outline *outline, const ReloadPath *const *paths, size_t count,
                            ReloadError *error)
{
    if (count && !paths)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the list of paths to ignore is NULL");
    for (size_t i = 0; i < count; i++) {
        struct item *cursor = outline->items;
        ReloadStatus status =
            Reload_SelectParsed(cursor->node, paths[i], mark_match, &cursor, error);
        if (is_failure(status))
            return status;
    }
    return RELOAD_OK;
}

ReloadNode node_of(const struct item *item)
{
    return item ? item->node : failed_node(RELOAD_NOT_FOUND);
}

uint64_t hash_name(ReloadNode node)
{
    return hash_bytes(name_of(node)->text, name_of(node)->size);
}

static uint64_t hash_name_and_value(ReloadNode node, bool loose)
{
    char text[NUMBER_TEXT_CAPACITY];
    ReloadValue value = loaded_value(node);
    if (loose)
        value = value_as_text(value, text);
    uint64_t bits = value.type == RELOAD_STRING ? hash_bytes(value.string, value.size)
                                                : (uint64_t)value.integer;
    return hash_pair(hash_name(node) + value.type, bits);
}

void outline_hash(struct outline *outline, const ReloadCompareOptions *options)
{
    for (struct item *item = outline->items + outline->count; item-- > outline->items;) {
        uint64_t children = 0;
        for (const struct item *child = item + 1; child < item + item->size; child += child->size) {
            if (!child->ignored)
                children = options->ignore_order ? children + child->hash
                                                 : hash_pair(children, child->hash);
        }
        item->hash = hash_name_and_value(item->node, options->loose);
        if (children)
            item->hash = hash_pair(item->hash, children);
    }
}

void outline_free(struct outline *outline)
{
    memory_free(outline->memory, outline->items, outline->capacity * sizeof *outline->items);
}

bool same_branch(const struct item *a, const struct item *b)
{
    if (!a || !b || a->hash != b->hash)
        return false;
    for (const struct item *end = a + a->size; a < end; a++, b++) {
        if (a->size != b->size || !same_name(a->node, b->node) ||
            !same_value(loaded_value(a->node), loaded_value(b->node)))
            return false;
    }
    return true;
}
