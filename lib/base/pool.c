#include "base/pool.h"

enum { FIRST_CHUNK = 2 << 10, LARGEST_CHUNK = 64 << 10 };

struct pool_block {
    struct pool_block *older, *newer;
    size_t capacity;
};

static char *block_bytes(struct pool_block *block)
{
    return (char *)(block + 1);
}

static struct pool_block *block_of(char *large_string)
{
    return (struct pool_block *)(void *)(large_string - sizeof(uint32_t)) - 1;
}

static char *add_block(struct pool *pool, size_t capacity)
{
    struct pool_block *block = memory_allocate(pool->memory, sizeof *block + capacity);
    if (!block)
        return nullptr;
    *block = (struct pool_block){.older = pool->top.newest, .capacity = capacity};
    if (block->older)
        block->older->newer = block;
    pool->top.newest = block;
    return block_bytes(block);
}

static void remove_block(struct pool *pool, struct pool_block *block)
{
    if (block->older)
        block->older->newer = block->newer;
    if (block == pool->top.newest)
        pool->top.newest = block->older;
    else
        block->newer->older = block->older;
    memory_free(pool->memory, block, sizeof *block + block->capacity);
}

static char *take_large(struct pool *pool, uint32_t size, size_t spare)
{
    char *cell = add_block(pool, (size_t)size + POOL_OVERHEAD + spare);
    return cell ? pool_frame(cell, size) : nullptr;
}

char *pool_take_from_new_block(struct pool *pool, uint32_t size)
{
    if (size > POOL_SMALL_STRING)
        return take_large(pool, size, 0);
    size_t chunk_size = MINIMUM(MAXIMUM(pool->chunk_size * 2, FIRST_CHUNK), LARGEST_CHUNK);
    char *chunk = add_block(pool, chunk_size);
    if (!chunk)
        return nullptr;
    pool->chunk_size = chunk_size;
    pool->top.next = chunk + pool_cell_size(size);
    pool->top.room = chunk_size - pool_cell_size(size);
    return pool_frame(chunk, size);
}

void pool_roll_back(struct pool *pool, struct pool_mark mark)
{
    while (pool->top.newest != mark.newest)
        remove_block(pool, pool->top.newest);
    pool->top = mark;
}

static char **free_cells_for(struct pool *pool, uint32_t size)
{
    return &pool->free_cells[pool_cell_size(size) / POOL_GRAIN];
}

char *pool_allocate(struct pool *pool, uint32_t size)
{
    char *cell = size <= POOL_SMALL_STRING ? *free_cells_for(pool, size) : nullptr;
    if (!cell)
        return pool_take(pool, size);
    memcpy(free_cells_for(pool, size), cell, sizeof(char *));
    return pool_frame(cell, size);
}

char *pool_copy(struct pool *pool, const void *bytes, uint32_t size)
{
    char *string = pool_allocate(pool, size);
    return string && size ? memcpy(string, bytes, size) : string;
}

static bool fits_in_place(char *string, uint32_t size)
{
    uint32_t old_size = pool_string_size(string);
    if (old_size <= POOL_SMALL_STRING)
        return size <= POOL_SMALL_STRING && pool_cell_size(size) == pool_cell_size(old_size);
    size_t capacity = block_of(string)->capacity - POOL_OVERHEAD;
    return size > POOL_SMALL_STRING && size <= capacity && size >= capacity / 2;
}

char *pool_resize(struct pool *pool, char *string, uint32_t size)
{
    if (fits_in_place(string, size))
        return pool_frame(string - sizeof size, size);
    uint32_t kept = MINIMUM(size, pool_string_size(string));
    char *resized =
        size > POOL_SMALL_STRING ? take_large(pool, size, kept / 4) : pool_allocate(pool, size);
    if (resized) {
        memcpy(resized, string, kept);
        pool_release(pool, string);
    }
    return resized;
}

void pool_release(struct pool *pool, char *string)
{
    uint32_t size = pool_string_size(string);
    if (size > POOL_SMALL_STRING) {
        remove_block(pool, block_of(string));
        return;
    }
    char *cell = string - sizeof size;
    memcpy(cell, free_cells_for(pool, size), sizeof(char *));
    *free_cells_for(pool, size) = cell;
}

void pool_free(struct pool *pool)
{
    pool_roll_back(pool, (struct pool_mark){});
}
