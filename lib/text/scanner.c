#include "text/scanner.h"

#include "base/charset.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char byte_order_mark[] = {'\xEF', '\xBB', '\xBF'};

static const char *after_mark(const struct scanner *scanner)
{
    bool marked = (size_t)(scanner->end - scanner->start) >= sizeof byte_order_mark &&
                  memcmp(scanner->start, byte_order_mark, sizeof byte_order_mark) == 0;
    return scanner->start + (marked ? sizeof byte_order_mark : 0);
}

void scanner_start(struct scanner *scanner, const char *text, size_t size)
{
    scanner->start = scanner->fault = text ? text : "";
    if (!text || size == RELOAD_TERMINATED)
        scanner->end = scanner->start + strlen(scanner->start);
    else
        scanner->end = text + size;
    scanner->next = after_mark(scanner);
    scanner->halted = false;
    scanner->error.status = RELOAD_OK;
    if (!text && size)
        scanner_halt(scanner, scanner->start, RELOAD_ERROR_ARGUMENT, "the text is NULL");
}

uint32_t scanner_line(const struct scanner *scanner, const char *place)
{
    uint32_t line = 1;
    for (const char *text = scanner->start; text < place; text++)
        line += *text == '\r' || (*text == '\n' && (text == scanner->start || text[-1] != '\r'));
    return line;
}

/* In characters, not bytes. */
static uint32_t column_of(const struct scanner *scanner, const char *place)
{
    uint32_t column = 1;
    const char *first = after_mark(scanner);
    for (; place > first && place[-1] != '\n' && place[-1] != '\r'; place--)
        column += (place[-1] & 0xC0) != 0x80;
    return column;
}

ReloadStatus scanner_finish(const struct scanner *scanner, const char *name, ReloadError *error)
{
    if (error && scanner_failed(scanner)) {
        *error = scanner->error;
        error->offset = scanner->fault - scanner->start;
        error->line = scanner_line(scanner, scanner->fault);
        error->column = column_of(scanner, scanner->fault);
        error_add_place(error, name, nullptr);
    }
    return scanner->error.status;
}

PRINTF_LIKE(4, 0)
static void record(struct scanner *scanner, const char *place, ReloadStatus status,
                   const char *format, va_list arguments)
{
    char cause[sizeof scanner->error.message];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    error_set(&scanner->error, status, "%s%s",
              status == RELOAD_ERROR_SYNTAX ? "syntax error: " : "", cause);
    scanner->fault = place;
}

bool scanner_halt(struct scanner *scanner, const char *place, ReloadStatus status,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!scanner->halted)
        record(scanner, place, status, format, arguments);
    va_end(arguments);
    scanner->halted = true;
    scanner->next = scanner->end;
    return false;
}

bool scanner_refuse(struct scanner *scanner, const char *place, ReloadStatus status,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!scanner_failed(scanner))
        record(scanner, place, status, format, arguments);
    va_end(arguments);
    return false;
}

bool scanner_expected(struct scanner *scanner, const char *expected)
{
    const char *place = scanner->next;
    if (place == scanner->end || newline_size(place, scanner->end))
        return scanner_halt(scanner, place, RELOAD_ERROR_SYNTAX, "expected %s, but the %s ends",
                            expected, place == scanner->end ? "text" : "line");
    skip_character(scanner);
    return scanner_halt(scanner, place, RELOAD_ERROR_SYNTAX, "expected %s, not '%.*s'", expected,
                        (int)MINIMUM(scanner->next - place, UTF8_MAX_SIZE), place);
}

size_t space_size(const char *text, const char *end)
{
    if (text == end)
        return 0;
    if ((uint8_t)*text < 0x80)
        return *text == ' ' || *text == '\t';
    uint32_t code_point;
    size_t size = utf8_decode(text, (size_t)(end - text), &code_point);
    bool is_space = code_point == 0xA0 || code_point == 0x1680 ||
                    (code_point >= 0x2000 && code_point <= 0x200A) || code_point == 0x202F ||
                    code_point == 0x205F || code_point == 0x3000;
    return is_space ? size : 0;
}

size_t newline_size(const char *text, const char *end)
{
    if (text == end)
        return 0;
    if (*text == '\r' && end - text >= 2 && text[1] == '\n')
        return 2;
    if ((uint8_t)*text < 0x80)
        return *text >= '\n' && *text <= '\r';
    uint32_t code_point;
    size_t size = utf8_decode(text, (size_t)(end - text), &code_point);
    return code_point == 0x85 || code_point == 0x2028 || code_point == 0x2029 ? size : 0;
}

static bool is_disallowed(uint32_t code_point)
{
    return code_point <= 0x08 || (code_point >= 0x0E && code_point <= 0x1F) || code_point == 0x7F ||
           code_point == 0x200E || code_point == 0x200F ||
           (code_point >= 0x202A && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069) || code_point == 0xFEFF;
}

void skip_character(struct scanner *scanner)
{
    const char *place = scanner->next;
    uint32_t code_point;
    size_t size = utf8_decode(place, (size_t)(scanner->end - place), &code_point);
    if (!size || !code_point)
        scanner_halt(scanner, place, RELOAD_ERROR_ENCODING, "byte 0x%02X is not UTF-8 text",
                     (uint8_t)*place);
    else if (is_disallowed(code_point))
        scanner_halt(scanner, place, RELOAD_ERROR_SYNTAX,
                     "U+%04" PRIX32 " is allowed only in quotes, as \\u{%" PRIx32 "}", code_point,
                     code_point);
    else
        scanner->next += size;
}

static bool accept_pair(struct scanner *scanner, char first, char second)
{
    if (peek(scanner) != first || peek_at(scanner, 1) != second)
        return false;
    scanner->next += 2;
    return true;
}

bool skip_line_end(struct scanner *scanner)
{
    bool comment = accept_pair(scanner, '/', '/');
    while (comment && scanner->next < scanner->end && !newline_size(scanner->next, scanner->end))
        skip_character(scanner);
    size_t size = newline_size(scanner->next, scanner->end);
    scanner->next += size;
    return comment || size;
}

static bool skip_block_comment(struct scanner *scanner)
{
    const char *opening = scanner->next;
    if (!accept_pair(scanner, '/', '*'))
        return false;
    for (size_t depth = 1; depth;) {
        if (scanner->next == scanner->end)
            return scanner_halt(scanner, opening, RELOAD_ERROR_SYNTAX,
                                "this comment is never closed");
        if (accept_pair(scanner, '/', '*'))
            depth++;
        else if (accept_pair(scanner, '*', '/'))
            depth--;
        else
            skip_character(scanner);
    }
    return true;
}

static void skip_blanks(struct scanner *scanner)
{
    size_t size;
    do {
        size = space_size(scanner->next, scanner->end);
        scanner->next += size;
    } while (size || skip_block_comment(scanner));
}

void skip_node_space(struct scanner *scanner)
{
    for (skip_blanks(scanner); peek(scanner) == '\\'; skip_blanks(scanner)) {
        const char *backslash = scanner->next++;
        skip_blanks(scanner);
        if (!skip_line_end(scanner) && scanner->next < scanner->end)
            scanner_halt(scanner, backslash, RELOAD_ERROR_SYNTAX,
                         "outside quotes, a backslash can only end a line");
    }
}

void skip_line_space(struct scanner *scanner)
{
    do
        skip_node_space(scanner);
    while (skip_line_end(scanner));
}
