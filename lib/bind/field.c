#include "bind/field.h"

#include "base/error.h"
#include "query/access.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

/* Past this, a double no longer tells which integer a string has spelled. */
constexpr double EXACT_IN_DOUBLE = 0x1p53;

static ReloadStatus string_to_number(ReloadValue *value, ReloadError *error)
{
    double real;
    if (value->size == 0 || number_parse_float(value->string, value->size, &real) != value->size)
        return error_set(error, RELOAD_ERROR_TYPE, "a number is needed, not a string");
    if (real >= EXACT_IN_DOUBLE || real <= -EXACT_IN_DOUBLE)
        return error_set(error, RELOAD_ERROR_TYPE, "so large a number cannot be given as a string");
    *value = Reload_Float(real);
    return RELOAD_OK;
}

static COLD ReloadStatus refuse_number(const ReloadBinding *binding, struct candidate *candidate,
                                       ReloadError *error)
{
    const ReloadField *field = &binding->field;
    const char *number = value_as_text(candidate->value, candidate->digits).string;
    if (!field_holds_integer(field) && !binding_has_range(binding))
        return error_set(error, RELOAD_ERROR_RANGE, "%s is too large for a float", number);
    int64_t minimum = field_holds_integer(field) ? field_minimum(field) : INT64_MIN;
    int64_t maximum = field_holds_integer(field) ? field_maximum(field) : INT64_MAX;
    if (binding_has_range(binding)) {
        minimum = MAXIMUM(minimum, binding->minimum);
        maximum = MINIMUM(maximum, binding->maximum);
    }
    return error_set(error, RELOAD_ERROR_RANGE, "%s is not %s from %" PRId64 " to %" PRId64, number,
                     field_holds_integer(field) ? "an integer" : "a number", minimum, maximum);
}

static bool accept_integer(const ReloadBinding *binding, ReloadValue *value)
{
    if (value->type == RELOAD_FLOAT) {
        double real = value->real;
        if (!(real >= -0x1p63 && real < 0x1p63) || (double)(int64_t)real != real)
            return false;
        *value = Reload_Integer((int64_t)real);
    }
    return binding_takes_integer(binding, value->integer);
}

static bool accept_real(const ReloadBinding *binding, ReloadValue *value)
{
    double real = value->type == RELOAD_FLOAT ? value->real : (double)value->integer;
    if (binding_has_range(binding) &&
        !(real >= (double)binding->minimum && real <= (double)binding->maximum))
        return false;
    if (binding->field.size == sizeof(float)) {
        double magnitude = real < 0 ? -real : real;
        if (magnitude > FLT_MAX && magnitude <= DBL_MAX)
            return false;
        real = (float)real;
    }
    *value = Reload_Float(real);
    return true;
}

static ReloadStatus accept_text(const ReloadField *field, struct candidate *candidate,
                                ReloadError *error)
{
    ReloadValue *value = &candidate->value;
    *value = value_as_text(*value, candidate->digits);
    if (value->size == 0)
        value->string = "";
    if (memchr(value->string, '\0', value->size))
        return error_set(error, RELOAD_ERROR_RANGE, "a C string cannot hold a NUL");
    if (field->type == RELOAD_FIELD_CHARS && value->size >= field->size)
        return error_set(error, RELOAD_ERROR_RANGE,
                         "the text has %zu bytes as UTF-8, and only %zu fit", value->size,
                         field->size - 1);
    return RELOAD_OK;
}

ReloadStatus binding_accept(const ReloadBinding *binding, struct candidate *candidate,
                            ReloadError *error)
{
    const ReloadField *field = &binding->field;
    ReloadValue *value = &candidate->value;
    if (field_holds_text(field))
        return accept_text(field, candidate, error);
    if (value->type == RELOAD_NULL)
        *value = Reload_Integer(0);
    if (value->type == RELOAD_STRING && string_to_number(value, error) != RELOAD_OK)
        return RELOAD_ERROR_TYPE;
    if (field->type == RELOAD_FIELD_BOOL || field->type == RELOAD_FIELD_EXISTS) {
        *value =
            Reload_Integer(value->type == RELOAD_FLOAT ? value->real != 0 : value->integer != 0);
        return RELOAD_OK;
    }
    bool fits =
        field_holds_integer(field) ? accept_integer(binding, value) : accept_real(binding, value);
    return fits ? RELOAD_OK : refuse_number(binding, candidate, error);
}

ReloadStatus binding_own(const ReloadBinding *binding, ReloadValue *value, ReloadError *error)
{
    if (value->type != RELOAD_STRING ||
        (binding->field.type == RELOAD_FIELD_CHARS && !binding->set))
        return RELOAD_OK;
    char *copy = malloc(value->size + 1);
    if (!copy)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    memcpy(copy, value->string, value->size);
    copy[value->size] = '\0';
    value->string = copy;
    return RELOAD_OK;
}

void binding_put(const ReloadBinding *binding, void *object, ReloadValue value)
{
    const ReloadField *field = &binding->field;
    if (binding->set) {
        binding->set(object, value);
        if (value.type == RELOAD_STRING)
            free((char *)value.string);
        return;
    }
    void *address = field_address(field, object);
    if (field->type == RELOAD_FIELD_STRING) {
        free(*(char **)address);
        *(char **)address = (char *)value.string;
    } else if (field->type == RELOAD_FIELD_CHARS) {
        memmove(address, value.string, value.size);
        ((char *)address)[value.size] = '\0';
    } else if (field->type != RELOAD_FIELD_FLOAT) {
        field_put_integer(field, object, value.integer);
    } else if (field->size == sizeof(float)) {
        *(float *)address = (float)value.real;
    } else {
        *(double *)address = value.real;
    }
}

static ReloadValue field_value(const ReloadField *field, const void *object)
{
    const void *address = field_address(field, object);
    if (field->type == RELOAD_FIELD_STRING)
        return Reload_String(*(char *const *)address ? *(char *const *)address : "");
    if (field->type == RELOAD_FIELD_CHARS)
        return Reload_Bytes(address, strnlen(address, field->size));
    if (field->type != RELOAD_FIELD_FLOAT)
        return Reload_Integer(field_integer(field, object));
    return Reload_Float(field->size == sizeof(float) ? *(const float *)address
                                                     : *(const double *)address);
}

ReloadStatus binding_get(const ReloadBinding *binding, const void *object, ReloadValue *value,
                         ReloadError *error)
{
    *value = binding->get ? binding->get(object) : field_value(&binding->field, object);
    if (!binding->get && binding->field.type == RELOAD_FIELD_UNSIGNED && value->integer < 0)
        return error_set(error, RELOAD_ERROR_RANGE, "%" PRIu64 " is too large for a node",
                         (uint64_t)value->integer);
    return RELOAD_OK;
}

ReloadStatus binding_count(const ReloadBinding *binding, const void *object, size_t *count,
                           ReloadError *error)
{
    *count = binding->array.capacity;
    if (!binding->array.count.size)
        return RELOAD_OK;
    int64_t stated = field_integer(&binding->array.count, object);
    if ((uint64_t)stated > *count)
        return error_set(error, RELOAD_ERROR_RANGE, "the count %" PRId64 " is not from 0 to %zu",
                         stated, *count);
    *count = (size_t)stated;
    return RELOAD_OK;
}

ReloadBinding binding_of_element(const ReloadBinding *array)
{
    ReloadBinding element = *array;
    element.path = array->array.value_path;
    element.field.variable = nullptr;
    element.field.offset = 0;
    element.required = false;
    element.array.capacity = 0;
    return element;
}

bool table_has_object(const ReloadTable *table, const void *object)
{
    for (size_t i = 0; table && !object && i < table->count; i++) {
        if (!table->bindings[i].field.variable && !table->bindings[i].set)
            return false;
    }
    return table != nullptr;
}
