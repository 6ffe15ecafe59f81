#include "text/base64_wide.h"

/* On Windows, gcc does not align the stack for these vectors. */
#if defined(__x86_64__) && !defined(_WIN32)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { GROUPS = 8 };

/* All ones in each byte that is greater than `limit`. */
static AVX2 __m256i above(__m256i bytes, char limit)
{
    return _mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(limit));
}

static AVX2 __m256i within(__m256i bytes, char first, char last)
{
    return _mm256_andnot_si256(above(bytes, last), above(bytes, (char)(first - 1)));
}

static AVX2 __m256i add_where(__m256i bytes, __m256i mask, char amount)
{
    return _mm256_add_epi8(bytes, _mm256_and_si256(mask, _mm256_set1_epi8(amount)));
}

/* The 24 bits in each 32 become four values of 6, the highest in the first byte. */
static AVX2 __m256i split_groups(__m256i groups)
{
    __m256i first = _mm256_srli_epi32(groups, 18);
    __m256i second = _mm256_srli_epi32(groups, 4) & _mm256_set1_epi32(0x3F00);
    __m256i third = _mm256_slli_epi32(groups, 10) & _mm256_set1_epi32(0x3F0000);
    __m256i fourth = _mm256_slli_epi32(groups, 24) & _mm256_set1_epi32(0x3F000000);
    return first | second | third | fourth;
}

static AVX2 size_t encode(const uint8_t *bytes, size_t size, char *text)
{
    const __m256i spread = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, -1, 5, 4, 3, -1, 8, 7, 6, -1, 11, 10, 9, -1));
    size_t count = 0;
    /* Each half loads 16 bytes to use 12. */
    for (; size - 3 * count >= 12 + 16; count += GROUPS) {
        const uint8_t *next = bytes + 3 * count;
        __m256i halves = _mm256_loadu2_m128i((const void *)(next + 12), (const void *)next);
        __m256i values = split_groups(_mm256_shuffle_epi8(halves, spread));
        __m256i digits = _mm256_add_epi8(values, _mm256_set1_epi8('A'));
        digits = add_where(digits, above(values, 25), 'a' - 'Z' - 1);
        digits = add_where(digits, above(values, 51), '0' - 'z' - 1);
        digits = add_where(digits, above(values, 61), '+' - '9' - 1);
        digits = add_where(digits, above(values, 62), '/' - '+' - 1);
        _mm256_storeu_si256((void *)(text + 4 * count), digits);
    }
    return count;
}

static AVX2 size_t decode(const uint8_t *text, size_t size, uint8_t *bytes)
{
    const __m256i squeeze = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
    size_t count = 0;
    for (; size / 4 - count >= GROUPS; count += GROUPS) {
        __m256i digits = _mm256_loadu_si256((const void *)(text + 4 * count));
        __m256i letters = within(digits | _mm256_set1_epi8(0x20), 'a', 'z');
        __m256i plus = _mm256_cmpeq_epi8(digits, _mm256_set1_epi8('+'));
        if (_mm256_movemask_epi8(letters | plus | within(digits, '/', '9')) != -1)
            break;
        __m256i values = _mm256_add_epi8(digits, _mm256_set1_epi8(62 - '+'));
        values = add_where(values, above(digits, '+'), (63 - '/') - (62 - '+'));
        values = add_where(values, above(digits, '/'), (52 - '0') - (63 - '/'));
        values = add_where(values, letters, (0 - 'A') - (52 - '0'));
        values = add_where(values, above(digits, 'Z'), (26 - 'a') - (0 - 'A'));

        /* Neighbours are joined by multiplying and adding: 6 bits to 12, and 12 to 24. */
        __m256i pairs = _mm256_maddubs_epi16(values, _mm256_set1_epi16(1 << 8 | 1 << 6));
        __m256i groups = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 1 << 12));
        __m256i packed = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(groups, squeeze),
                                                     _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7));
        _mm_storeu_si128((void *)(bytes + 3 * count), _mm256_castsi256_si128(packed));
        _mm_storel_epi64((void *)(bytes + 3 * count + 16), _mm256_extracti128_si256(packed, 1));
    }
    return count;
}

size_t base64_encode_wide(const uint8_t *bytes, size_t size, char *text)
{
    return __builtin_cpu_supports("avx2") ? encode(bytes, size, text) : 0;
}

size_t base64_decode_wide(const uint8_t *text, size_t size, uint8_t *bytes)
{
    return __builtin_cpu_supports("avx2") ? decode(text, size, bytes) : 0;
}

#else

size_t base64_encode_wide(const uint8_t *, size_t, char *)
{
    return 0;
}

size_t base64_decode_wide(const uint8_t *, size_t, uint8_t *)
{
    return 0;
}

#endif
