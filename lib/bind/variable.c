/* Fields by name, at run time. */
#include "base/charset.h"
#include "base/error.h"
#include "bind/field.h"

#include <stdlib.h>

/* What the part of a name that has been read so far stands for. */
struct variable {
    const ReloadBinding *binding;
    void *object;
    bool read_only, is_count;
    ReloadBinding storage; /* for an element, which no table lists */
};

/* Each of the next two reads one part of a name, and moves `*name` past it. */

static ReloadStatus enter_member(struct variable *variable, const ReloadTable *table,
                                 const char **name, ReloadError *error)
{
    for (size_t i = 0; table && i < table->count; i++) {
        const ReloadBinding *binding = &table->bindings[i];
        if (binding->name[0] != **name)
            continue;
        size_t size = strlen(binding->name);
        if (strncmp(*name, binding->name, size) == 0 && strchr(".[", (*name)[size])) {
            variable->binding = binding;
            variable->read_only |= binding->read_only;
            *name += size;
            return RELOAD_OK;
        }
    }
    /* A binding may be named "position.x" or "stats[0]". */
    size_t size = strlen(*name);
    for (size_t i = 0; table && size && i < table->count; i++) {
        const char *longer = table->bindings[i].name;
        if (strncmp(longer, *name, size) == 0 && strchr(".[", longer[size])) {
            error_set(error, RELOAD_ERROR_TYPE, "this is a whole struct or array, not one value");
            return RELOAD_ERROR_TYPE;
        }
    }
    error_set(error, RELOAD_NOT_FOUND, "no such variable");
    return RELOAD_NOT_FOUND;
}

static ReloadStatus enter_element(struct variable *variable, const char **name, ReloadError *error)
{
    const ReloadBinding *array = variable->binding;
    const char *digits = *name + 1;
    size_t length = strspn(digits, "0123456789"), count;
    if (**name != '[' || length == 0 || digits[length] != ']')
        return error_set(error, RELOAD_NOT_FOUND, "an array takes an index from 0, as in [0]");
    ReloadStatus status = binding_count(array, variable->object, &count, error);
    if (status != RELOAD_OK)
        return status;
    unsigned long long index = strtoull(digits, nullptr, 10);
    if (index >= count)
        return error_set(error, RELOAD_ERROR_RANGE, "the index is not below the count, %zu", count);
    variable->object = binding_element(array, variable->object, (size_t)index);
    variable->storage = binding_of_element(array);
    variable->binding = &variable->storage;
    *name = digits + length + 1;
    return RELOAD_OK;
}

static ReloadStatus find_variable(struct variable *variable, const ReloadTable *table,
                                  const void *object, const char *name, ReloadError *error)
{
    variable->object = (void *)object;
    variable->read_only = variable->is_count = false;
    if (!name || !table_has_object(table, object)) {
        error_set(error, RELOAD_ERROR_ARGUMENT, "a table, its struct and a name are needed");
        return RELOAD_ERROR_ARGUMENT;
    }
    ReloadStatus status = enter_member(variable, table, &name, error);
    while (status == RELOAD_OK && *name) {
        const ReloadBinding *binding = variable->binding;
        if (binding->array.capacity && strcmp(name, ".count") == 0) {
            variable->is_count = true;
            break;
        }
        if (binding->array.capacity) {
            status = enter_element(variable, &name, error);
        } else {
            if (binding->table)
                variable->object = field_address(&binding->field, variable->object);
            const ReloadTable *members = *name++ == '.' ? binding->table : nullptr;
            status = enter_member(variable, members, &name, error);
        }
    }
    if (status == RELOAD_OK && !variable->is_count &&
        (variable->binding->array.capacity || variable->binding->table))
        return error_set(error, RELOAD_ERROR_TYPE, "this is a whole %s, not one value",
                         variable->binding->array.capacity ? "array" : "struct");
    return status;
}

static ReloadStatus name_the_failure(const char *name, ReloadStatus status, ReloadError *error)
{
    if (status != RELOAD_OK)
        error_add_place(error, name, nullptr);
    return status;
}

ReloadStatus Reload_GetVariable(const ReloadTable *table, const void *object, const char *name,
                                ReloadValue *value, ReloadFieldType *type, ReloadError *error)
{
    if (!value)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    struct variable variable;
    ReloadStatus status = find_variable(&variable, table, object, name, error);
    if (status == RELOAD_OK && variable.is_count) {
        size_t count;
        status = binding_count(variable.binding, variable.object, &count, error);
        *value = Reload_Integer((int64_t)count);
    } else if (status == RELOAD_OK) {
        status = binding_get(variable.binding, variable.object, value, error);
    }
    if (status == RELOAD_OK && type)
        *type = variable.is_count ? RELOAD_FIELD_UNSIGNED : variable.binding->field.type;
    return name_the_failure(name, status, error);
}

/* Refuses now what storing would refuse later. */
static ReloadStatus check_storable_text(ReloadValue text, ReloadError *error)
{
    if (charset_of(text.string, text.size) == CHARSET_ASCII)
        return RELOAD_OK;
    char *latin1 = malloc(text.size);
    if (!latin1)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    ReloadStatus status = utf8_to_latin1(text.string, &text.size, latin1, error);
    free(latin1);
    return status;
}

static ReloadStatus assign(const struct variable *variable, ReloadValue value, ReloadError *error)
{
    if (variable->read_only || variable->is_count)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "this variable is read-only");
    if (value.type == RELOAD_STRING && value.size && !value.string)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    struct candidate candidate = {.value = value};
    ReloadStatus status = binding_accept(variable->binding, &candidate, error);
    if (status == RELOAD_OK && candidate.value.type == RELOAD_STRING)
        status = check_storable_text(candidate.value, error);
    if (status == RELOAD_OK)
        status = binding_own(variable->binding, &candidate.value, error);
    if (status == RELOAD_OK)
        binding_put(variable->binding, variable->object, candidate.value);
    return status;
}

ReloadStatus Reload_SetVariable(const ReloadTable *table, void *object, const char *name,
                                ReloadValue value, ReloadError *error)
{
    struct variable variable;
    ReloadStatus status = find_variable(&variable, table, object, name, error);
    if (status == RELOAD_OK)
        status = assign(&variable, value, error);
    return name_the_failure(name, status, error);
}

void Reload_FreeStructStrings(const ReloadTable *table, void *object)
{
    if (!table_has_object(table, object))
        return;
    for (size_t i = 0; i < table->count; i++) {
        const ReloadBinding *binding = &table->bindings[i];
        if (!binding->table && (binding->field.type != RELOAD_FIELD_STRING || binding->set))
            continue;
        for (size_t j = 0; j < MAXIMUM(binding->array.capacity, 1); j++) {
            void *element = binding_element(binding, object, j);
            if (binding->table) {
                Reload_FreeStructStrings(binding->table, element);
            } else {
                free(*(char **)element);
                *(char **)element = nullptr;
            }
        }
    }
}
