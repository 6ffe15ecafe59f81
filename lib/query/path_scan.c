#include "query/path_scan.h"

#include "base/charset.h"
#include "base/error.h"
#include "base/number.h"

#include <float.h>
#include <inttypes.h>

#define UTF8_MARK "(utf8)\""
#define DIGITS "0123456789"

ReloadStatus path_fault(ReloadError *error, ReloadStatus status, uint32_t column, const char *cause)
{
    error_set(error, status, "column %" PRIu32 " of the path: %s", column, cause);
    if (error)
        error->column = column;
    return status;
}

static bool fail_encoding(struct parser *parser, const char *cause)
{
    parser->status = path_fault(parser->error, RELOAD_ERROR_ENCODING, scan_column(parser), cause);
    return false;
}

bool scan_fail_at(struct parser *parser, uint32_t column, const char *cause)
{
    parser->status = path_fault(parser->error, RELOAD_ERROR_SYNTAX, column, cause);
    return false;
}

bool scan_fail(struct parser *parser, const char *cause)
{
    return scan_fail_at(parser, scan_column(parser), cause);
}

static bool starts_quoted(const char *text)
{
    return *text == '"' || (*text == '(' && strncmp(text, UTF8_MARK, strlen(UTF8_MARK)) == 0);
}

/* Reads what follows `\u`. */
static const char *read_code_point(const char *text, uint32_t *code_point)
{
    size_t count = *text++ == '{' ? strspn(text, DIGITS "abcdefABCDEF") : 0;
    if (count < 1 || count > 6 || text[count] != '}')
        return nullptr;
    for (*code_point = 0; *text != '}'; text++)
        *code_point = *code_point * 16 + (uint32_t)(*text & 0xF) + (*text > '9' ? 9 : 0);
    bool surrogate = *code_point >= 0xD800 && *code_point <= 0xDFFF;
    return *code_point > 0x10FFFF || surrogate ? nullptr : text + 1;
}

/* Reads what follows a backslash, and returns its end or NULL. */
static const char *read_escape(const char *text, uint32_t *code_point)
{
    static const char letters[] = "\"\\nrtbfs";
    static const char meanings[] = "\"\\\n\r\t\b\f ";
    if (*text == 'u')
        return read_code_point(text + 1, code_point);
    const char *letter = *text ? strchr(letters, *text) : nullptr;
    if (!letter)
        return nullptr;
    *code_point = (uint8_t)meanings[letter - letters];
    return text + 1;
}

static COLD bool fail_outside_latin1(struct parser *parser, uint32_t code_point)
{
    ReloadError cause;
    refuse_as_latin1(&cause, code_point, "; for UTF-8, write (utf8)\"...\"");
    return fail_encoding(parser, cause.message);
}

/* Stores the next character, or escape, of a name or string. */
static bool copy_character(struct parser *parser, bool utf8, bool is_name)
{
    const char *end = parser->next + 1;
    uint32_t code_point = (uint8_t)*parser->next;
    if (code_point == '\\') {
        end = read_escape(end, &code_point);
        if (!end)
            return scan_fail(parser, "not one of the escapes \\\" \\\\ \\n \\r \\t \\u{hex}");
    } else if (code_point < ' ') {
        return scan_fail(parser, "a control character must be written as an escape, in quotes");
    } else if (code_point > 0x7F) {
        size_t size = utf8_decode(parser->next, (size_t)(parser->end - parser->next), &code_point);
        if (!size)
            return fail_encoding(parser, "the path is not UTF-8");
        end = parser->next + size;
    }
    if (!code_point && is_name)
        return scan_fail(parser, "a name cannot hold NUL");

    if (utf8)
        parser->next_byte += utf8_encode(code_point, parser->next_byte);
    else if (code_point <= 0xFF)
        *parser->next_byte++ = (char)code_point;
    else
        return fail_outside_latin1(parser, code_point);
    parser->extra_bytes += *parser->next == '\\' ? 0 : (size_t)(end - parser->next) - 1;
    parser->next = end;
    return true;
}

static bool read_quoted(struct parser *parser, bool is_name)
{
    uint32_t column = scan_column(parser);
    bool utf8 = *parser->next != '"';
    parser->next += utf8 ? strlen(UTF8_MARK) : 1;
    while (!scan_take(parser, '"')) {
        if (!*parser->next)
            return scan_fail_at(parser, column, "this quote is never closed");
        if (!copy_character(parser, utf8, is_name))
            return false;
    }
    return true;
}

size_t scan_word_length(const char *text)
{
    static const bool ends_word[256] = {['\0'] = true, ['/'] = true, ['['] = true, [']'] = true,
                                        ['"'] = true,  ['*'] = true, ['='] = true, ['\\'] = true};
    size_t length = 0;
    while (!ends_word[(uint8_t)text[length]])
        length++;
    while (length && text[length - 1] == ' ')
        length--;
    return length;
}

static void copy_ascii(struct parser *parser, const char *end)
{
    const char *from = parser->next;
    char *to = parser->next_byte;
    while (from < end && *from >= ' ' && *from <= '~')
        *to++ = *from++;
    parser->next = from;
    parser->next_byte = to;
}

static bool read_unquoted(struct parser *parser, bool is_name)
{
    size_t length = scan_word_length(parser->next);
    if (!length)
        return scan_fail(parser, is_name ? "a name is expected (the empty one is written \"\")"
                                         : "a value is expected");
    if (*parser->next == '\'')
        return scan_fail(parser, "quotes are written \", not '");
    if (length <= 2 && parser->next[0] == '.' && parser->next[length - 1] == '.')
        return scan_fail(parser, "a path only leads down; put a name of dots in quotes");
    const char *end = parser->next + length;
    for (copy_ascii(parser, end); parser->next < end; copy_ascii(parser, end)) {
        if (!copy_character(parser, false, is_name))
            return false;
    }
    return true;
}

static bool read_text(struct parser *parser, bool is_name, ReloadValue *text)
{
    char *start = parser->next_byte;
    if (!(starts_quoted(parser->next) ? read_quoted : read_unquoted)(parser, is_name))
        return false;
    *text = Reload_Bytes(start, (size_t)(parser->next_byte - start));
    *parser->next_byte++ = '\0';
    scan_spaces(parser);
    return true;
}

bool scan_name(struct parser *parser, const char **name)
{
    ReloadValue text;
    if (!read_text(parser, true, &text))
        return false;
    *name = text.string;
    return true;
}

bool spells_integer(const char *text, size_t length)
{
    size_t sign = *text == '-' || *text == '+';
    return length > sign && sign + strspn(text + sign, DIGITS) == length;
}

bool scan_integer(struct parser *parser, int64_t *integer)
{
    const char *digit = parser->next;
    bool negative = *digit == '-';
    uint64_t limit = (uint64_t)INT64_MAX + negative;
    uint64_t magnitude = 0;
    for (digit += negative || *digit == '+'; *digit >= '0' && *digit <= '9'; digit++) {
        uint64_t units = (uint64_t)(*digit - '0');
        if (magnitude > (limit - units) / 10)
            return scan_fail(parser, "the integer does not fit in 64 bits");
        magnitude = magnitude * 10 + units;
    }
    *integer = (int64_t)(negative ? 0 - magnitude : magnitude);
    parser->next = digit;
    return true;
}

bool scan_value(struct parser *parser, ReloadValue *value)
{
    const char *text = parser->next;
    size_t length = scan_word_length(text);
    double real;
    if (spells_integer(text, length)) {
        *value = Reload_Integer(0);
        return scan_integer(parser, &value->integer);
    }
    if (length && number_parse_float(text, length, &real) == length) {
        if (real > DBL_MAX || real < -DBL_MAX)
            return scan_fail(parser, "the number is too large for a float");
        *value = Reload_Float(real);
    } else if (length == strlen("#null") && memcmp(text, "#null", length) == 0) {
        *value = Reload_Null();
    } else if (*text == '#') {
        return scan_fail(parser, "#null is the only keyword; put other text in quotes");
    } else {
        return read_text(parser, false, value);
    }
    parser->next += length;
    return true;
}
