/* A view of the part of an input that is being decoded, with a read-ahead that adapts. */
#ifndef SOURCE_WINDOW_H
#define SOURCE_WINDOW_H

#include "base/compiler.h"
#include "source/input.h"

enum {
    WINDOW_FIRST_READ = 4 << 10,
    /* Reading through this many unwanted bytes costs about as much as another system call. */
    WINDOW_CHEAP_GAP = 24 << 10,
    WINDOW_PEEK = 40
};

struct window {
    const uint8_t *bytes;
    uint64_t start, end; /* at the input's end, `end` takes in the padding */
    uint64_t peekable;   /* how many offsets from `start` have WINDOW_PEEK bytes in view */
    struct input *input; /* NULL over an image, which never needs another read */
    struct memory *memory;
    struct image buffer;
    size_t read_ahead, largest_read;
};

static inline struct window window_over_input(struct input *input, struct memory *memory,
                                              size_t largest_read)
{
    return (struct window){.input = input, .memory = memory, .largest_read = largest_read};
}

static inline struct window window_over_image(const struct image *image)
{
    uint64_t end = (uint64_t)image->size + INPUT_PADDING;
    return (struct window){.bytes = image->bytes, .end = end, .peekable = end - WINDOW_PEEK + 1};
}

void window_free(struct window *window);

static inline bool window_holds(const struct window *window, uint64_t offset, uint64_t size)
{
    return offset >= window->start && offset + size <= window->end;
}

/* The bytes at `offset` if `size` of them are in view already, or NULL. */
static inline const uint8_t *window_view(const struct window *window, uint64_t offset,
                                         uint64_t size)
{
    return window_holds(window, offset, size) ? window->bytes + (offset - window->start) : nullptr;
}

COLD const uint8_t *window_move(struct window *window, uint64_t offset, size_t size,
                                ReloadError *error);

/*
 * The same, to just past `passed` bytes that may be wanted next, and stay in view if that
 * is cheap.
 */
COLD const uint8_t *window_move_past(struct window *window, uint64_t offset, size_t size,
                                     size_t passed, ReloadError *error);

/*
 * The `size` > 0 bytes at `offset`, until the window next moves, or NULL. They may reach into the
 * padding that follows the input.
 */
static ALWAYS_INLINE const uint8_t *window_at(struct window *window, uint64_t offset, size_t size,
                                              ReloadError *error)
{
    if (LIKELY(window_holds(window, offset, size)))
        return window->bytes + (offset - window->start);
    return window_move(window, offset, size, error);
}

/* The same for WINDOW_PEEK bytes, with one comparison. This runs once for every node. */
static ALWAYS_INLINE bool window_peek(struct window *window, uint64_t offset, const uint8_t **bytes,
                                      ReloadError *error)
{
    uint64_t distance = offset - window->start;
    if (LIKELY(distance < window->peekable)) {
        *bytes = window->bytes + distance;
        return true;
    }
    *bytes = window_move(window, offset, WINDOW_PEEK, error);
    return *bytes;
}

/* Says that `count` places spread over a range will be read next, and perhaps read again. */
static inline bool window_expect(struct window *window, uint64_t offset, uint32_t size,
                                 uint32_t count, ReloadError *error)
{
    enum { MANY = 64 };
    if (LIKELY(window_holds(window, offset, size)) || size / count > WINDOW_CHEAP_GAP ||
        (size > window->largest_read && count < MANY))
        return true;
    return window_move(window, offset, MINIMUM((size_t)size + WINDOW_PEEK, window->largest_read),
                       error);
}

/* Copies a range of any size out of the input. */
ReloadStatus window_copy(struct window *window, uint64_t offset, void *buffer, size_t size,
                         ReloadError *error);

/* Streams a range of any size. A failure of the writer is returned without a description. */
ReloadStatus window_stream(struct window *window, uint64_t offset, uint64_t size,
                           const ReloadWriter *writer, ReloadError *error);

/* The same for a whole input, through a window of its own. */
ReloadStatus input_stream(struct input *input, struct memory *memory, const ReloadWriter *writer,
                          ReloadError *error);

#endif
