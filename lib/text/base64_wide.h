/*
 * Base64 with AVX2, 8 groups at a time. Each call does as many leading groups as suit it, which is
 * none on other processors, and returns that number.
 */
#ifndef TEXT_BASE64_WIDE_H
#define TEXT_BASE64_WIDE_H

#include <stddef.h>
#include <stdint.h>

size_t base64_encode_wide(const uint8_t *bytes, size_t size, char *text);

/* Stops before anything that is not a digit. `bytes` may be `text`, or lie before it. */
size_t base64_decode_wide(const uint8_t *text, size_t size, uint8_t *bytes);

#endif
