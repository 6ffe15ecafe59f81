/* gzip in both directions. In a build without zlib, using it is RELOAD_ERROR_UNSUPPORTED. */
#ifndef SOURCE_GZIP_H
#define SOURCE_GZIP_H

#include "source/input.h"

static inline bool has_gzip_magic(const uint8_t *bytes, uint64_t size)
{
    return size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

/*
 * Inflates all members of `input` into `image`, which is the caller's to free in any case. It stops
 * early, with success, once it has `enough` bytes.
 */
ReloadStatus gzip_inflate(struct input *input, struct memory *memory, size_t limit, size_t enough,
                          struct image *image, ReloadError *error);

/* Compresses what `produce` writes, into `writer`. */
ReloadStatus gzip_produce(ReloadProducer produce, void *context, const ReloadWriter *writer,
                          struct memory *memory, ReloadError *error);

#endif
