/*
 * A document's strings. Each is preceded by its size as a uint32_t, is followed by a NUL and never
 * moves. Small ones are cut from chunks and reused by size class; large ones have a block each.
 */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

enum {
    POOL_SMALL_STRING = 1024,
    POOL_GRAIN = 16,
    POOL_OVERHEAD = sizeof(uint32_t) + 1,
    POOL_CLASSES = (POOL_SMALL_STRING + POOL_SMALL_STRING / 4) / POOL_GRAIN + 1
};

/* How far a pool has been filled. */
struct pool_mark {
    struct pool_block *newest;
    char *next;
    size_t room;
};

/* Start with `{.memory = memory}`. */
struct pool {
    struct memory *memory;
    struct pool_mark top;
    size_t chunk_size;
    char *free_cells[POOL_CLASSES];
};

/* Four sizes to each doubling, so that a string that grows leaves few outgrown cells behind. */
static inline size_t pool_cell_size(uint32_t size)
{
    uint32_t last_byte = size + POOL_OVERHEAD - 1;
    uint32_t within_grain = UINT32_MAX >> __builtin_clz(last_byte) >> 3;
    return (size_t)(last_byte | within_grain | (POOL_GRAIN - 1)) + 1;
}

static inline uint32_t pool_string_size(const char *string)
{
    uint32_t size;
    memcpy(&size, string - sizeof size, sizeof size);
    return size;
}

static inline char *pool_frame(char *cell, uint32_t size)
{
    memcpy(cell, &size, sizeof size);
    cell[sizeof size + size] = '\0';
    return cell + sizeof size;
}

char *pool_take_from_new_block(struct pool *pool, uint32_t size);

/* Room for a string, or NULL. It reuses nothing, so pool_roll_back can undo it. */
static inline char *pool_take(struct pool *pool, uint32_t size)
{
    size_t cell_size = pool_cell_size(size);
    if (UNLIKELY(size > POOL_SMALL_STRING || cell_size > pool->top.room))
        return pool_take_from_new_block(pool, size);
    char *cell = pool->top.next;
    pool->top.next += cell_size;
    pool->top.room -= cell_size;
    return pool_frame(cell, size);
}

/* Undoes every pool_take since `pool->top` was `mark`. Nothing else may have happened since. */
void pool_roll_back(struct pool *pool, struct pool_mark mark);

/* Room for a string, reusing released ones, or NULL. */
char *pool_allocate(struct pool *pool, uint32_t size);
char *pool_copy(struct pool *pool, const void *bytes, uint32_t size);

/* Keeps the leading bytes, in amortised constant time. NULL leaves `string` as it was. */
char *pool_resize(struct pool *pool, char *string, uint32_t size);

void pool_release(struct pool *pool, char *string);
void pool_free(struct pool *pool);

#endif
