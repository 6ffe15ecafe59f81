/* Storing a struct. The same walk runs twice: as a rehearsal that edits nothing, then in earnest.
 */
#include "base/error.h"
#include "bind/field.h"
#include "bind/node.h"
#include "query/access.h"

#include <reload/edit.h>
#include <reload/path.h>

struct storing {
    bool rehearsal;
    ReloadError *error;
};

/* Where a table's fields go. In the rehearsal a node that is yet to be made is missing. */
struct target {
    ReloadNode node;
    ReloadNode nearest; /* the node or else its nearest ancestor, for messages */
    bool is_new;
};

static ReloadStatus store_table(const struct storing *storing, const ReloadTable *table,
                                const void *object, struct target target);

static bool would_hold(const ReloadBinding *binding, ReloadValue given, ReloadValue held)
{
    struct candidate candidate = {.value = given};
    return binding_accept(binding, &candidate, NULL) == RELOAD_OK &&
           same_value(candidate.value, held);
}

/* Refuses what Reload_FillStruct would refuse to read back. */
static ReloadStatus get_checked(const ReloadBinding *binding, const void *object,
                                struct candidate *held, ReloadError *error)
{
    ReloadStatus status = binding_get(binding, object, &held->value, error);
    return status == RELOAD_OK ? binding_accept(binding, held, error) : status;
}

static bool table_is_default(const ReloadTable *table, const void *object);

static bool is_default(const ReloadBinding *binding, const void *object)
{
    if (binding->array.capacity) {
        ReloadBinding storage;
        const ReloadTable table = binding_element_table(binding, &storage);
        size_t count;
        if (binding_count(binding, object, &count, NULL) != RELOAD_OK)
            return false;
        while (!binding->array.count.size && count &&
               table_is_default(&table, binding_element(binding, object, count - 1)))
            count--;
        return count == 0;
    }
    if (binding->table)
        return table_is_default(binding->table, field_address(&binding->field, object));
    struct candidate held;
    return get_checked(binding, object, &held, NULL) == RELOAD_OK &&
           would_hold(binding, binding_fallback(binding), held.value);
}

static bool table_is_default(const ReloadTable *table, const void *object)
{
    for (size_t i = 0; i < table->count; i++) {
        if (!is_default(&table->bindings[i], object))
            return false;
    }
    return true;
}

static COLD ReloadStatus refuse_field(const struct storing *storing, const ReloadBinding *binding,
                                      struct target target, ReloadStatus status)
{
    error_add_place(storing->error, binding->name, NULL);
    return fail_at_node(target.nearest, status, storing->error);
}

static ReloadStatus edited(const struct storing *storing, struct target target, ReloadStatus status)
{
    return status == RELOAD_OK ? status : describe_failure(target.nearest, status, storing->error);
}

static struct target target_below(struct target parent, ReloadNode node, bool is_new)
{
    return (struct target){node, Reload_IsNode(node) ? node : parent.nearest, is_new};
}

static ReloadStatus store_value(const struct storing *storing, const ReloadBinding *binding,
                                const void *object, struct target target)
{
    struct candidate held;
    ReloadStatus status = get_checked(binding, object, &held, storing->error);
    if (status != RELOAD_OK)
        return refuse_field(storing, binding, target, status);
    if (!target.is_new) {
        ReloadValue stored;
        status = read_node(target.node, &stored);
        if (status != RELOAD_OK || would_hold(binding, stored, held.value))
            return edited(storing, target, status);
    }
    ReloadValue value = held.value;
    if (storing->rehearsal) {
        if (value.type == RELOAD_STRING)
            status = check_storable_text(value, storing->error);
        return status == RELOAD_OK ? status : refuse_field(storing, binding, target, status);
    }
    return edited(storing, target,
                  value.type == RELOAD_STRING
                      ? Reload_SetText(target.node, value.string, value.size, NULL)
                      : Reload_SetContent(target.node, value));
}

/* One match that is left would still read as true. */
static ReloadStatus remove_flag(const struct storing *storing, const ReloadBinding *binding,
                                struct target parent)
{
    ReloadStatus status = RELOAD_OK;
    while (status == RELOAD_OK && !storing->rehearsal)
        status = Reload_FreeNode(find_node(parent.node, binding->path));
    return edited(storing, parent, status == RELOAD_NOT_FOUND ? RELOAD_OK : status);
}

/* The nodes of an array. A new array starts with one spare node, made by following the path. */
struct elements {
    struct target parent;
    const char *name;
    ReloadNode spare;
};

static ReloadStatus store_element(const struct storing *storing, const ReloadBinding *binding,
                                  const void *object, size_t index, bool needed,
                                  struct elements *elements)
{
    ReloadBinding storage;
    const ReloadTable table = binding_element_table(binding, &storage);
    const void *element = binding_element(binding, object, index);
    ReloadNode parent = elements->parent.node, node = elements->spare;
    bool by_key = binding->array.by_key, is_new = Reload_IsNode(node);
    if (!is_new)
        node = by_key ? Reload_GetChildByContent(parent, (int64_t)index, elements->name)
                      : Reload_NamedChildByIndex(parent, elements->name, index);
    if (is_new || is_missing(node)) {
        if (!needed && table_is_default(&table, element))
            return RELOAD_OK;
        if (!is_new && !storing->rehearsal)
            node = Reload_AppendChildNode(parent, elements->name, Reload_Null());
        is_new = true;
        elements->spare = no_node();
    }
    if (!Reload_IsNode(node) && !is_missing(node))
        return edited(storing, elements->parent, Reload_NodeStatus(node));
    struct target target = target_below(elements->parent, node, is_new);
    ReloadStatus status = store_table(storing, &table, element, target);
    /* The key comes last, since a field that is bound to the node's own value must not change it.
     */
    if (by_key && !storing->rehearsal && key_of(node) != index) {
        ReloadStatus keyed = Reload_SetInteger(node, (int64_t)index);
        if (status == RELOAD_OK)
            status = edited(storing, target, keyed);
    }
    return status;
}

static ReloadStatus remove_surplus(const ReloadBinding *binding, ReloadNode node, size_t count)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t position = 0; status == RELOAD_OK && Reload_IsNode(node); position++) {
        ReloadNode next = Reload_NextSiblingByName(node, Reload_NodeName(node));
        uint64_t key = key_of(node);
        if (binding->array.by_key ? key >= count && key < binding->array.capacity
                                  : position >= count)
            status = Reload_FreeNode(node);
        node = next;
    }
    return status;
}

static ReloadStatus store_array(const struct storing *storing, const ReloadBinding *binding,
                                const void *object, struct target first)
{
    size_t count;
    ReloadStatus status = binding_count(binding, object, &count, storing->error);
    if (status == RELOAD_OK && count == 0 && binding->required)
        status = error_set(storing->error, RELOAD_ERROR_STRUCTURE, "an element is required");
    if (status != RELOAD_OK)
        return refuse_field(storing, binding, first, status);

    struct elements elements = {target_below(first, Reload_NodeParent(first.node), false),
                                Reload_NodeName(first.node), first.is_new ? first.node : no_node()};
    for (size_t i = 0; status == RELOAD_OK && i < count; i++) {
        /* The last element of a counted array carries the count, whatever it holds. */
        bool last_is_needed = binding->array.count.size || Reload_IsNode(elements.spare);
        bool needed = !binding->array.by_key || (last_is_needed && i + 1 == count);
        status = store_element(storing, binding, object, i, needed, &elements);
    }
    if (status != RELOAD_OK || storing->rehearsal)
        return status;
    return edited(storing, elements.parent, remove_surplus(binding, first.node, count));
}

static ReloadStatus store_binding(const struct storing *storing, const ReloadBinding *binding,
                                  const void *object, struct target parent)
{
    ReloadNode node = find_node(parent.node, binding->path);
    if (!Reload_IsNode(node) && !is_missing(node))
        return fail_on_path(parent.nearest, binding, Reload_NodeStatus(node), storing->error);
    bool is_flag = binding->field.type == RELOAD_FIELD_EXISTS;
    if (is_flag && is_default(binding, object))
        return remove_flag(storing, binding, parent);
    bool is_new = is_missing(node) || (parent.is_new && Reload_SameNode(node, parent.node));
    if (is_missing(node) && !binding->required && is_default(binding, object))
        return RELOAD_OK;
    if (is_missing(node) && !storing->rehearsal) {
        node = Reload_CreateByPath(parent.node, binding->path, storing->error);
        if (!Reload_IsNode(node))
            return Reload_NodeStatus(node);
    }
    struct target target = target_below(parent, node, is_new);
    if (binding->array.capacity)
        return store_array(storing, binding, object, target);
    if (binding->table)
        return store_table(storing, binding->table, field_address(&binding->field, object), target);
    return is_flag ? RELOAD_OK : store_value(storing, binding, object, target);
}

static ReloadStatus store_table(const struct storing *storing, const ReloadTable *table,
                                const void *object, struct target target)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; status == RELOAD_OK && i < table->count; i++)
        status = store_binding(storing, &table->bindings[i], object, target);
    return status;
}

ReloadStatus Reload_StoreStruct(ReloadNode node, const ReloadTable *table, const void *object,
                                ReloadError *error)
{
    struct target target = {node, node, false};
    ReloadStatus status = check_table_call(node, table, object, error);
    if (status == RELOAD_OK)
        status = store_table(&(struct storing){true, error}, table, object, target);
    if (status == RELOAD_OK)
        status = store_table(&(struct storing){false, error}, table, object, target);
    return status;
}
