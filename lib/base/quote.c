#include "base/quote.h"

#include "base/charset.h"

#include <stdio.h>

static bool starts_a_name(char character)
{
    return ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || character == '_';
}

bool is_bare_name(const char *name, size_t size)
{
    static const char *const keywords[] = {"true", "false", "null", "inf", "nan"};
    if (!size || !starts_a_name(name[0]))
        return false;
    for (size_t i = 1; i < size; i++) {
        char next = name[i];
        if (!starts_a_name(next) && !(next >= '0' && next <= '9') && next != '.' && next != '-')
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (size == strlen(keywords[i]) && memcmp(name, keywords[i], size) == 0)
            return false;
    }
    return true;
}

static bool stands_for_itself(char character)
{
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
}

static void append_character(struct buffer *buffer, uint32_t code_point, bool ascii)
{
    static const char *const escapes[] = {
        ['"'] = "\\\"", ['\\'] = "\\\\", ['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t"};
    char text[sizeof "\\u{ffffffff}"];
    if (code_point < COUNT_OF(escapes) && escapes[code_point])
        buffer_append_string(buffer, escapes[code_point]);
    else if (ascii || is_unprintable(code_point))
        buffer_append(buffer, text, (size_t)snprintf(text, sizeof text, "\\u{%x}", code_point));
    else
        buffer_append(buffer, text, utf8_encode(code_point, text));
}

void append_quoted(struct buffer *buffer, const char *bytes, size_t size, bool ascii)
{
    bool utf8 = charset_of(bytes, size) == CHARSET_UTF8;
    buffer_append_string(buffer, utf8 ? "(utf8)\"" : "\"");
    for (size_t i = 0; i < size;) {
        size_t run = i;
        while (i < size && stands_for_itself(bytes[i]))
            i++;
        buffer_append(buffer, bytes + run, i - run);
        if (i < size) {
            uint32_t code_point = (uint8_t)bytes[i];
            i += utf8 ? utf8_decode(bytes + i, size - i, &code_point) : 1;
            append_character(buffer, code_point, ascii);
        }
    }
    buffer_append_byte(buffer, '"');
}
