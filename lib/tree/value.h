/* A record's value in its public form. */
#ifndef TREE_VALUE_H
#define TREE_VALUE_H

#include "tree/document.h"

/*
 * A deferred string has its size, and a NULL pointer. The value is filled in where it will be used:
 * copying a struct that has just been written, member by member, stalls the processor.
 */
static inline void get_value(const struct document *document, const ReloadRecord *record,
                             ReloadValue *value)
{
    value->type = type_of(record);
    value->size = 0;
    value->integer = record->value.integer;
    if (value->type == RELOAD_STRING) {
        bool deferred = record->flags & RELOAD_RECORD_DEFERRED;
        value->size = reload_string_size(record);
        value->string = deferred ? nullptr : reload_string(document->slot, record);
    }
}

static inline ReloadValue value_of(const struct document *document, const ReloadRecord *record)
{
    ReloadValue value;
    get_value(document, record, &value);
    return value;
}

#endif
