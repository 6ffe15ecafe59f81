#include "source/gzip.h"

#include "base/bytes.h"
#include "base/error.h"
#include "source/window.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    DEFAULT_MEMORY_LEVEL = 8,
    SMALLEST_MEMBER = 20,
    BEST_RATIO = 1032, /* of deflate, so no honest trailer claims more */
    LARGEST_STEP = 1 << 30,
    OUTPUT_CHUNK = 16 << 10
};

uint32_t Reload_Crc32(uint32_t crc, const void *bytes, size_t size)
{
    return size ? (uint32_t)crc32_z(crc, bytes, size) : crc;
}

/* zlib does not say how large a block is when it frees it, and our allocators need to know. */
union block_header {
    size_t size;
    max_align_t alignment;
};

static void *allocate_for_zlib(void *memory, uInt count, uInt item_size)
{
    size_t size = sizeof(union block_header) + (size_t)count * item_size;
    union block_header *header = memory_allocate(memory, size);
    if (!header)
        return nullptr;
    header->size = size;
    return header + 1;
}

static void free_for_zlib(void *memory, void *block)
{
    union block_header *header = (union block_header *)block - 1;
    memory_free(memory, header, header->size);
}

static z_stream stream_in(struct memory *memory)
{
    return (z_stream){.zalloc = allocate_for_zlib, .zfree = free_for_zlib, .opaque = memory};
}

struct inflater {
    z_stream stream;
    struct window window;
    uint64_t offset; /* of the next byte that zlib has not taken */
    bool between_members;
};

/* The last member's trailer holds its size, which for most files is the whole size. */
static ReloadStatus reserve_likely_size(struct input *input, struct memory *memory, size_t limit,
                                        struct image *image, ReloadError *error)
{
    uint8_t trailer[4];
    if (input->size < SMALLEST_MEMBER)
        return RELOAD_OK;
    if (input_read(input, input->size - sizeof trailer, trailer, sizeof trailer, error) !=
        RELOAD_OK)
        return error->status;
    uint32_t size = load_32(trailer);
    /* A cut-off file ends in any number at all, so failing to get that much is no error yet. */
    if (size / BEST_RATIO <= input->size && size < limit)
        image_reserve(image, memory, (size_t)size + 1);
    return RELOAD_OK;
}

static ReloadStatus inflate_step(struct inflater *inflater, struct image *image, ReloadError *error)
{
    z_stream *stream = &inflater->stream;
    struct window *window = &inflater->window;
    stream->next_in = window_at(window, inflater->offset, 1, error);
    if (!stream->next_in)
        return error->status;
    /* Block devices and some archivers pad the last member with zeros. */
    if (inflater->between_members && !*stream->next_in) {
        inflater->offset++;
        return RELOAD_OK;
    }
    uInt available = (uInt)(MINIMUM(window->end, window->input->size) - inflater->offset);
    stream->avail_in = available;
    stream->next_out = image->bytes + image->size;
    stream->avail_out = (uInt)MINIMUM(image_room(image), LARGEST_STEP);

    int result = inflate(stream, Z_NO_FLUSH);
    inflater->offset += available - stream->avail_in;
    image->size = (size_t)(stream->next_out - image->bytes);
    inflater->between_members = result == Z_STREAM_END;
    if (result == Z_STREAM_END)
        result = inflateReset(stream);
    if (result == Z_OK)
        return RELOAD_OK;
    if (result == Z_MEM_ERROR)
        return memory_failure(window->memory, error);
    return error_at_byte(error, RELOAD_ERROR_CORRUPT, inflater->offset, "the gzip data is %s%s",
                         stream->msg ? "damaged: " : "cut short", stream->msg ? stream->msg : "");
}

ReloadStatus gzip_inflate(struct input *input, struct memory *memory, size_t limit, size_t enough,
                          struct image *image, ReloadError *error)
{
    struct inflater inflater = {
        .stream = stream_in(memory),
        .window = window_over_input(input, memory, RELOAD_DEFAULT_WINDOW_SIZE),
    };
    if (inflateInit2(&inflater.stream, GZIP_WINDOW_BITS) != Z_OK)
        return memory_failure(memory, error);

    ReloadStatus status =
        enough < limit ? RELOAD_OK : reserve_likely_size(input, memory, limit, image, error);
    while (status == RELOAD_OK && image->size < enough) {
        if (!image_room(image))
            status = image_grow(image, memory, limit, error);
        else if (inflater.between_members && inflater.offset == input->size)
            break;
        else
            status = inflate_step(&inflater, image, error);
    }
    inflateEnd(&inflater.stream);
    window_free(&inflater.window);
    return status;
}

struct deflater {
    z_stream stream;
    const ReloadWriter *writer;
    ReloadStatus status; /* of the writer; it sticks */
};

static ReloadStatus deflate_pending(struct deflater *deflater, int flush)
{
    uint8_t chunk[OUTPUT_CHUNK];
    size_t size = sizeof chunk;
    while (deflater->status == RELOAD_OK && size == sizeof chunk) {
        deflater->stream.next_out = chunk;
        deflater->stream.avail_out = sizeof chunk;
        deflate(&deflater->stream, flush);
        size = sizeof chunk - deflater->stream.avail_out;
        deflater->status = deflater->writer->write(deflater->writer->context, chunk, size);
    }
    deflater->stream.next_out = nullptr;
    return deflater->status;
}

static ReloadStatus write_deflated(void *context, const void *bytes, size_t size)
{
    struct deflater *deflater = context;
    for (size_t done = 0; done < size; done += LARGEST_STEP) {
        deflater->stream.next_in = (const Bytef *)bytes + done;
        deflater->stream.avail_in = (uInt)MINIMUM(size - done, LARGEST_STEP);
        deflate_pending(deflater, Z_NO_FLUSH);
    }
    return deflater->status;
}

ReloadStatus gzip_produce(ReloadProducer produce, void *context, const ReloadWriter *writer,
                          struct memory *memory, ReloadError *error)
{
    struct deflater deflater = {.stream = stream_in(memory), .writer = writer};
    if (deflateInit2(&deflater.stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                     DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return memory_failure(memory, error);
    ReloadStatus status = produce(context, &(ReloadWriter){write_deflated, &deflater}, error);
    if (status == RELOAD_OK)
        status = deflate_pending(&deflater, Z_FINISH);
    deflateEnd(&deflater.stream);
    return status;
}
