#include "base/charset.h"

#include "base/bytes.h"
#include "base/error.h"

#include <inttypes.h>

/* The number of leading bytes below 0x80. */
static size_t ascii_prefix(const char *bytes, size_t size)
{
    size_t i = 0;
    while (size - i >= 8 && !(load_64(bytes + i) & UINT64_C(0x8080808080808080)))
        i += 8;
    while (i < size && (uint8_t)bytes[i] < 0x80)
        i++;
    return i;
}

enum charset charset_of(const char *bytes, size_t size)
{
    size_t i = ascii_prefix(bytes, size);
    if (i == size)
        return CHARSET_ASCII;
    while (i < size) {
        uint32_t code_point;
        size_t used = utf8_decode(bytes + i, size - i, &code_point);
        if (!used)
            return CHARSET_LATIN1;
        i += used;
        i += ascii_prefix(bytes + i, size - i);
    }
    return CHARSET_UTF8;
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (uint8_t)bytes[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;

    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || length > size)
        return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)bytes[i] & 0x3FU);
    }
    if (value < lowest[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return length;
}

size_t utf8_encode(uint32_t code_point, char bytes[UTF8_MAX_SIZE])
{
    if (code_point < 0x80) {
        bytes[0] = (char)code_point;
        return 1;
    }
    size_t length = 2 + (size_t)(code_point >= 0x800) + (size_t)(code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(0xFF00U >> length | code_point);
    return length;
}

size_t latin1_to_utf8(const char *bytes, size_t size, char *text)
{
    size_t written = 0;
    for (size_t i = 0; i < size; i++) {
        char encoded[UTF8_MAX_SIZE];
        size_t length = utf8_encode((uint8_t)bytes[i], encoded);
        text[written++] = encoded[0];
        if (length > 1)
            text[written++] = encoded[1];
    }
    return written;
}

bool latin1_compose(char *letter, uint32_t accent)
{
    /* How the letters from 0xC0 on come apart. */
    static const char letters[] =
        "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y";
    static const char marks[] = "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :";
    static const char mark_of[] = {[0x00] = '`', [0x01] = '\'', [0x02] = '^', [0x03] = '~',
                                   [0x08] = ':', [0x0A] = 'o',  [0x27] = ','};
    char mark = accent - 0x300 < sizeof mark_of ? mark_of[accent - 0x300] : '\0';
    for (size_t i = 0; letters[i]; i++) {
        if (letters[i] == *letter && marks[i] == mark) {
            *letter = (char)(0xC0 + i);
            return true;
        }
    }
    return false;
}

ReloadStatus refuse_as_latin1(ReloadError *error, uint32_t code_point, const char *advice)
{
    char character[UTF8_MAX_SIZE];
    int size = (int)utf8_encode(code_point, character);
    return error_set(error, RELOAD_ERROR_ENCODING,
                     "Latin-1, the game's encoding, cannot hold %.*s (U+%04" PRIX32 ")%s", size,
                     character, code_point, advice);
}

ReloadStatus utf8_to_latin1(const char *text, size_t *size, char *bytes, ReloadError *error)
{
    size_t written = 0;
    for (size_t i = 0; i < *size;) {
        uint32_t code_point;
        size_t used = utf8_decode(text + i, *size - i, &code_point);
        if (!used)
            return error_set(error, RELOAD_ERROR_ENCODING,
                             "the text is not UTF-8: its byte %zu is 0x%02X", i, (uint8_t)text[i]);
        if (code_point <= 0xFF)
            bytes[written++] = (char)code_point;
        else if (!written || !latin1_compose(&bytes[written - 1], code_point))
            return refuse_as_latin1(error, code_point, "");
        i += used;
    }
    *size = written;
    return RELOAD_OK;
}
