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

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* This many bytes must lie ahead of a line, so that only strings need to look out for the end. */
enum { PLAIN_LINE_MARGIN = 96 };

/* What follows a node's name. */
struct plain_line {
    ReloadValue value;
    const char *brace; /* or NULL */
    const char *end;
};

typedef int8_t text_block __attribute__((vector_size(16)));

static inline text_block block_at(const char *text)
{
    text_block block;
    memcpy(&block, text, sizeof block);
    return block;
}

/* The number of leading bytes for which a comparison of a block holds. */
static inline size_t count_leading(text_block holds)
{
#ifdef __SSE2__
    return (unsigned)__builtin_ctz(~(unsigned)_mm_movemask_epi8((__m128i)holds));
#else
    uint64_t low = ~load_64(&holds), high = ~load_64((const char *)&holds + 8);
    if (low)
        return (unsigned)__builtin_ctzll(low) / 8;
    return high ? 8 + (unsigned)__builtin_ctzll(high) / 8 : 16;
#endif
}

static inline bool is_line_end(char byte)
{
    return LIKELY(byte == '\n') || byte == '\r';
}

/* Each match_ function returns the end of what it matches, which is `text` itself for nothing. */

/* At most 32 bytes. */
static inline const char *match_spaces(const char *text)
{
    size_t first = count_leading((text_block)(block_at(text) == ' '));
    size_t second = count_leading((text_block)(block_at(text + sizeof(text_block)) == ' '));
    return text + first + (second & -(first / sizeof(text_block)));
}

/*
 * The indent that a dump gives a node at `depth`, or its parent's closing brace; at most 34 bytes.
 * Adding what is expected, and not what is counted, lets the processor read on without waiting.
 */
static inline const char *match_indent(const char *text, size_t depth)
{
    const char *counted = match_spaces(text), *expected = text + 2 * (depth - 1);
    if (UNLIKELY((size_t)(counted - text) < 2 * (depth - 1)))
        return counted;
    return memcmp(expected, "  ", 2) == 0 ? expected + 2 : expected;
}

/* At most 32 bytes of ASCII above the space, which have yet to be checked as a name. */
static inline const char *match_word(const char *text)
{
    size_t size = count_leading((text_block)(block_at(text) > ' '));
    if (UNLIKELY(size == sizeof(text_block)))
        size += count_leading((text_block)(block_at(text + sizeof(text_block)) > ' '));
    return text + size;
}

static inline const char *match_integer(const char *text, ReloadValue *value)
{
    enum { SAFE_DIGITS = 18 };
    /* Most integers in a game have one digit. */
    if (text[1] == '\n' && text[0] >= '0' && text[0] <= '9') {
        *value = Reload_Integer(text[0] - '0');
        return text + 1;
    }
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
static NEVER_INLINE const char *match_base64(const char *text, const char *end,
                                             struct buffer *scratch, size_t *size)
{
    static const char opening[] = "(base64)\"";
    if (memcmp(text, opening, strlen(opening)) != 0)
        return text;
    const char *body = text + strlen(opening);
    const char *closing = memchr(body, '"', (size_t)(end - body));
    size_t length = closing ? (size_t)(closing - body) : 0;
    scratch->size = 0;
    char *bytes = length ? buffer_reserve(scratch, length) : nullptr;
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

static inline bool match_plain_line(const char *next, const char *end, struct buffer *scratch,
                                    struct plain_line *line)
{
    line->value = Reload_Null();
    line->brace = nullptr;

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
