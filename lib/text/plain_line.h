/*
 * A short cut for lines such as `name`, `name -12` and `name "text" {`. It reports no faults:
 * whatever it does not match is left to the grammar, which would read these lines the same way.
 */
#ifndef TEXT_PLAIN_LINE_H
#define TEXT_PLAIN_LINE_H

#include "base/quote.h"
#include "text/token.h"

struct plain_line {
    const char *name;
    size_t name_size;
    ReloadValue value;
    const char *brace; /* or NULL */
    const char *end;
};

static inline const char *after_blank_lines(const char *text, const char *end)
{
    while (text < end) {
        if (*text == ' ' && end - text >= 8) {
            uint64_t others = load_64(text) ^ UINT64_C(0x2020202020202020);
            text += others ? __builtin_ctzll(others) / 8 : 8;
        } else if (*text == '\t' || *text == '\n' || *text == '\r') {
            text++;
        } else {
            break;
        }
    }
    return text;
}

/* These return the end of what they match, which is `text` itself for nothing. */

static inline const char *match_plain_name(const char *text, const char *end)
{
    const char *next = text;
    if (next == end || (uint8_t)*next < 'A')
        return text;
    while (next < end && is_word_byte[(uint8_t)*next])
        next++;
    return is_reserved_word(text, (size_t)(next - text)) ? text : next;
}

static inline const char *match_plain_integer(const char *text, const char *end, ReloadValue *value)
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

static inline const char *match_plain_string(const char *text, const char *end, ReloadValue *value)
{
    const char *body = text + 1;
    *value = Reload_Bytes(body, plain_prefix(body, (size_t)(end - body)));
    const char *closing = body + value->size;
    return closing < end && *closing == '"' ? closing + 1 : text;
}

static ALWAYS_INLINE bool match_plain_line(const char *text, const char *end,
                                           struct plain_line *line)
{
    const char *next = match_plain_name(text, end);
    *line = (struct plain_line){.name = text, .name_size = (size_t)(next - text)};
    if (next == text)
        return false;

    if (end - next >= 2 && next[0] == ' ' && next[1] != '{') {
        const char *value = next + 1;
        next = *value == '"' ? match_plain_string(value, end, &line->value)
                             : match_plain_integer(value, end, &line->value);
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
