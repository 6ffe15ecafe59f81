/*
 * A short cut for lines such as `name`, `name -12` and `name "text" {`. It reports no faults:
 * whatever it does not match is left to the grammar, which would read these lines the same way.
 */
#ifndef TEXT_PLAIN_LINE_H
#define TEXT_PLAIN_LINE_H

#include "base/quote.h"

#include <reload/value.h>

/* The name is whatever comes before the first space: it has yet to be checked. */
struct plain_line {
    const char *name;
    size_t name_size;
    ReloadValue value;
    const char *brace; /* or NULL */
    const char *end;
};

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* These return the end of what they match, which is `text` itself for nothing. */

/* It may stop short in the last 8 bytes. */
static inline const char *match_blank_lines(const char *text, const char *end)
{
    while (end - text > 8) {
        uint64_t others = load_64(text) ^ EACH_BYTE(' ');
        text += others ? __builtin_ctzll(others) / 8 : 8;
        if ((uint8_t)*text > ' ')
            break;
        if (*text == '\t' || *text == '\n' || *text == '\r')
            text++;
        else if (*text != ' ')
            break;
    }
    return text;
}

static inline const char *match_word(const char *text, const char *end)
{
    for (const char *next = text; end - next >= 8; next += 8) {
        uint64_t bytes = load_64(next);
        uint64_t blanks = (bytes - EACH_BYTE('!')) & ~bytes & EACH_BYTE(0x80);
        if (blanks)
            return next + __builtin_ctzll(blanks) / 8;
    }
    return text;
}

static inline const char *match_integer(const char *text, const char *end, ReloadValue *value)
{
    enum { SAFE_DIGITS = 18 };
    const char *digits = text + (*text == '-');
    const char *last = digits + MINIMUM(end - digits, SAFE_DIGITS);
    const char *next = digits;
    int64_t magnitude = 0;
    for (; next < last && *next >= '0' && *next <= '9'; next++)
        magnitude = magnitude * 10 + (*next - '0');
    *value = Reload_Integer(digits == text ? magnitude : -magnitude);
    return next == digits ? text : next;
}

static inline const char *match_string(const char *text, const char *end, ReloadValue *value)
{
    const char *body = text + 1;
    *value = Reload_Bytes(body, plain_prefix(body, (size_t)(end - body)));
    const char *closing = body + value->size;
    return closing < end && *closing == '"' ? closing + 1 : text;
}

static inline bool match_plain_line(const char *text, const char *end, struct plain_line *line)
{
    const char *next = match_word(text, end);
    *line = (struct plain_line){.name = text, .name_size = (size_t)(next - text)};
    if (next == text)
        return false;

    if (end - next >= 2 && next[0] == ' ' && next[1] != '{') {
        const char *value = next + 1;
        next = *value == '"' ? match_string(value, end, &line->value)
                             : match_integer(value, end, &line->value);
        if (next == value)
            return false;
    }
    if (end - next >= 2 && next[0] == ' ' && next[1] == '{') {
        line->brace = next + 1;
        next += 2;
    }
    if (next == end || (*next != '\n' && *next != '\r'))
        return false;
    line->end = next + 1;
    return true;
}

#endif
