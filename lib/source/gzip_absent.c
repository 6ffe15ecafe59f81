/* Stands in for gzip.c in a build without zlib. */
#include "source/gzip.h"

#include "base/error.h"

uint32_t Reload_Crc32(uint32_t crc, const void *bytes, size_t size)
{
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const uint8_t *)bytes)[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
    }
    return ~crc;
}

static ReloadStatus refuse(ReloadError *error)
{
    return error_set(error, RELOAD_ERROR_UNSUPPORTED,
                     "gzip needs zlib, and this libreload was built without it");
}

ReloadStatus gzip_inflate(struct input *, struct memory *, size_t, size_t, struct image *,
                          ReloadError *error)
{
    return refuse(error);
}

ReloadStatus gzip_produce(ReloadProducer, void *, const ReloadWriter *, struct memory *,
                          ReloadError *error)
{
    return refuse(error);
}
