/* KDL's strings, numbers and keywords, checked for their syntax and left where they lie. */
#ifndef TEXT_TOKEN_H
#define TEXT_TOKEN_H

#include "text/scanner.h"

#include <reload/value.h>

enum token_kind { TOKEN_NONE, TOKEN_STRING, TOKEN_INTEGER, TOKEN_FLOAT, TOKEN_KEYWORD };

struct token {
    enum token_kind kind;
    const char *start;
    const char *body; /* without the quotes, and the first and last line end of several lines */
    size_t size;
    bool plain;         /* the body is ASCII, and the string itself */
    bool has_escapes;   /* a backslash starts an escape */
    const char *indent; /* the closing line of a multi-line string, else NULL */
    size_t indent_size;
    uint8_t radix; /* of a number */
    ReloadValue keyword;
};

/* A token with its annotation, whose kind is TOKEN_NONE if there is none. */
struct term {
    const char *start;
    struct token annotation, token;
};

/* These return false after halting. `expected` is for the message, as in "a value". */
bool scan_term(struct scanner *scanner, struct term *term, const char *expected);
bool scan_quoted(struct scanner *scanner, struct token *token);

/*
 * Writes a string's characters to `bytes`, which needs room for the token's size, as UTF-8 or else
 * Latin-1. Returns false after refusing one that Latin-1 cannot hold.
 */
bool unquote(struct scanner *scanner, const struct token *token, bool utf8, char *bytes,
             size_t *size);

/* The value of a hexadecimal digit, or 16. */
static inline unsigned digit_value(int byte)
{
    if (byte >= '0' && byte <= '9')
        return (unsigned)(byte - '0');
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'f' ? (unsigned)((byte | 0x20) - 'a' + 10) : 16;
}

/* How much of a token a message shows, for "%.*s". It never splits a character. */
int shown_size(const char *text, size_t size);

#endif
