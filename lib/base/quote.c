#include "base/quote.h"

#include "base/charset.h"

static bool starts_a_name(char character)
{
    return ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || character == '_';
}

static ALWAYS_INLINE bool is_word(const char *name, size_t size, const char *word)
{
    return size == strlen(word) && memcmp(name, word, strlen(word)) == 0;
}

bool is_bare_name(const char *name, size_t size)
{
    if (!size || !starts_a_name(name[0]))
        return false;
    for (size_t i = 1; i < size; i++) {
        char next = name[i];
        if (!starts_a_name(next) && !(next >= '0' && next <= '9') && next != '.' && next != '-')
            return false;
    }
    return !(is_word(name, size, "true") || is_word(name, size, "false") ||
             is_word(name, size, "null") || is_word(name, size, "inf") ||
             is_word(name, size, "nan"));
}

static size_t spell_character(uint32_t code_point, bool ascii, char text[LONGEST_ESCAPE])
{
    static const char letters[] = {
        ['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
    size_t size = 0;
    if (code_point < sizeof letters && letters[code_point]) {
        text[size++] = '\\';
        text[size++] = letters[code_point];
        return size;
    }
    if (!ascii && !is_unprintable(code_point))
        return utf8_encode(code_point, text);

    text[size++] = '\\';
    text[size++] = 'u';
    text[size++] = '{';
    for (int shift = 20; shift >= 0; shift -= 4) {
        if (code_point >> shift || !shift)
            text[size++] = "0123456789abcdef"[code_point >> shift & 15];
    }
    text[size++] = '}';
    return size;
}

size_t quote_piece(struct quoting *rest, char *text, size_t room)
{
    size_t written = 0;
    while (rest->size && room - written >= LONGEST_ESCAPE) {
        size_t used = 1;
        if (is_plain(*rest->bytes)) {
            used = plain_prefix(rest->bytes, MINIMUM(rest->size, room - written));
            memcpy(text + written, rest->bytes, used);
            written += used;
        } else {
            uint32_t code_point = (uint8_t)*rest->bytes;
            if (rest->utf8)
                used = utf8_decode(rest->bytes, rest->size, &code_point);
            written += spell_character(code_point, rest->ascii, text + written);
        }
        rest->bytes += used;
        rest->size -= used;
    }
    return written;
}

void append_quoted(struct buffer *buffer, const char *bytes, size_t size, bool ascii)
{
    struct quoting rest = {bytes, size, charset_of(bytes, size) == CHARSET_UTF8, ascii};
    buffer_append_string(buffer, rest.utf8 ? "(utf8)\"" : "\"");
    while (rest.size) {
        size_t room = rest.size + LONGEST_ESCAPE;
        char *text = buffer_reserve(buffer, room);
        if (!text)
            return;
        buffer->size += quote_piece(&rest, text, room);
    }
    buffer_append_byte(buffer, '"');
}
