/* Quoted, raw and multi-line strings: one pass finds the end and the faults, another the text. */
#include "base/charset.h"
#include "base/quote.h"
#include "text/token.h"

/* What an escape of white space stands for. */
constexpr uint32_t NO_CHARACTER = UINT32_MAX;

static const char *after_spaces(const char *text, const char *end)
{
    for (size_t size; (size = space_size(text, end));)
        text += size;
    return text;
}

/* These take the text after the backslash, and return the end of the escape, or NULL. */

static const char *read_space_escape(const char *text, const char *end)
{
    const char *first = text;
    for (size_t size; (size = space_size(text, end) + newline_size(text, end));)
        text += size;
    return text > first ? text : nullptr;
}

static const char *read_unicode_escape(const char *text, const char *end, uint32_t *code_point)
{
    if (end - text < 2 || text[1] != '{')
        return nullptr;
    const char *digits = text += 2;
    uint32_t value = 0;
    for (; text < end && text - digits < 6 && digit_value(*text) < 16; text++)
        value = value * 16 + digit_value(*text);
    if (text == digits || text == end || *text != '}' || value > 0x10FFFF ||
        (value >= 0xD800 && value <= 0xDFFF))
        return nullptr;
    *code_point = value;
    return text + 1;
}

static const char *read_escape(const char *text, const char *end, uint32_t *code_point)
{
    static const char meanings[] = {['"'] = '"',  ['\\'] = '\\', ['b'] = '\b', ['f'] = '\f',
                                    ['n'] = '\n', ['r'] = '\r',  ['s'] = ' ',  ['t'] = '\t'};
    *code_point = NO_CHARACTER;
    if (text == end)
        return nullptr;
    uint8_t letter = (uint8_t)*text;
    if (letter == 'u')
        return read_unicode_escape(text, end, code_point);
    if (letter >= sizeof meanings || !meanings[letter])
        return read_space_escape(text, end);
    *code_point = (uint8_t)meanings[letter];
    return text + 1;
}

static void skip_escape(struct scanner *scanner)
{
    uint32_t code_point;
    const char *after = read_escape(scanner->next + 1, scanner->end, &code_point);
    if (after)
        scanner->next = after;
    else if (peek_at(scanner, 1) == 'u')
        scanner_halt(scanner, scanner->next, RELOAD_ERROR_SYNTAX,
                     "\\u needs a character's number in hexadecimal and in braces, as in \\u{e9}");
    else
        scanner_halt(scanner, scanner->next, RELOAD_ERROR_SYNTAX,
                     "unknown escape; write \\\\ for a backslash");
}

/* Passes `quotes` quotes and then `hashes` hashes, or nothing. */
static bool accept_delimiter(struct scanner *scanner, size_t quotes, size_t hashes)
{
    for (size_t i = 0; i < quotes + hashes; i++) {
        if (peek_at(scanner, i) != (i < quotes ? '"' : '#'))
            return false;
    }
    scanner->next += quotes + hashes;
    return true;
}

/* Passes the body and the closing delimiter. Sets `last_newline` to the last unescaped one. */
static bool scan_body(struct scanner *scanner, struct token *token, size_t quotes, size_t hashes,
                      const char **last_newline)
{
    for (;; token->plain = false) {
        scanner->next += plain_prefix(scanner->next, (size_t)(scanner->end - scanner->next));
        token->size = (size_t)(scanner->next - token->body);
        if (accept_delimiter(scanner, quotes, hashes))
            return true;
        size_t newline = newline_size(scanner->next, scanner->end);
        if (scanner->next == scanner->end || (newline && quotes == 1))
            return scanner_halt(scanner, token->start, RELOAD_ERROR_SYNTAX,
                                "this string is not closed%s",
                                newline ? " on its line; write \\n for a line break" : "");
        if (newline) {
            *last_newline = scanner->next;
            scanner->next += newline;
        } else if (token->has_escapes && *scanner->next == '\\') {
            skip_escape(scanner);
        } else {
            skip_character(scanner);
        }
    }
}

/* Where the text of the line at `line` starts, or NULL if it lacks the string's indent. */
static const char *after_indent(const struct token *token, const char *line)
{
    const char *end = token->body + token->size;
    const char *text = after_spaces(line, end);
    if (text == end || newline_size(text, end))
        return text;
    bool indented = (size_t)(text - line) >= token->indent_size &&
                    memcmp(line, token->indent, token->indent_size) == 0;
    return indented ? line + token->indent_size : nullptr;
}

/* Reads one character of a body that has been checked, and returns the place of the next. */
static const char *read_character(const struct token *token, const char *text, uint32_t *code_point)
{
    const char *end = token->body + token->size;
    if (token->has_escapes && *text == '\\')
        return read_escape(text + 1, end, code_point);
    size_t newline = token->indent ? newline_size(text, end) : 0;
    if (!newline)
        return text + utf8_decode(text, (size_t)(end - text), code_point);
    *code_point = '\n';
    return after_indent(token, text + newline);
}

static bool check_indents(struct scanner *scanner, const struct token *token)
{
    const char *end = token->body + token->size;
    const char *line = token->body;
    for (const char *text = after_indent(token, line); text;) {
        text += plain_prefix(text, (size_t)(end - text));
        if (text == end)
            return true;
        uint32_t code_point;
        line = text + newline_size(text, end);
        text = read_character(token, text, &code_point);
    }
    return scanner_halt(scanner, line, RELOAD_ERROR_SYNTAX,
                        "each line of this string must start with the same spaces and tabs as "
                        "its closing \"\"\"");
}

static bool scan_lines(struct scanner *scanner, struct token *token, size_t hashes)
{
    const char *last_newline = scanner->next;
    scanner->next += newline_size(scanner->next, scanner->end);
    if (scanner->next == last_newline)
        return scanner_expected(scanner, "a new line after \"\"\"");
    token->body = scanner->next;
    if (!scan_body(scanner, token, 3, hashes, &last_newline))
        return false;

    const char *closing = token->body + token->size;
    token->indent = last_newline + newline_size(last_newline, closing);
    const char *text = after_spaces(token->indent, closing);
    token->indent_size = (size_t)(text - token->indent);
    while (token->has_escapes && text && text < closing && *text == '\\')
        text = read_space_escape(text + 1, closing);
    if (text != closing)
        return scanner_halt(scanner, closing, RELOAD_ERROR_SYNTAX,
                            "the closing \"\"\" must be on a line of its own");

    token->size = last_newline < token->body ? 0 : (size_t)(last_newline - token->body);
    return check_indents(scanner, token);
}

bool scan_quoted(struct scanner *scanner, struct token *token)
{
    size_t hashes = 0;
    while (accept_byte(scanner, '#'))
        hashes++;
    token->kind = TOKEN_STRING;
    token->has_escapes = !hashes;
    if (accept_delimiter(scanner, 3, 0))
        return scan_lines(scanner, token, hashes);
    if (!accept_byte(scanner, '"'))
        return scanner_expected(scanner, "the quote of a raw string");
    token->body = scanner->next;
    token->plain = true;
    const char *unused;
    return scan_body(scanner, token, 1, hashes, &unused);
}

static bool refuse_character(struct scanner *scanner, const char *place, uint32_t code_point)
{
    ReloadError cause;
    refuse_as_latin1(&cause, code_point, "; replace it, or mark the string (utf8)");
    return scanner_refuse(scanner, place, cause.status, "%s", cause.message);
}

bool unquote(struct scanner *scanner, const struct token *token, bool utf8, char *bytes,
             size_t *size)
{
    const char *end = token->body + token->size;
    const char *text = token->indent ? after_indent(token, token->body) : token->body;
    char *next = bytes;
    while (text < end) {
        if (is_plain(*text)) {
            size_t run = plain_prefix(text, (size_t)(end - text));
            memcpy(next, text, run);
            next += run;
            text += run;
            continue;
        }
        const char *place = text;
        uint32_t code_point;
        text = read_character(token, text, &code_point);
        if (code_point == NO_CHARACTER)
            continue;
        if (utf8)
            next += utf8_encode(code_point, next);
        else if (code_point <= 0xFF)
            *next++ = (char)code_point;
        else if (next == bytes || !latin1_compose(next - 1, code_point))
            return refuse_character(scanner, place, code_point);
    }
    *size = (size_t)(next - bytes);
    return true;
}
