/* An allocator and a reader that keep count, and fail a chosen call. For one thread at a time. */
#ifndef SUPPORT_FAULTS_H
#define SUPPORT_FAULTS_H

#include <reload/io.h>

/* All zero never fails. */
struct fault {
    size_t at;   /* the call to fail, counted from 1 */
    bool sticky; /* fail every later call too */
    size_t calls, failures;
};

/* Counts a call, and tells whether it is to fail. */
bool fault_strikes(struct fault *fault);

/* With everything freed, `blocks` and `size` are 0. A wrong `old_size` aborts. */
struct test_heap {
    struct fault fault;
    size_t blocks, size, peak_size;
};

ReloadAllocator test_allocator(struct test_heap *heap);

/* A read that is out of bounds, or follows the close, aborts. A failed one is RELOAD_ERROR_IO. */
struct test_input {
    const void *data;
    size_t size;
    struct fault fault;
    size_t bytes_read, closes;
};

ReloadReader test_reader(struct test_input *input);

#endif
