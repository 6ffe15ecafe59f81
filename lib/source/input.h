/*
 * An input is a range of bytes in a source: an open file, a block of memory or callbacks. Inputs
 * share their source, so an archive and the documents loaded from it need one descriptor.
 *
 * Here and below, `options` has its defaults filled in and `error` is never NULL.
 */
#ifndef SOURCE_INPUT_H
#define SOURCE_INPUT_H

#include "base/memory.h"
#include "base/os.h"

#include <reload/io.h>

/* Zeros that follow an image or a window, so that a decoder may look before it checks. */
enum { INPUT_PADDING = 64 };

/*
 * Unused bytes ahead of an image. A large block from glibc starts 16 bytes into a page, where AMD's
 * Zen 3 takes six times as long over a read.
 */
enum { IMAGE_LEAD = 48 };

/* All zero is closed. */
struct input {
    struct source *source;
    uint64_t offset, size;
    uint64_t bytes_read, reads;
};

/* A whole input in memory, followed by INPUT_PADDING zeros. */
struct image {
    uint8_t *bytes;
    size_t size;
    size_t capacity; /* of the block, with its lead and padding */
};

/* These three own what they are given from then on, even if they fail. */

/* A pipe or device is read to its end, into memory. */
ReloadStatus input_from_file(struct input *input, os_file file, const ReloadOptions *options,
                             ReloadError *error);
ReloadStatus input_from_reader(struct input *input, const ReloadReader *reader,
                               const ReloadOptions *options, ReloadError *error);
/* The image comes from the allocator of `options`. */
ReloadStatus input_from_image(struct input *input, struct image image, const ReloadOptions *options,
                              ReloadError *error);

/* Borrows `bytes` until the input is closed. */
ReloadStatus input_from_memory(struct input *input, const void *bytes, size_t size,
                               const ReloadOptions *options, ReloadError *error);

/* A part of `input` that keeps the source open by itself. */
struct input input_slice(const struct input *input, uint64_t offset, uint64_t size);
void input_close(struct input *input);

/* The file's stamp from when it was opened, or NULL if the source is no file. */
const struct os_stamp *input_stamp(const struct input *input);

/* True if nothing else keeps the image that the input lies in, so that closing it frees that. */
bool input_owns_image(const struct input *input);

/* Reads a range inside the input. A file that has been written to is RELOAD_ERROR_FILE_CHANGED. */
ReloadStatus input_read(struct input *input, uint64_t offset, void *buffer, size_t size,
                        ReloadError *error);

/* Puts the whole input in memory that is charged to `memory`. Only close the input afterwards. */
ReloadStatus input_to_image(struct input *input, struct memory *memory, struct image *image,
                            ReloadError *error);

/* Makes room for `size` bytes and their padding. */
bool image_reserve(struct image *image, struct memory *memory, size_t size);

/* Makes room for more bytes, up to one past `limit`. With that one filled, it is an error. */
ReloadStatus image_grow(struct image *image, struct memory *memory, size_t limit,
                        ReloadError *error);

static inline size_t image_room(const struct image *image)
{
    return image->bytes ? image->capacity - IMAGE_LEAD - INPUT_PADDING - image->size : 0;
}

void image_free(struct image *image, struct memory *memory);

#endif
