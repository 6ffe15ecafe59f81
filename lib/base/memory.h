/* An allocator with an account of what it has given out, held against a budget. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <reload/base.h>

#include <stdatomic.h>
#include <stdckdint.h>

/* All zero is the C heap without a budget. Several threads may use one at once. */
struct memory {
    ReloadAllocator allocator;
    size_t budget;
    atomic_size_t used;
    atomic_bool over_budget; /* why the latest failure came about */
};

/* The size of an array or, if that overflows, one that no allocation can have. */
static inline size_t memory_for_items(uint64_t count, size_t item_size)
{
    size_t size;
    return ckd_mul(&size, count, item_size) ? SIZE_MAX : size;
}

/* These return NULL on failure. A size is never 0, except the old size of a NULL block. */
void *memory_allocate(struct memory *memory, size_t size);
void *memory_allocate_zeroed(struct memory *memory, size_t size);
void *memory_resize(struct memory *memory, void *block, size_t old_size, size_t new_size);

/* Takes a NULL block too. */
void memory_free(struct memory *memory, void *block, size_t size);

/* Free the copy with memory_free_string. */
char *memory_copy_string(struct memory *memory, const char *string);
void memory_free_string(struct memory *memory, char *string);

/*
 * Grows an array geometrically to hold at least `needed` items, and returns it. On failure it
 * returns NULL and leaves the array and `capacity` alone.
 */
void *memory_grow(struct memory *memory, void *items, size_t *capacity, size_t needed,
                  size_t item_size);

/* Says that a large block is about to be filled from end to end. */
void memory_will_fill(const struct memory *memory, void *block, size_t size);

void memory_describe_failure(const struct memory *memory, ReloadStatus status, ReloadError *error);

/* Describes the latest failure, and returns its status. */
static inline ReloadStatus memory_failure(const struct memory *memory, ReloadError *error)
{
    ReloadStatus status = memory->over_budget ? RELOAD_ERROR_LIMIT : RELOAD_ERROR_NO_MEMORY;
    memory_describe_failure(memory, status, error);
    return status;
}

#endif
