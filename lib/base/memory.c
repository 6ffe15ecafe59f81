#include "base/memory.h"

#include "base/error.h"
#include "base/os.h"

#include <stdlib.h>
#include <string.h>

void *memory_resize(struct memory *memory, void *block, size_t old_size, size_t new_size)
{
    size_t change = new_size - old_size; /* wraps round when shrinking, and adds up all the same */
    size_t others =
        atomic_fetch_add_explicit(&memory->used, change, memory_order_relaxed) - old_size;
    bool over_budget = memory->budget && new_size > old_size &&
                       (others > memory->budget || new_size > memory->budget - others);

    void *resized = nullptr;
    if (!over_budget && new_size && new_size <= PTRDIFF_MAX) {
        const ReloadAllocator *allocator = &memory->allocator;
        resized = allocator->reallocate
                      ? allocator->reallocate(allocator->context, block, old_size, new_size)
                      : realloc(block, new_size);
    }
    if (!resized) {
        atomic_fetch_sub_explicit(&memory->used, change, memory_order_relaxed);
        atomic_store_explicit(&memory->over_budget, over_budget, memory_order_relaxed);
    }
    return resized;
}

void *memory_allocate(struct memory *memory, size_t size)
{
    return memory_resize(memory, nullptr, 0, size);
}

void *memory_allocate_zeroed(struct memory *memory, size_t size)
{
    void *block = memory_allocate(memory, size);
    if (!block)
        return nullptr;
    memory_will_fill(memory, block, size);
    return memset(block, 0, size);
}

void memory_free(struct memory *memory, void *block, size_t size)
{
    if (!block)
        return;
    /* The account may live in the block itself, so settle it first. */
    ReloadAllocator allocator = memory->allocator;
    atomic_fetch_sub_explicit(&memory->used, size, memory_order_relaxed);
    if (allocator.reallocate)
        allocator.reallocate(allocator.context, block, size, 0);
    else
        free(block);
}

char *memory_copy_string(struct memory *memory, const char *string)
{
    size_t size = strlen(string) + 1;
    char *copy = memory_allocate(memory, size);
    return copy ? memcpy(copy, string, size) : nullptr;
}

void memory_free_string(struct memory *memory, char *string)
{
    if (string)
        memory_free(memory, string, strlen(string) + 1);
}

void *memory_grow(struct memory *memory, void *items, size_t *capacity, size_t needed,
                  size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t wanted = MAXIMUM(needed, MAXIMUM(*capacity * 2, 16));
    size_t size = memory_for_items(wanted, item_size);
    void *grown = memory_resize(memory, items, *capacity * item_size, size);
    if (grown)
        *capacity = wanted;
    return grown;
}

void memory_will_fill(const struct memory *memory, void *block, size_t size)
{
    if (!memory->allocator.reallocate)
        os_prefer_huge_pages(block, size);
}

void memory_describe_failure(const struct memory *memory, ReloadStatus status, ReloadError *error)
{
    if (status == RELOAD_ERROR_LIMIT)
        error_set(error, status, "this needs more than the memory budget of %zu bytes",
                  memory->budget);
    else
        error_from_status(error, status);
}
