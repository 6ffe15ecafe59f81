/* Storing a struct: comparing each field with its node, and noting the changes that are due. */
#include "base/error.h"
#include "bind/changes.h"
#include "bind/field.h"
#include "bind/match.h"
#include "bind/node.h"
#include "query/access.h"

#include <reload/edit.h>
#include <reload/path.h>

struct storing {
    struct document *document;
    uint32_t top;
    ReloadError *error;
    struct changes changes;
    struct matcher matcher;
};

/* The node that a table or a binding is stored to. */
struct target {
    uint32_t node;
    bool is_new;  /* its value is null for no reason, and is set whatever the field holds */
    bool has_key; /* its value is its index, which a field that is bound to it must not change */
};

static ReloadStatus store_table(struct storing *storing, const ReloadTable *table,
                                const void *object, struct target target);

/* The quick answer for the commonest field. False leaves the question open. */
static ALWAYS_INLINE bool surely_holds(const ReloadBinding *binding, const void *object,
                                       int64_t integer)
{
    return field_holds_integer(&binding->field) && !binding->get &&
           field_integer(&binding->field, object) == integer &&
           binding_takes_integer(binding, integer);
}

static bool would_hold(const ReloadBinding *binding, ReloadValue given, ReloadValue held)
{
    struct candidate candidate = {.value = given};
    return binding_accept(binding, &candidate, nullptr) == RELOAD_OK &&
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

static bool array_is_default(const ReloadBinding *binding, const void *object)
{
    ReloadBinding storage;
    const ReloadTable table = binding_element_table(binding, &storage);
    size_t count;
    if (binding_count(binding, object, &count, nullptr) != RELOAD_OK)
        return false;
    while (!binding->array.count.size && count &&
           table_is_default(&table, binding_element(binding, object, count - 1)))
        count--;
    return count == 0;
}

static bool value_is_default(const ReloadBinding *binding, const void *object)
{
    struct candidate held;
    return get_checked(binding, object, &held, nullptr) == RELOAD_OK &&
           would_hold(binding, binding_fallback(binding), held.value);
}

static ALWAYS_INLINE bool is_default(const ReloadBinding *binding, const void *object)
{
    if (binding->field.type == RELOAD_FIELD_EXISTS)
        return !field_integer(&binding->field, object);
    if (binding->array.capacity)
        return array_is_default(binding, object);
    if (binding->table)
        return table_is_default(binding->table, field_address(&binding->field, object));
    return surely_holds(binding, object, binding->fallback.integer) ||
           value_is_default(binding, object);
}

static bool table_is_default(const ReloadTable *table, const void *object)
{
    for (size_t i = 0; i < table->count; i++) {
        if (!is_default(&table->bindings[i], object))
            return false;
    }
    return true;
}

/* Adds the field and the node to a failure. */
static ReloadStatus placed(const struct storing *storing, const ReloadBinding *binding,
                           uint32_t node, ReloadStatus status)
{
    if (status == RELOAD_OK)
        return status;
    error_add_place(storing->error, binding->name, nullptr);
    return fail_at_node(storing->document, node, status, storing->error);
}

static NEVER_INLINE ReloadStatus store_value(struct storing *storing, const ReloadBinding *binding,
                                             const void *object, struct target target)
{
    struct candidate held;
    ReloadStatus status = get_checked(binding, object, &held, storing->error);
    if (status == RELOAD_OK && !target.is_new) {
        ReloadValue stored;
        status = read_node(storing->document, target.node, &stored, storing->error);
        if (status != RELOAD_OK || would_hold(binding, stored, held.value))
            return status;
    }
    if (status == RELOAD_OK)
        status = changes_set(&storing->changes, target.node, held.value, storing->error);
    return placed(storing, binding, target.node, status);
}

struct removal {
    struct storing *storing;
    ReloadStatus status;
};

static bool remove_match(void *context, ReloadNode match)
{
    struct removal *removal = context;
    struct storing *storing = removal->storing;
    removal->status = index_of(match) == storing->top
                          ? error_set(storing->error, RELOAD_ERROR_ARGUMENT,
                                      "the node that is stored to cannot be removed")
                          : changes_remove(&storing->changes, index_of(match), storing->error);
    return removal->status == RELOAD_OK;
}

/* One match that is left would still read as true. */
static NEVER_INLINE ReloadStatus remove_flag(struct storing *storing, const ReloadBinding *binding,
                                             uint32_t parent)
{
    struct removal removal = {storing, RELOAD_OK};
    ReloadStatus status = Reload_Select(node_at(storing->document, parent), binding->path,
                                        remove_match, &removal, storing->error);
    return is_failure(status) ? status : placed(storing, binding, parent, removal.status);
}

/* A way through the nodes of an array, which are nearly always in the order of its elements. */
struct cursor {
    uint32_t first, next;
    uint32_t spare; /* of a new array: the node that following the path has made */
};

static uint32_t take_element(struct document *document, struct cursor *cursor, bool by_key,
                             size_t index)
{
    while (by_key && cursor->next && key_of(document, cursor->next) < index)
        cursor->next = next_namesake(document, cursor->next);
    uint32_t node = cursor->next;
    if (node && by_key && key_of(document, node) != index)
        return namesake_with_key(document, node, index);
    if (node)
        cursor->next = next_namesake(document, node);
    return node;
}

static ReloadStatus add_element(struct storing *storing, const ReloadBinding *binding,
                                struct cursor *cursor, size_t index, uint32_t *node)
{
    *node = cursor->spare;
    cursor->spare = 0;
    ReloadStatus status =
        *node ? RELOAD_OK : changes_append(&storing->changes, cursor->first, node, storing->error);
    if (status == RELOAD_OK && binding->array.by_key)
        Reload_SetInteger(node_at(storing->document, *node), (int64_t)index);
    return placed(storing, binding, cursor->first, status);
}

static ReloadStatus remove_surplus(struct storing *storing, const ReloadBinding *binding,
                                   uint32_t node, size_t count)
{
    ReloadStatus status = RELOAD_OK;
    for (; status == RELOAD_OK && node; node = next_namesake(storing->document, node)) {
        uint64_t key = key_of(storing->document, node);
        if (!binding->array.by_key || (key >= count && key < binding->array.capacity))
            status = placed(storing, binding, node,
                            changes_remove(&storing->changes, node, storing->error));
    }
    return status;
}

static NEVER_INLINE ReloadStatus store_array(struct storing *storing, const ReloadBinding *binding,
                                             const void *object, struct target first)
{
    size_t count;
    ReloadStatus status = binding_count(binding, object, &count, storing->error);
    if (status == RELOAD_OK && count == 0 && binding->required)
        status = error_set(storing->error, RELOAD_ERROR_STRUCTURE, "an element is required");
    if (status != RELOAD_OK)
        return placed(storing, binding, first.node, status);

    ReloadBinding storage;
    const ReloadTable table = binding_element_table(binding, &storage);
    bool by_key = binding->array.by_key;
    struct cursor cursor = {first.node, .next = first.is_new ? 0 : first.node,
                            .spare = first.is_new ? first.node : 0};
    for (size_t i = 0; status == RELOAD_OK && i < count; i++) {
        const void *element = binding_element(binding, object, i);
        struct target target = {take_element(storing->document, &cursor, by_key, i),
                                .has_key = by_key};
        /* The last element of a counted array carries the count, whatever it holds. */
        bool needed = !by_key || (i + 1 == count && (binding->array.count.size || cursor.spare));
        target.is_new = !target.node && (needed || !table_is_default(&table, element));
        if (target.is_new)
            status = add_element(storing, binding, &cursor, i, &target.node);
        if (status == RELOAD_OK && target.node)
            status = store_table(storing, &table, element, target);
    }
    return status == RELOAD_OK ? remove_surplus(storing, binding, cursor.next, count) : status;
}

static ALWAYS_INLINE ReloadStatus store_binding(struct storing *storing,
                                                const ReloadBinding *binding, const void *object,
                                                struct target parent, uint32_t node)
{
    bool is_flag = binding->field.type == RELOAD_FIELD_EXISTS;
    if (is_flag && is_default(binding, object))
        return node ? remove_flag(storing, binding, parent.node) : RELOAD_OK;
    struct target target = node == parent.node ? parent : (struct target){.node = node};
    if (!node) {
        if (!binding->required && is_default(binding, object))
            return RELOAD_OK;
        ReloadStatus status = changes_create(&storing->changes, parent.node, binding->path,
                                             &target.node, &target.is_new, storing->error);
        if (status != RELOAD_OK)
            return placed(storing, binding, parent.node, status);
    }
    if (binding->array.capacity)
        return store_array(storing, binding, object, target);
    if (binding->table)
        return store_table(storing, binding->table, field_address(&binding->field, object), target);
    const ReloadRecord *record = record_at(storing->document, target.node);
    if (is_flag || target.has_key ||
        (type_of(record) == RELOAD_INTEGER && surely_holds(binding, object, record->value.integer)))
        return RELOAD_OK;
    return store_value(storing, binding, object, target);
}

static ReloadStatus store_table(struct storing *storing, const ReloadTable *table,
                                const void *object, struct target target)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t first = 0; first < table->count && status == RELOAD_OK; first += MATCH_CAPACITY) {
        const ReloadBinding *bindings = table->bindings + first;
        size_t count = MINIMUM(table->count - first, MATCH_CAPACITY);
        uint32_t found[MATCH_CAPACITY];
        status =
            match_bindings(&storing->matcher, bindings, count, target.node, found, storing->error);
        for (size_t i = 0; i < count && status == RELOAD_OK; i++)
            status = store_binding(storing, &bindings[i], object, target, found[i]);
    }
    return status;
}

ReloadStatus Reload_StoreStruct(ReloadNode node, const ReloadTable *table, const void *object,
                                ReloadError *error)
{
    ReloadStatus status = check_table_call(node, table, object, error);
    if (status != RELOAD_OK)
        return status;
    struct memory memory;
    scratch_memory(&memory, node);
    struct document *document = owner_of(node);
    struct storing storing = {document, index_of(node), error,
                              .changes = {document, .log.memory = &memory},
                              .matcher.document = document};
    struct target top = {.node = storing.top};
    status = store_table(&storing, table, object, top);
    /* A node that was made on the way to one field may be another's, whose default it now hides. */
    if (status == RELOAD_OK && storing.changes.has_new_nodes) {
        storing.matcher = (struct matcher){.document = document};
        status = store_table(&storing, table, object, top);
    }
    return changes_end(&storing.changes, status, error);
}
