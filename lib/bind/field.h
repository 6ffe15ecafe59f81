/* One bound C value: where it lies, what it can hold, and how it is read and written. */
#ifndef BIND_FIELD_H
#define BIND_FIELD_H

#include "base/compiler.h"
#include "base/number.h"

#include <reload/bind.h>

/* A value on its way into a field, with room for a number that turns into text. */
struct candidate {
    ReloadValue value;
    char digits[NUMBER_TEXT_CAPACITY];
};

/* Like strchr, it leaves it to the caller not to write to an object that is const. */
static inline char *field_address(const ReloadField *field, const void *object)
{
    return (char *)(field->variable ? field->variable : object) + field->offset;
}

static inline bool field_holds_text(const ReloadField *field)
{
    return field->type == RELOAD_FIELD_CHARS || field->type == RELOAD_FIELD_STRING;
}

static inline bool field_holds_integer(const ReloadField *field)
{
    return field->type == RELOAD_FIELD_SIGNED || field->type == RELOAD_FIELD_UNSIGNED;
}

/* Of an integer field. */
static inline int64_t field_maximum(const ReloadField *field)
{
    size_t bits = field->size * CHAR_BIT - (field->type == RELOAD_FIELD_SIGNED);
    return INT64_MAX >> (63 - MINIMUM(bits, 63));
}

static inline int64_t field_minimum(const ReloadField *field)
{
    return field->type == RELOAD_FIELD_SIGNED ? -field_maximum(field) - 1 : 0;
}

static inline bool binding_has_range(const ReloadBinding *binding)
{
    return binding->minimum || binding->maximum;
}

static inline bool binding_takes_integer(const ReloadBinding *binding, int64_t integer)
{
    return integer >= field_minimum(&binding->field) && integer <= field_maximum(&binding->field) &&
           (!binding_has_range(binding) ||
            (integer >= binding->minimum && integer <= binding->maximum));
}

/* Of an integer or a bool. An unsigned value past INT64_MAX comes out negative. */
static inline int64_t field_integer(const ReloadField *field, const void *object)
{
    const char *address = field_address(field, object);
    bool is_signed = field->type == RELOAD_FIELD_SIGNED;
    if (field->size == sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, address, sizeof bits);
        return is_signed ? (int64_t)(int32_t)bits : (int64_t)bits;
    }
    if (field->size == sizeof(uint16_t))
        return is_signed ? *(const int16_t *)(const void *)address
                         : *(const uint16_t *)(const void *)address;
    if (field->size == sizeof(uint8_t))
        return is_signed ? *(const int8_t *)address : *(const uint8_t *)address;
    int64_t integer;
    memcpy(&integer, address, sizeof integer);
    return integer;
}

/* Writes an integer that fits. */
static inline void field_put_integer(const ReloadField *field, void *object, int64_t integer)
{
    char *address = field_address(field, object);
    if (field->size == sizeof(uint32_t))
        memcpy(address, &(uint32_t){(uint32_t)integer}, sizeof(uint32_t));
    else if (field->size == sizeof(uint16_t))
        memcpy(address, &(uint16_t){(uint16_t)integer}, sizeof(uint16_t));
    else if (field->size == sizeof(uint8_t))
        *(uint8_t *)address = (uint8_t)integer;
    else
        memcpy(address, &integer, sizeof integer);
}

/* Writes a value that binding_accept and binding_own have passed, and takes over any copy. */
void binding_put(const ReloadBinding *binding, void *object, ReloadValue value);

/* An error from the functions below states the cause, and leaves the place to the caller. */

/* Turns a value into exactly what the field would hold, or tells why it cannot. */
ReloadStatus binding_accept(const ReloadBinding *binding, struct candidate *candidate,
                            ReloadError *error);

/*
 * Replaces the string that is meant for a `char *` field, or for a setter, by a copy from
 * malloc.
 */
ReloadStatus binding_own(const ReloadBinding *binding, ReloadValue *value, ReloadError *error);

/* What the field holds now. A string points into it. */
ReloadStatus binding_get(const ReloadBinding *binding, const void *object, ReloadValue *value,
                         ReloadError *error);

/* The elements of an array that are in use. */
ReloadStatus binding_count(const ReloadBinding *binding, const void *object, size_t *count,
                           ReloadError *error);

static inline ReloadValue binding_fallback(const ReloadBinding *binding)
{
    if (field_holds_text(&binding->field))
        return Reload_String(binding->fallback.text);
    return binding->field.type == RELOAD_FIELD_FLOAT ? Reload_Float(binding->fallback.real)
                                                     : Reload_Integer(binding->fallback.integer);
}

static inline char *binding_element(const ReloadBinding *binding, const void *object, size_t index)
{
    return field_address(&binding->field, object) + index * binding->field.size;
}

/* Binds one element of an array, with that element as the object. */
ReloadBinding binding_of_element(const ReloadBinding *array);

/* The table of each element of an array. For plain values it is made in `storage`. */
static inline ReloadTable binding_element_table(const ReloadBinding *array, ReloadBinding *storage)
{
    if (array->table)
        return *array->table;
    *storage = binding_of_element(array);
    return (ReloadTable){storage, 1};
}

/* False without a table, or without an object if the table has members. */
bool table_has_object(const ReloadTable *table, const void *object);

#endif
