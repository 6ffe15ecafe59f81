#include "format/vli.h"

#include <stddef.h>

struct vli vli_decode_long(const uint8_t *bytes)
{
    uint64_t value = bytes[0] & 0x3FU;
    uint32_t size = 1;
    for (; bytes[size - 1] & 0x80; size++) {
        if (size == VLI_MAX_SIZE)
            return (struct vli){VLI_TOO_LONG, size};
        /* Beyond bit 31 only "not zero" matters, so those groups share one place. */
        value |= (uint64_t)(bytes[size] & 0x7F) << MINIMUM(7 * size - 1, 32);
    }
    bool negative = bytes[0] & 0x40;
    return (struct vli){negative ? VLI_NEGATIVE : (uint32_t)MINIMUM(value, VLI_TOO_LARGE), size};
}

const char *vli_fault(uint32_t value)
{
    switch (value) {
    case VLI_TOO_LARGE:
        return "is larger than any document could need";
    case VLI_NEGATIVE:
        return "is negative";
    case VLI_TOO_LONG:
        return "is a variable-length integer of more than 10 bytes";
    default:
        return nullptr;
    }
}
