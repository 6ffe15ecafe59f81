/* Variable-length integers. Every one in a document is a count, a length or an index. */
#ifndef FORMAT_VLI_H
#define FORMAT_VLI_H

#include "base/compiler.h"

#include <stdint.h>

enum { VLI_ONE_BYTE = 0x40, VLI_MAX_SIZE = 10, VLI_MAX_WRITTEN = 5 };

/* What a bad VLI decodes to: too large for any bound, so that one comparison refuses them all. */
constexpr uint32_t VLI_TOO_LARGE = (uint32_t)INT32_MAX + 1;
constexpr uint32_t VLI_NEGATIVE = VLI_TOO_LARGE + 1;
constexpr uint32_t VLI_TOO_LONG = VLI_TOO_LARGE + 2;

struct vli {
    uint32_t value;
    uint32_t size;
};

COLD struct vli vli_decode_long(const uint8_t *bytes);

/* Looks at up to VLI_MAX_SIZE bytes. The caller checks that the size lies within its bounds. */
static ALWAYS_INLINE struct vli vli_decode(const uint8_t *bytes)
{
    if (LIKELY(bytes[0] < VLI_ONE_BYTE))
        return (struct vli){bytes[0], 1};
    if (LIKELY((bytes[0] & 0xC0) == 0x80 && bytes[1] < 0x80))
        return (struct vli){(bytes[0] & 0x3FU) | (uint32_t)bytes[1] << 6, 2};
    return vli_decode_long(bytes);
}

/* "is negative" or the like for a bad VLI, or NULL for one that is only too large for its place. */
const char *vli_fault(uint32_t value);

/* Writes the shortest form and returns its end. */
static ALWAYS_INLINE uint8_t *vli_encode(uint8_t *bytes, uint32_t value)
{
    if (UNLIKELY(value >= VLI_ONE_BYTE)) {
        *bytes++ = (uint8_t)(0x80 | (value & 0x3F));
        for (value >>= 6; value >= 0x80; value >>= 7)
            *bytes++ = (uint8_t)(0x80 | value);
    }
    *bytes++ = (uint8_t)value;
    return bytes;
}

#endif
