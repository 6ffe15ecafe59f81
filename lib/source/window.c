#include "source/window.h"

#include <string.h>

void window_free(struct window *window)
{
    if (window->buffer.bytes)
        image_free(&window->buffer, window->memory);
}

/* Reading on doubles the read-ahead, and a jump resets it: a fixed size is slow on some shape. */
static size_t next_read_ahead(const struct window *window, uint64_t offset)
{
    bool reading_on = offset >= window->start && offset <= window->end + WINDOW_CHEAP_GAP;
    size_t wanted = MAXIMUM(reading_on ? 2 * window->read_ahead : 0, WINDOW_FIRST_READ);
    return MINIMUM(wanted, window->largest_read);
}

const uint8_t *window_move(struct window *window, uint64_t offset, size_t size, ReloadError *error)
{
    struct image *buffer = &window->buffer;
    uint64_t left = window->input->size - offset;
    window->read_ahead =
        MAXIMUM(next_read_ahead(window, offset), MINIMUM(size, window->largest_read));
    size_t length = (size_t)MINIMUM(MAXIMUM(size, window->read_ahead), left);

    window->start = window->end = window->peekable = 0;
    if (!buffer->bytes || length > image_room(buffer)) {
        image_free(buffer, window->memory);
        if (!image_reserve(buffer, window->memory, length)) {
            memory_failure(window->memory, error);
            return nullptr;
        }
    }
    if (input_read(window->input, offset, buffer->bytes, length, error) != RELOAD_OK)
        return nullptr;
    memset(buffer->bytes + length, 0, INPUT_PADDING);
    window->bytes = buffer->bytes;
    window->start = offset;
    window->end = offset + length + (length == left ? INPUT_PADDING : 0);
    window->peekable = MAXIMUM(window->end - offset + 1, WINDOW_PEEK) - WINDOW_PEEK;
    return window->bytes;
}

/* Past this size, a system call of its own costs less than copying the bytes twice. */
static bool is_worth_a_read(const struct window *window, size_t size)
{
    return size > window->largest_read / 8;
}

const uint8_t *window_move_past(struct window *window, uint64_t offset, size_t size, size_t passed,
                                ReloadError *error)
{
    size_t kept = passed <= window->read_ahead && !is_worth_a_read(window, passed) ? passed : 0;
    const uint8_t *bytes = window_move(window, offset - kept, kept + size, error);
    return bytes ? bytes + kept : nullptr;
}

ReloadStatus window_copy(struct window *window, uint64_t offset, void *buffer, size_t size,
                         ReloadError *error)
{
    if (!size)
        return RELOAD_OK;
    if (!window_holds(window, offset, size) && is_worth_a_read(window, size))
        return input_read(window->input, offset, buffer, size, error);
    const uint8_t *bytes = window_at(window, offset, size, error);
    if (!bytes)
        return error->status;
    memcpy(buffer, bytes, size);
    return RELOAD_OK;
}

ReloadStatus window_stream(struct window *window, uint64_t offset, uint64_t size,
                           const ReloadWriter *writer, ReloadError *error)
{
    ReloadStatus status = RELOAD_OK;
    while (size && status == RELOAD_OK) {
        if (!window_holds(window, offset, 1) &&
            !window_move(window, offset, (size_t)MINIMUM(size, window->largest_read), error))
            return error->status;
        size_t length = (size_t)MINIMUM(size, window->end - offset);
        status = writer->write(writer->context, window->bytes + (offset - window->start), length);
        offset += length;
        size -= length;
    }
    return status;
}

ReloadStatus input_stream(struct input *input, struct memory *memory, const ReloadWriter *writer,
                          ReloadError *error)
{
    struct window window = window_over_input(input, memory, RELOAD_DEFAULT_WINDOW_SIZE);
    ReloadStatus status = window_stream(&window, 0, input->size, writer, error);
    window_free(&window);
    return status;
}
