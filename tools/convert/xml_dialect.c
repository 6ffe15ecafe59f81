#include "convert/xml_dialect.h"

#include <stdlib.h>

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool xml_is_omission(const char *text, size_t size)
{
    const size_t start = strlen(XML_OMISSION_START);
    const size_t end = strlen(XML_OMISSION_END);
    return size > start + end && memcmp(text, XML_OMISSION_START, start) == 0 &&
           memcmp(text + size - end, XML_OMISSION_END, end) == 0;
}

/* Wider than xml_parse_number, because the engine also reads BASIC's 1d5, &hFF, &o17 and &b1. */
static bool may_be_number(const char *text, size_t size)
{
    if (!is_digit(*text) && *text != '-' && *text != '+' && *text != '.' && *text != '&')
        return false;
    for (size_t index = 1; index < size; index++)
        if (!is_digit(text[index]) && !strchr("+-.abcdefhopxABCDEFHOPX", text[index]))
            return false;
    return true;
}

bool xml_needs_wrapping(const char *text, size_t size)
{
    return size == 0 || is_xml_space(text[0]) || is_xml_space(text[size - 1]) ||
           may_be_number(text, size) || xml_is_omission(text, size);
}

static const char *skip_digits(const char *text)
{
    while (is_digit(*text))
        text++;
    return text;
}

static ReloadStatus finish_integer(const char *text, const char *digits, const char *end,
                                   uint64_t magnitude, ReloadValue *number)
{
    enum { MAX_DIGITS = 19 }; /* `magnitude` has wrapped around if there are more */
    if (magnitude > (uint64_t)INT64_MAX + (*text == '-') ||
        (end - digits > MAX_DIGITS && end - digits - (ptrdiff_t)strspn(digits, "0") > MAX_DIGITS))
        return RELOAD_ERROR_RANGE;
    if (magnitude == 0 && text[1]) /* The engine writes and reads 00 and -0 as strings. */
        return RELOAD_NOT_FOUND;
    *number = Reload_Integer((int64_t)(*text == '-' ? 0 - magnitude : magnitude));
    return RELOAD_OK;
}

ReloadStatus xml_parse_number(const char *text, size_t size, ReloadValue *number)
{
    const char *digits = text + (*text == '-' || *text == '+');
    const char *rest = digits;
    uint64_t magnitude = 0;
    for (; is_digit(*rest); rest++)
        magnitude = magnitude * 10 + (uint64_t)(*rest - '0');
    if (rest == digits && (*rest != '.' || !is_digit(rest[1])))
        return RELOAD_NOT_FOUND;
    if (rest == text + size)
        return finish_integer(text, digits, rest, magnitude, number);

    if (*rest == '.')
        rest = skip_digits(rest + 1);
    if (*rest && *rest != 'e' && *rest != 'E')
        return RELOAD_NOT_FOUND;
    char *end;
    double real = strtod(text, &end); /* Tools stay in the C locale. */
    /* The engine also takes 12e4567 and 0e12, which may well be parts of a hash, for strings. */
    if (end != text + size || !__builtin_isfinite(real) || (real == 0 && *rest))
        return RELOAD_NOT_FOUND;
    *number = Reload_Float(real);
    return RELOAD_OK;
}
