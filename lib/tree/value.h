/* A record's value in its public form. */
#ifndef TREE_VALUE_H
#define TREE_VALUE_H

#include "tree/document.h"

/* A deferred string has its size, and a NULL pointer. */
static inline ReloadValue value_of(const struct document *document, const ReloadRecord *record)
{
    ReloadValue value = {.type = type_of(record), .integer = record->value.integer};
    if (value.type == RELOAD_STRING) {
        bool deferred = record->flags & RELOAD_RECORD_DEFERRED;
        value.size = reload_string_size(record);
        value.string = deferred ? NULL : reload_string(document->slot, record);
    }
    return value;
}

#endif
