#include "source/input.h"

#include "base/error.h"
#include "source/options.h"

#include <inttypes.h>
#include <string.h>

/* Exactly one of `file`, `bytes` and `reader` supplies the data. */
struct source {
    struct memory memory;
    atomic_size_t references;
    os_file file;
    struct os_stamp stamp;
    const uint8_t *bytes;
    struct image image; /* what `bytes` points to, if the source owns it */
    ReloadReader reader;
};

static uint8_t *block_of(const struct image *image)
{
    return image->bytes ? image->bytes - IMAGE_LEAD : nullptr;
}

bool image_reserve(struct image *image, struct memory *memory, size_t size)
{
    constexpr size_t margins = IMAGE_LEAD + INPUT_PADDING;
    size_t capacity = MINIMUM(size, SIZE_MAX - margins) + margins;
    uint8_t *block = memory_resize(memory, block_of(image), image->capacity, capacity);
    if (!block)
        return false;
    memory_will_fill(memory, block, capacity);
    image->bytes = block + IMAGE_LEAD;
    image->capacity = capacity;
    return true;
}

ReloadStatus image_grow(struct image *image, struct memory *memory, size_t limit,
                        ReloadError *error)
{
    enum { SMALLEST_STEP = 16 << 10 };
    if (image->size > limit)
        return error_set(error, RELOAD_ERROR_LIMIT,
                         "the input expands past the limit of %zu bytes in memory", limit);
    size_t step = MINIMUM(MAXIMUM(image->size, SMALLEST_STEP), limit - image->size) + 1;
    return image_reserve(image, memory, image->size + step) ? RELOAD_OK
                                                            : memory_failure(memory, error);
}

void image_free(struct image *image, struct memory *memory)
{
    memory_free(memory, block_of(image), image->capacity);
    *image = (struct image){};
}

static void close_supply(struct source *source)
{
    if (source->file != OS_NO_FILE)
        os_close(source->file);
    if (source->reader.close)
        source->reader.close(source->reader.context);
    image_free(&source->image, &source->memory);
}

static ReloadStatus share(struct input *input, struct source *source, uint64_t size,
                          ReloadError *error)
{
    struct source *shared = memory_allocate(&source->memory, sizeof *shared);
    if (!shared) {
        close_supply(source);
        return memory_failure(&source->memory, error);
    }
    memcpy(shared, source, sizeof *shared);
    atomic_init(&shared->references, 1);
    *input = (struct input){.source = shared, .size = size};
    return RELOAD_OK;
}

ReloadStatus input_from_image(struct input *input, struct image image, const ReloadOptions *options,
                              ReloadError *error)
{
    memset(image.bytes + image.size, 0, INPUT_PADDING);
    struct source source = {.file = OS_NO_FILE, .bytes = image.bytes, .image = image};
    source.memory = memory_for(options);
    source.memory.used = image.capacity;
    return share(input, &source, image.size, error);
}

ReloadStatus input_from_memory(struct input *input, const void *bytes, size_t size,
                               const ReloadOptions *options, ReloadError *error)
{
    if (!bytes && size)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the bytes to read are NULL");
    struct source source = {.file = OS_NO_FILE, .bytes = bytes};
    source.memory = memory_for(options);
    return share(input, &source, size, error);
}

ReloadStatus input_from_reader(struct input *input, const ReloadReader *reader,
                               const ReloadOptions *options, ReloadError *error)
{
    struct source source = {.file = OS_NO_FILE, .reader = reader ? *reader : (ReloadReader){}};
    source.memory = memory_for(options);
    if (source.reader.read)
        return share(input, &source, source.reader.size, error);
    close_supply(&source);
    return error_set(error, RELOAD_ERROR_ARGUMENT, "the reader has no read function");
}

static ReloadStatus drain(struct input *input, os_file stream, const ReloadOptions *options,
                          ReloadError *error)
{
    struct memory memory = memory_for(options);
    struct image image = {};
    ReloadStatus status = RELOAD_OK;
    while (status == RELOAD_OK && !image_room(&image)) {
        status = image_grow(&image, &memory, options->max_inflated, error);
        if (status == RELOAD_OK) {
            size_t got = 0;
            int code = os_read(stream, image.bytes + image.size, image_room(&image), &got);
            image.size += got;
            status = code ? error_from_system(error, code, "read") : RELOAD_OK;
        }
    }
    if (status == RELOAD_OK)
        return input_from_image(input, image, options, error);
    image_free(&image, &memory);
    return status;
}

ReloadStatus input_from_file(struct input *input, os_file file, const ReloadOptions *options,
                             ReloadError *error)
{
    struct source source = {.file = file};
    source.memory = memory_for(options);
    int code = os_file_stamp(file, &source.stamp);
    if (!code && source.stamp.kind == OS_REGULAR)
        return share(input, &source, source.stamp.size, error);

    ReloadStatus status;
    if (code)
        status = error_from_system(error, code, "open");
    else if (source.stamp.kind == OS_STREAM)
        status = drain(input, file, options, error);
    else
        status = error_set(error, RELOAD_ERROR_NOT_RELOAD,
                           "this is a folder, not a document: name a lump in it");
    os_close(file);
    return status;
}

struct input input_slice(const struct input *input, uint64_t offset, uint64_t size)
{
    atomic_fetch_add_explicit(&input->source->references, 1, memory_order_relaxed);
    return (struct input){.source = input->source, .offset = input->offset + offset, .size = size};
}

void input_close(struct input *input)
{
    struct source *source = input->source;
    input->source = nullptr;
    if (source && atomic_fetch_sub_explicit(&source->references, 1, memory_order_acq_rel) == 1) {
        close_supply(source);
        memory_free(&source->memory, source, sizeof *source);
    }
}

const struct os_stamp *input_stamp(const struct input *input)
{
    return input->source && input->source->file != OS_NO_FILE ? &input->source->stamp : nullptr;
}

bool input_owns_image(const struct input *input)
{
    const struct source *source = input->source;
    return source->image.bytes &&
           atomic_load_explicit(&source->references, memory_order_acquire) == 1;
}

/* The stamp is compared after the read: a write that the read could have seen has moved it. */
static ReloadStatus read_file(const struct source *source, uint64_t offset, void *buffer,
                              size_t size, ReloadError *error)
{
    size_t got = 0;
    struct os_stamp now;
    int code = os_read_at(source->file, offset, buffer, size, &got);
    if (!code)
        code = os_file_stamp(source->file, &now);
    if (code)
        return error_from_system(error, code, "read");
    if (got < size || !os_unchanged(&source->stamp, &now))
        return error_from_status(error, RELOAD_ERROR_FILE_CHANGED);
    return RELOAD_OK;
}

static ReloadStatus read_callback(const ReloadReader *reader, uint64_t offset, void *buffer,
                                  size_t size, ReloadError *error)
{
    ReloadStatus status = reader->read(reader->context, offset, buffer, size);
    if (status == RELOAD_OK)
        return status;
    /* Passed on as it is, this one would make a failed load look like "no children". */
    if (status == RELOAD_NOT_FOUND)
        status = RELOAD_ERROR_IO;
    return error_set(error, status, "the read callback failed: %s", Reload_StatusText(status));
}

ReloadStatus input_read(struct input *input, uint64_t offset, void *buffer, size_t size,
                        ReloadError *error)
{
    const struct source *source = input->source;
    if (!size)
        return RELOAD_OK;
    input->reads++;
    input->bytes_read += size;

    uint64_t position = input->offset + offset;
    if (source->bytes) {
        memcpy(buffer, source->bytes + position, size);
        return RELOAD_OK;
    }
    ReloadStatus status = source->file != OS_NO_FILE
                              ? read_file(source, position, buffer, size, error)
                              : read_callback(&source->reader, position, buffer, size, error);
    if (status != RELOAD_OK)
        error->offset = (int64_t)offset;
    return status;
}

ReloadStatus input_to_image(struct input *input, struct memory *memory, struct image *image,
                            ReloadError *error)
{
    if (input_owns_image(input) && input->size == input->source->image.size) {
        *image = input->source->image;
        input->source->image = (struct image){};
        memory->used += image->capacity;
        return RELOAD_OK;
    }
    *image = (struct image){.size = (size_t)MINIMUM(input->size, SIZE_MAX)};
    if (!image_reserve(image, memory, image->size))
        return memory_failure(memory, error);
    memset(image->bytes + image->size, 0, INPUT_PADDING);
    ReloadStatus status = input_read(input, 0, image->bytes, image->size, error);
    if (status != RELOAD_OK)
        image_free(image, memory);
    return status;
}
