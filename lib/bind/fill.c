/*
 * Filling a struct. Plain fields are written in place and put back from a backup on failure. What
 * could not be undone that way, setters and the freeing of strings, waits for success.
 */
#include "base/buffer.h"
#include "base/error.h"
#include "bind/field.h"
#include "bind/match.h"
#include "bind/node.h"
#include "query/access.h"

#include <inttypes.h>
#include <stdlib.h>

struct postponed {
    ReloadBinding binding; /* a copy, since that of an array's element is short-lived */
    void *object;
    ReloadValue value;
};

struct filling {
    struct document *document;
    ReloadError *error;
    struct buffer postponed;
    struct matcher matcher;
};

static ReloadStatus fill_table(struct filling *filling, const ReloadTable *table, void *object,
                               uint32_t node);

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
                                               uint32_t node)
{
    struct candidate candidate;
    ReloadStatus status = RELOAD_OK;
    if (node)
        status = read_node(filling->document, node, &candidate.value, filling->error);
    else
        candidate.value = binding_fallback(binding);
    if (status != RELOAD_OK)
        return status;

    status = binding_accept(binding, &candidate, filling->error);
    if (status != RELOAD_OK && !node)
        error_add_place(filling->error, binding->name, nullptr);
    if (status != RELOAD_OK)
        return fail_at_node(filling->document, node, status, filling->error);
    if (binding->set || binding->field.type == RELOAD_FIELD_STRING)
        return postpone(filling, binding, object, candidate.value);
    binding_put(binding, object, candidate.value);
    return RELOAD_OK;
}

static COLD ReloadStatus refuse_element(const struct filling *filling, const ReloadBinding *binding,
                                        uint32_t node, size_t capacity)
{
    const ReloadRecord *record = record_at(filling->document, node);
    ReloadStatus status = RELOAD_ERROR_RANGE;
    if (!binding->array.by_key)
        error_set(filling->error, status, "only %zu of these fit in %s", capacity, binding->name);
    else if (type_of(record) != RELOAD_INTEGER)
        status = error_set(filling->error, RELOAD_ERROR_TYPE, "the key is not an integer");
    else
        error_set(filling->error, status, "the key %" PRId64 " is not from 0 to %zu",
                  record->value.integer, capacity - 1);
    return fail_at_node(filling->document, node, status, filling->error);
}

/* The elements are `node` and its later siblings of that name. */
static NEVER_INLINE ReloadStatus fill_array(struct filling *filling, const ReloadBinding *binding,
                                            void *object, uint32_t node)
{
    struct document *document = filling->document;
    ReloadBinding storage;
    const ReloadTable table = binding_element_table(binding, &storage);
    const ReloadField *counter = &binding->array.count;
    size_t capacity = binding->array.capacity, count = 0;
    if (counter->size && capacity > (uint64_t)field_maximum(counter))
        capacity = (size_t)field_maximum(counter);

    ReloadStatus status = RELOAD_OK;
    for (; status == RELOAD_OK && node; node = next_namesake(document, node)) {
        uint64_t key = binding->array.by_key ? key_of(document, node) : count;
        if (key >= capacity)
            return refuse_element(filling, binding, node, capacity);
        size_t index = (size_t)key;
        for (; status == RELOAD_OK && count < index; count++)
            status = fill_table(filling, &table, binding_element(binding, object, count), 0);
        if (status == RELOAD_OK &&
            (index == count || namesake_with_key(document, node, index) == node))
            status = fill_table(filling, &table, binding_element(binding, object, index), node);
        count += index == count;
    }
    if (counter->size)
        field_put_integer(counter, object, (int64_t)count);
    for (; status == RELOAD_OK && !counter->size && count < capacity; count++)
        status = fill_table(filling, &table, binding_element(binding, object, count), 0);
    return status;
}

/* A missing node gives the default. */
static ALWAYS_INLINE ReloadStatus fill_binding(struct filling *filling,
                                               const ReloadBinding *binding, void *object,
                                               uint32_t node)
{
    const ReloadField *field = &binding->field;
    if (binding->array.capacity)
        return fill_array(filling, binding, object, node);
    if (field_holds_integer(field) && !binding->set) {
        const ReloadRecord *record = record_at(filling->document, node);
        int64_t integer = node ? record->value.integer : binding->fallback.integer;
        if (LIKELY((!node || type_of(record) == RELOAD_INTEGER) &&
                   binding_takes_integer(binding, integer))) {
            field_put_integer(field, object, integer);
            return RELOAD_OK;
        }
    }
    if (field->type == RELOAD_FIELD_EXISTS) {
        field_put_integer(field, object, node != 0);
        return RELOAD_OK;
    }
    if (binding->table)
        return fill_table(filling, binding->table, field_address(field, object), node);
    return convert_value(filling, binding, object, node);
}

static COLD ReloadStatus refuse_absence(const struct filling *filling, const ReloadBinding *binding,
                                        uint32_t parent)
{
    error_set(filling->error, RELOAD_ERROR_STRUCTURE, "%s is missing", binding->path);
    return fail_at_node(filling->document, parent, RELOAD_ERROR_STRUCTURE, filling->error);
}

static ReloadStatus fill_table(struct filling *filling, const ReloadTable *table, void *object,
                               uint32_t node)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t first = 0; first < table->count && status == RELOAD_OK; first += MATCH_CAPACITY) {
        const ReloadBinding *bindings = table->bindings + first;
        size_t count = MINIMUM(table->count - first, MATCH_CAPACITY);
        uint32_t found[MATCH_CAPACITY];
        status = match_bindings(&filling->matcher, bindings, count, node, found, filling->error);
        for (size_t i = 0; i < count && status == RELOAD_OK; i++)
            status = bindings[i].required && node && !found[i]
                         ? refuse_absence(filling, &bindings[i], node)
                         : fill_binding(filling, &bindings[i], object, found[i]);
    }
    return status;
}

/*
 * Copies the table's fields to `backup` or, to `restore`, from it, and returns their size. Without
 * an object, as for a nested table, that is only its variables.
 */
static size_t back_up(const ReloadTable *table, void *object, char *backup, bool restore)
{
    size_t total = 0;
    for (size_t i = 0; i < table->count; i++) {
        const ReloadBinding *binding = &table->bindings[i];
        const ReloadField *fields[] = {&binding->field, &binding->array.count};
        size_t sizes[] = {binding->field.size * MAXIMUM(binding->array.capacity, 1),
                          binding->array.count.size};
        for (size_t j = 0; j < COUNT_OF(fields) && sizes[j] && !binding->set; j++) {
            if (!object && !fields[j]->variable)
                continue;
            char *address = field_address(fields[j], object);
            if (backup)
                memcpy(restore ? address : backup + total, restore ? backup + total : address,
                       sizes[j]);
            total += sizes[j];
        }
        if (binding->table)
            total += back_up(binding->table, nullptr, backup ? backup + total : nullptr, restore);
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
    struct document *document = owner_of(node);
    struct memory memory;
    scratch_memory(&memory, node);
    size_t size = back_up(table, object, nullptr, false) + 1;
    char *backup = memory_allocate(&memory, size);
    if (!backup)
        return fail_at_node(document, index_of(node), memory_failure(&memory, error), error);
    back_up(table, object, backup, false);

    struct filling filling = {document, error, {.memory = &memory}, {.document = document}};
    status = fill_table(&filling, table, object, index_of(node));
    if (status != RELOAD_OK)
        back_up(table, object, backup, true);
    memory_free(&memory, backup, size);
    settle(&filling.postponed, status == RELOAD_OK);
    return status;
}
