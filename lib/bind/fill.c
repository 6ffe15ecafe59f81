/*
 * Filling a struct. Plain fields are written in place and put back from a backup on failure. What
 * could not be undone that way, setters and the freeing of strings, waits for success.
 */
#include "base/buffer.h"
#include "base/error.h"
#include "bind/field.h"
#include "bind/node.h"
#include "query/access.h"

#include <inttypes.h>
#include <stdlib.h>

/* A bit for each of up to 64 bindings. A longer table takes a pass for each 64. */
typedef uint64_t binding_set;
enum { SET_SIZE = 64, KNOWN_STEPS = 128 };

struct postponed {
    ReloadBinding binding; /* a copy, since that of an array's element is short-lived */
    void *object;
    ReloadValue value;
};

/* A step of a path that has matched a name. In one document a name keeps its address. */
struct known_step {
    const char *path, *name;
    size_t length;
};

struct filling {
    struct buffer postponed;
    ReloadError *error;
    struct known_step known[KNOWN_STEPS];
};

static ReloadStatus fill_table(struct filling *filling, const ReloadTable *table, void *object,
                               ReloadNode node);

/* Nothing is freed during a fill, so a handle that has been checked once needs no more checks. */
static bool exists(ReloadNode node)
{
    return node.opaque.slot != NULL;
}

static ReloadStatus postpone(struct filling *filling, const ReloadBinding *binding, void *object,
                             ReloadValue value)
{
    struct postponed entry = {*binding, object, value};
    if (!buffer_reserve(&filling->postponed, sizeof entry))
        return memory_failure(filling->postponed.memory, filling->error);
    ReloadStatus status = binding_own(binding, &entry.value, filling->error);
    if (status == RELOAD_OK)
        buffer_append(&filling->postponed, &entry, sizeof entry);
    return status;
}

static NEVER_INLINE ReloadStatus convert_value(struct filling *filling,
                                               const ReloadBinding *binding, void *object,
                                               ReloadNode node)
{
    struct candidate candidate;
    ReloadStatus status = RELOAD_OK;
    if (exists(node))
        status = read_node(node, &candidate.value);
    else
        candidate.value = binding_fallback(binding);
    if (status != RELOAD_OK)
        return describe_failure(node, status, filling->error);

    status = binding_accept(binding, &candidate, filling->error);
    if (status != RELOAD_OK && !exists(node))
        error_add_place(filling->error, binding->name, NULL);
    if (status != RELOAD_OK)
        return fail_at_node(node, status, filling->error);
    if (binding->set || binding->field.type == RELOAD_FIELD_STRING)
        return postpone(filling, binding, object, candidate.value);
    binding_put(binding, object, candidate.value);
    return RELOAD_OK;
}

static ALWAYS_INLINE ReloadNode next_namesake(ReloadNode node)
{
    uint16_t id = name_of(node)->id;
    do
        node = Reload_NextSibling(node);
    while (exists(node) && name_of(node)->id != id);
    return node;
}

static COLD ReloadStatus refuse_element(const ReloadBinding *binding, ReloadNode node,
                                        size_t capacity, ReloadError *error)
{
    ReloadStatus status = RELOAD_ERROR_RANGE;
    if (!binding->array.by_key)
        error_set(error, status, "only %zu of these fit in %s", capacity, binding->name);
    else if (Reload_NodeType(node) != RELOAD_INTEGER)
        status = error_set(error, RELOAD_ERROR_TYPE, "the key is not an integer");
    else
        error_set(error, status, "the key %" PRId64 " is not from 0 to %zu",
                  Reload_GetInteger(node), capacity - 1);
    return fail_at_node(node, status, error);
}

/* Of two nodes with one key the first counts, as for Reload_GetChildByContent. */
static bool is_first_with_key(ReloadNode node)
{
    return Reload_SameNode(node, Reload_GetChildByContent(Reload_NodeParent(node),
                                                          Reload_GetInteger(node),
                                                          Reload_NodeName(node)));
}

/* The elements are `node` and its later siblings of that name. */
static NEVER_INLINE ReloadStatus fill_array(struct filling *filling, const ReloadBinding *binding,
                                            void *object, ReloadNode node)
{
    ReloadBinding storage;
    const ReloadTable table = binding_element_table(binding, &storage);
    const ReloadField *counter = &binding->array.count;
    size_t capacity = binding->array.capacity, count = 0;
    if (counter->size && capacity > (uint64_t)field_maximum(counter))
        capacity = (size_t)field_maximum(counter);

    ReloadStatus status = RELOAD_OK;
    for (; status == RELOAD_OK && exists(node); node = next_namesake(node)) {
        uint64_t key = binding->array.by_key ? key_of(node) : count;
        if (key >= capacity)
            return refuse_element(binding, node, capacity, filling->error);
        size_t index = (size_t)key;
        for (; status == RELOAD_OK && count < index; count++)
            status =
                fill_table(filling, &table, binding_element(binding, object, count), no_node());
        if (status == RELOAD_OK && (index == count || is_first_with_key(node)))
            status = fill_table(filling, &table, binding_element(binding, object, index), node);
        count += index == count;
    }
    if (counter->size)
        field_put_integer(counter, object, (int64_t)count);
    for (; status == RELOAD_OK && !counter->size && count < capacity; count++)
        status = fill_table(filling, &table, binding_element(binding, object, count), no_node());
    return status;
}

/* A missing node gives the default. */
static ALWAYS_INLINE ReloadStatus fill_binding(struct filling *filling,
                                               const ReloadBinding *binding, void *object,
                                               ReloadNode node)
{
    const ReloadField *field = &binding->field;
    if (binding->array.capacity)
        return fill_array(filling, binding, object, node);
    if (field_holds_integer(field) && !binding->set) {
        const ReloadRecord *record =
            exists(node) ? &node.opaque.slot->records[index_of(node)] : NULL;
        int64_t integer = record ? record->value.integer : binding->fallback.integer;
        if (LIKELY((!record || type_of(record) == RELOAD_INTEGER) &&
                   binding_takes_integer(binding, integer))) {
            field_put_integer(field, object, integer);
            return RELOAD_OK;
        }
    }
    if (field->type == RELOAD_FIELD_EXISTS) {
        field_put_integer(field, object, exists(node));
        return RELOAD_OK;
    }
    if (binding->table)
        return fill_table(filling, binding->table, field_address(field, object), node);
    return convert_value(filling, binding, object, node);
}

/* The length of the step that `path` begins with if that is just `name`, or else 0. */
static ALWAYS_INLINE size_t match_step(struct filling *filling, const char *path, const char *name)
{
    if (*path != *name)
        return 0;
    struct known_step *known = &filling->known[(uintptr_t)path % KNOWN_STEPS];
    if (known->path == path && known->name == name)
        return known->length;
    size_t length = 0;
    while (path[length] == name[length] && is_plain(name[length]))
        length++;
    if (name[length] || (path[length] && path[length] != '/'))
        return 0;
    *known = (struct known_step){path, name, length};
    return length;
}

/*
 * One pass over the children of `parent`, to which the first `depth` bytes of each waiting path
 * have led. A binding that finds its node leaves the set.
 */
static ReloadStatus fill_level(struct filling *filling, const ReloadBinding *bindings, void *object,
                               ReloadNode parent, size_t depth, binding_set *waiting)
{
    ReloadNode node = Reload_GetFirstChild(parent);
    if (!exists(node) && Reload_NumChildren(parent))
        return describe_failure(parent, Reload_NodeStatus(node), filling->error);
    binding_set left = *waiting;
    for (; left && exists(node); node = Reload_NextSibling(node)) {
        const char *name = name_of(node)->text;
        binding_set deeper = 0;
        size_t next_depth = 0;
        for (binding_set rest = left; rest; rest &= rest - 1) {
            const ReloadBinding *binding = &bindings[__builtin_ctzll(rest)];
            size_t length = match_step(filling, binding->path + depth, name);
            if (!length)
                continue;
            left &= ~(rest & -rest);
            if (binding->path[depth + length]) {
                deeper |= rest & -rest;
                next_depth = depth + length + 1;
                continue;
            }
            ReloadStatus status = fill_binding(filling, binding, object, node);
            if (status != RELOAD_OK)
                return status;
        }
        if (deeper) {
            ReloadStatus status = fill_level(filling, bindings, object, node, next_depth, &deeper);
            if (status != RELOAD_OK)
                return status;
            left |= deeper;
        }
    }
    *waiting = left;
    return RELOAD_OK;
}

/* The node of a path that fill_level has not found, perhaps because it cannot read that path. */
static ReloadNode find_leftover(ReloadNode parent, const char *path)
{
    const char *at = path;
    while (is_plain(*at) || (*at == '/' && at > path && is_plain(at[1])))
        at++;
    return *at || at == path ? find_node(parent, path) : no_node();
}

static NEVER_INLINE ReloadStatus fill_leftover(struct filling *filling,
                                               const ReloadBinding *binding, void *object,
                                               ReloadNode parent)
{
    ReloadNode node = exists(parent) ? find_leftover(parent, binding->path) : parent;
    if (!exists(node) && !is_missing(node))
        return fail_on_path(parent, binding, Reload_NodeStatus(node), filling->error);
    if (binding->required && !exists(node) && exists(parent)) {
        error_set(filling->error, RELOAD_ERROR_STRUCTURE, "%s is missing", binding->path);
        return fail_at_node(parent, RELOAD_ERROR_STRUCTURE, filling->error);
    }
    return fill_binding(filling, binding, object, node);
}

static ReloadStatus fill_table(struct filling *filling, const ReloadTable *table, void *object,
                               ReloadNode node)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t first = 0; first < table->count; first += SET_SIZE) {
        const ReloadBinding *bindings = table->bindings + first;
        binding_set waiting = UINT64_MAX >> (SET_SIZE - MINIMUM(table->count - first, SET_SIZE));
        if (status == RELOAD_OK && Reload_NumChildren(node))
            status = fill_level(filling, bindings, object, node, 0, &waiting);
        for (; status == RELOAD_OK && waiting; waiting &= waiting - 1)
            status = fill_leftover(filling, &bindings[__builtin_ctzll(waiting)], object, node);
    }
    return status;
}

/* Copies the table's fields to `backup` or, to `restore`, from it. Returns their size. */
static size_t back_up(const ReloadTable *table, void *object, char *backup, bool restore)
{
    size_t total = 0;
    for (size_t i = 0; i < table->count; i++) {
        const ReloadBinding *binding = &table->bindings[i];
        const ReloadField *fields[] = {&binding->field, &binding->array.count};
        size_t sizes[] = {binding->field.size * MAXIMUM(binding->array.capacity, 1),
                          binding->array.count.size};
        for (size_t j = 0; j < COUNT_OF(fields) && sizes[j] && !binding->set; j++) {
            char *address = field_address(fields[j], object);
            if (backup)
                memcpy(restore ? address : backup + total, restore ? backup + total : address,
                       sizes[j]);
            total += sizes[j];
        }
    }
    return total;
}

static void settle(struct buffer *postponed, bool succeeded)
{
    for (size_t at = 0; at < postponed->size; at += sizeof(struct postponed)) {
        const struct postponed *entry = (void *)(postponed->bytes + at);
        if (succeeded)
            binding_put(&entry->binding, entry->object, entry->value);
        else if (entry->value.type == RELOAD_STRING)
            free((char *)entry->value.string);
    }
    buffer_free(postponed);
}

ReloadStatus Reload_FillStruct(ReloadNode node, const ReloadTable *table, void *object,
                               ReloadError *error)
{
    ReloadStatus status = check_table_call(node, table, object, error);
    if (status != RELOAD_OK)
        return status;
    struct memory memory;
    scratch_memory(&memory, node);
    size_t size = back_up(table, object, NULL, false) + 1;
    char *backup = memory_allocate(&memory, size);
    if (!backup)
        return fail_at_node(node, memory_failure(&memory, error), error);
    back_up(table, object, backup, false);

    struct filling filling = {{.memory = &memory}, .error = error};
    status = fill_table(&filling, table, object, node);
    if (status != RELOAD_OK)
        back_up(table, object, backup, true);
    memory_free(&memory, backup, size);
    settle(&filling.postponed, status == RELOAD_OK);
    return status;
}
