#include "support/faults.h"

#include "support/require.h"

#include <string.h>

union block_header {
    size_t size;
    max_align_t alignment;
};

bool fault_strikes(struct fault *fault)
{
    fault->calls++;
    bool strikes = fault->calls == fault->at || (fault->sticky && fault->failures);
    fault->failures += strikes;
    return strikes;
}

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    struct test_heap *heap = context;
    union block_header *header = block ? (union block_header *)block - 1 : nullptr;
    REQUIRE(old_size == (header ? header->size : 0));
    if (new_size == 0) {
        heap->blocks -= block != nullptr;
        heap->size -= old_size;
        free(header);
        return nullptr;
    }
    if (fault_strikes(&heap->fault) || new_size > SIZE_MAX / 2)
        return nullptr;
    void *resized = realloc(header, sizeof *header + new_size);
    if (!resized)
        return nullptr;
    header = resized;
    header->size = new_size;
    heap->blocks += block == nullptr;
    heap->size += new_size - old_size;
    if (heap->size > heap->peak_size)
        heap->peak_size = heap->size;
    return header + 1;
}

ReloadAllocator test_allocator(struct test_heap *heap)
{
    return (ReloadAllocator){reallocate, heap};
}

static ReloadStatus read_input(void *context, uint64_t offset, void *buffer, size_t size)
{
    struct test_input *input = context;
    REQUIRE(input->closes == 0 && offset <= input->size && size <= input->size - offset);
    if (fault_strikes(&input->fault)) {
        memset(buffer, 0xA5, size); /* a failed read may leave anything behind */
        return RELOAD_ERROR_IO;
    }
    if (size)
        memcpy(buffer, (const char *)input->data + offset, size);
    input->bytes_read += size;
    return RELOAD_OK;
}

static void close_input(void *context)
{
    ((struct test_input *)context)->closes++;
}

ReloadReader test_reader(struct test_input *input)
{
    return (ReloadReader){read_input, close_input, input, input->size};
}
