/* Little-endian numbers at any alignment, on any machine. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define LITTLE_ENDIAN_32(number) __builtin_bswap32(number)
#define LITTLE_ENDIAN_64(number) __builtin_bswap64(number)
#else
#define LITTLE_ENDIAN_32(number) (number)
#define LITTLE_ENDIAN_64(number) (number)
#endif

static inline uint32_t load_32(const void *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return LITTLE_ENDIAN_32(number);
}

static inline uint64_t load_64(const void *bytes)
{
    uint64_t number;
    memcpy(&number, bytes, sizeof number);
    return LITTLE_ENDIAN_64(number);
}

static inline void store_32(void *bytes, uint32_t number)
{
    number = LITTLE_ENDIAN_32(number);
    memcpy(bytes, &number, sizeof number);
}

static inline void store_64(void *bytes, uint64_t number)
{
    number = LITTLE_ENDIAN_64(number);
    memcpy(bytes, &number, sizeof number);
}

#endif
