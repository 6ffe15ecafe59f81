/*
 * Base64 as in RFC 4648. Most of a game's bytes are pictures, so most of a dump goes
 * through here.
 */
#include <reload/encoding.h>

#include "text/base64_wide.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { SPACE = 0x40, PADDING = 0x41, INVALID = 0x42 };

#define VALUE(c)                                                                                   \
    (uint8_t)((c) >= 'A' && (c) <= 'Z'                                  ? (c) - 'A'                \
              : (c) >= 'a' && (c) <= 'z'                                ? (c) - 'a' + 26           \
              : (c) >= '0' && (c) <= '9'                                ? (c) - '0' + 52           \
              : (c) == '+'                                              ? 62                       \
              : (c) == '/'                                              ? 63                       \
              : (c) == '='                                              ? PADDING                  \
              : (c) == ' ' || (c) == '\t' || (c) == '\n' || (c) == '\r' ? SPACE                    \
                                                                        : INVALID)
#define VALUES_4(c) VALUE(c), VALUE((c) + 1), VALUE((c) + 2), VALUE((c) + 3)
#define VALUES_16(c) VALUES_4(c), VALUES_4((c) + 4), VALUES_4((c) + 8), VALUES_4((c) + 12)
#define VALUES_64(c) VALUES_16(c), VALUES_16((c) + 16), VALUES_16((c) + 32), VALUES_16((c) + 48)

static const uint8_t values[256] = {VALUES_64(0), VALUES_64(64), VALUES_64(128), VALUES_64(192)};

static void encode_group(uint32_t group, char *text)
{
    text[0] = digits[group >> 18];
    text[1] = digits[group >> 12 & 63];
    text[2] = digits[group >> 6 & 63];
    text[3] = digits[group & 63];
}

size_t Reload_EncodeBase64(const void *bytes, size_t size, char *text)
{
    const uint8_t *in = bytes;
    size_t done = 3 * base64_encode_wide(in, size, text);
    size_t length = done / 3 * 4;
    for (; size - done >= 3; done += 3, length += 4)
        encode_group((uint32_t)(in[done] << 16 | in[done + 1] << 8 | in[done + 2]), text + length);
    if (done == size)
        return length;
    bool has_second = size - done == 2;
    encode_group((uint32_t)(in[done] << 16 | (has_second ? in[done + 1] << 8 : 0)), text + length);
    if (!has_second)
        text[length + 2] = '=';
    text[length + 3] = '=';
    return length + 4;
}

static void store_group(uint32_t group, size_t size, uint8_t *bytes)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(group >> (16 - 8 * i));
}

/* Decodes groups up to the first that has anything but digits, and returns how many. */
static size_t decode_plain_groups(const uint8_t *text, size_t size, uint8_t *bytes)
{
    size_t count = base64_decode_wide(text, size, bytes);
    for (text += 4 * count, bytes += 3 * count; count < size / 4; count++, text += 4, bytes += 3) {
        uint32_t a = values[text[0]], b = values[text[1]], c = values[text[2]], d = values[text[3]];
        if ((a | b | c | d) >= SPACE)
            break;
        store_group(a << 18 | b << 12 | c << 6 | d, 3, bytes);
    }
    return count;
}

ReloadStatus Reload_DecodeBase64(const char *text, size_t size, void *bytes, size_t *decoded)
{
    const uint8_t *in = (const uint8_t *)text;
    uint8_t *out = bytes;
    size_t written = 0, filled = 0, padding = 0;
    uint32_t group = 0;
    for (size_t i = 0; i < size;) {
        if (!filled && !padding && size - i >= 4) {
            size_t count = decode_plain_groups(in + i, size - i, out + written);
            i += 4 * count;
            written += 3 * count;
            if (i == size)
                break;
        }
        uint32_t value = values[in[i++]];
        if (value == SPACE)
            continue;
        if (value == PADDING ? filled < 2 : value == INVALID || padding)
            return RELOAD_ERROR_SYNTAX;
        padding += value == PADDING;
        group = group << 6 | (value == PADDING ? 0 : value);
        if (++filled == 4) {
            store_group(group, 3 - padding, out + written);
            written += 3 - padding;
            filled = 0;
        }
    }
    if (filled)
        return RELOAD_ERROR_SYNTAX;
    *decoded = written;
    return RELOAD_OK;
}
