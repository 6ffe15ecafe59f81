/* A buffer as an array of records, to be used again and again. */
#ifndef QUERY_ARRAY_H
#define QUERY_ARRAY_H

#include "base/buffer.h"

/* Room for `count` records in an empty buffer, or NULL. */
static inline void *reserve_array(struct buffer *buffer, size_t count, size_t record_size)
{
    return buffer_reserve(buffer, memory_for_items(count, record_size));
}

/* Takes the latest record off a stack that `buffer_append` filled, or returns false. */
static inline bool pop_record(struct buffer *stack, void *record, size_t record_size)
{
    if (!stack->size)
        return false;
    stack->size -= record_size;
    memcpy(record, stack->bytes + stack->size, record_size);
    return true;
}

#endif
