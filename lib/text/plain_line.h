/*
 * A short cut for lines such as `name`, `name -12 {`, `name "text"` and `name (base64)"AA=="`. It
 * reports no faults: what it does not match is left to the grammar, which would read these lines
 * the same way.
 */
#ifndef TEXT_PLAIN_LINE_H
#define TEXT_PLAIN_LINE_H

#include "base/quote.h"

#include <reload/encoding.h>
#include <reload/value.h>

/* This many bytes must lie ahead of a line, so that only strings need to look out for the end. */
enum { PLAIN_LINE_MARGIN = 64 };

/* Up to 23 bytes, padded with zeros. */
struct short_word {
    uint64_t first, second, third;
};

/* The name is whatever comes before the first space: it has yet to be checked. */
struct plain_line {
    const char *name;
    size_t name_size;
    struct short_word word;
    ReloadValue value;
    const char *brace; /* or NULL */
    const char *end;
};

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Each match_ function returns the end of what it matches, which is `text` itself for nothing. */

/* At most 8 bytes. */
static inline const char *match_spaces(const char *text)
{
    uint64_t others = load_64(text) ^ EACH_BYTE(' ');
    return text + (others ? (unsigned)__builtin_ctzll(others) / 8 : 8);
}

/* At most 8 bytes that are above the space, which it also gives in `part`. */
static inline const char *match_word_part(const char *text, uint64_t *part)
{
    uint64_t bytes = load_64(text);
    uint64_t blanks = (bytes - EACH_BYTE('!')) & ~bytes & EACH_BYTE(0x80);
    *part = bytes;
    if (!blanks)
        return text + 8;
    *part &= (blanks ^ (blanks - 1)) >> 8;
    return text + (unsigned)__builtin_ctzll(blanks) / 8;
}

static inline const char *match_short_word(const char *text, struct short_word *word)
{
    word->second = word->third = 0;
    const char *next = match_word_part(text, &word->first);
    if (next == text + 8)
        next = match_word_part(text + 8, &word->second);
    if (next == text + 16)
        next = match_word_part(text + 16, &word->third);
    return next == text + 24 ? text : next;
}

static inline const char *match_integer(const char *text, ReloadValue *value)
{
    enum { SAFE_DIGITS = 18 };
    const char *digits = text + (*text == '-');
    int64_t magnitude = 0;
    size_t count = 0;
    for (; count < SAFE_DIGITS && digits[count] >= '0' && digits[count] <= '9'; count++)
        magnitude = magnitude * 10 + (digits[count] - '0');
    *value = Reload_Integer(digits == text ? magnitude : -magnitude);
    return count ? digits + count : text;
}

static inline const char *match_string(const char *text, const char *end, ReloadValue *value)
{
    const char *body = text + 1;
    *value = Reload_Bytes(body, plain_prefix(body, (size_t)(end - body)));
    const char *closing = body + value->size;
    return closing < end && *closing == '"' ? closing + 1 : text;
}

/* Decodes into `scratch`, and gives the size there. */
NEVER_INLINE static const char *match_base64(const char *text, const char *end,
                                             struct buffer *scratch, size_t *size)
{
    static const char opening[] = "(base64)\"";
    if (memcmp(text, opening, strlen(opening)) != 0)
        return text;
    const char *body = text + strlen(opening);
    const char *closing = memchr(body, '"', (size_t)(end - body));
    size_t length = closing ? (size_t)(closing - body) : 0;
    scratch->size = 0;
    char *bytes = length ? buffer_reserve(scratch, length) : NULL;
    if (!bytes || Reload_DecodeBase64(body, length, bytes, size) != RELOAD_OK)
        return text;
    /* Any more than this was white space, and a line end is not allowed here. */
    return (*size + 2) / 3 * 4 == length ? closing + 1 : text;
}

static inline const char *match_value(const char *text, const char *end, struct buffer *scratch,
                                      ReloadValue *value)
{
    if (*text == '"')
        return match_string(text, end, value);
    if (*text != '(')
        return match_integer(text, value);
    size_t size = 0;
    const char *next = match_base64(text, end, scratch, &size);
    *value = Reload_Bytes(scratch->bytes, size);
    return next;
}

static inline bool match_plain_line(const char *text, const char *end, struct buffer *scratch,
                                    struct plain_line *line)
{
    const char *next = match_short_word(text, &line->word);
    if (next == text)
        return false;
    line->name = text;
    line->name_size = (size_t)(next - text);
    line->value = Reload_Null();
    line->brace = NULL;

    if (next[0] == ' ' && next[1] != '{') {
        const char *value = next + 1;
        next = match_value(value, end - strlen(" {\n"), scratch, &line->value);
        if (next == value)
            return false;
    }
    if (next[0] == ' ' && next[1] == '{') {
        line->brace = next + 1;
        next += 2;
    }
    line->end = next + 1;
    return is_line_end(*next);
}

#endif
