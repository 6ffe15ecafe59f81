/* Stored bytes as a quoted string: the spelling that the text form and node paths share. */
#ifndef BASE_QUOTE_H
#define BASE_QUOTE_H

#include "base/buffer.h"
#include "base/bytes.h"

enum { LONGEST_ESCAPE = sizeof "\\u{10ffff}" - 1 };

/* True if a name needs no quotes. */
bool is_bare_name(const char *name, size_t size);

/* Appends "…" for Latin-1 or (utf8)"…", with escapes. `ascii` escapes all past U+7E too. */
void append_quoted(struct buffer *buffer, const char *bytes, size_t size, bool ascii);

/* What goes between the quotes of one string, to be taken in pieces of any size. */
struct quoting {
    const char *bytes;
    size_t size;
    bool utf8; /* the bytes are valid UTF-8, and to be read as that */
    bool ascii;
};

/* Spells as much as fits in `room`, which is at least LONGEST_ESCAPE. Returns the size written. */
size_t quote_piece(struct quoting *rest, char *text, size_t room);

static inline bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

/* The number of leading bytes that stand for themselves between quotes. */
static inline size_t plain_prefix(const char *bytes, size_t size)
{
    size_t i = 0;
    for (; size - i >= 16; i += 16) {
        int8_t __attribute__((vector_size(16))) block, special;
        memcpy(&block, bytes + i, sizeof block);
        special = (block < ' ') | (block == 0x7F) | (block == '"') | (block == '\\');
        uint64_t low = load_64(&special), high = load_64((const char *)&special + 8);
        if (low | high)
            return i + (size_t)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high)) / 8;
    }
    while (i < size && is_plain(bytes[i]))
        i++;
    return i;
}

#endif
