/* The getters, and the engine's conversions between types. */
#include "tree/value.h"

#include "base/charset.h"
#include "base/number.h"
#include "tree/load.h"
#include "tree/notes.h"

ReloadStatus Reload_GetValue(ReloadNode node, ReloadValue *value)
{
    if (!value)
        return RELOAD_ERROR_ARGUMENT;
    struct document *document = owner_of(node);
    ReloadStatus status =
        document ? ensure_string(document, index_of(node)) : Reload_NodeStatus(node);
    if (document && status == RELOAD_OK)
        get_value(document, record_at(document, index_of(node)), value);
    else
        *value = Reload_Null();
    return status;
}

static int64_t round_half_to_even(double real)
{
    if (!(real >= -0x1p63 && real < 0x1p63))
        return INT64_MIN;
    int64_t whole = (int64_t)real;
    double fraction = real - (double)whole;
    double excess = fraction < 0 ? -fraction : fraction;
    if (excess > 0.5 || (excess == 0.5 && whole % 2))
        whole += real < 0 ? -1 : 1;
    return whole;
}

static const char *skip_white_space(const char *text)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): only a deferred string is NULL */
    return text + strspn(text, " \t\n\v\f\r");
}

/* BASIC's prefixes: &h, &o and &b. */
static uint32_t radix_of(const char *text)
{
    switch (text[0] == '&' ? text[1] | 0x20 : 0) {
    case 'h':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 10;
    }
}

static uint32_t digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (uint32_t)(digit - '0');
    int letter = digit | 0x20;
    return letter >= 'a' && letter <= 'f' ? (uint32_t)(letter - 'a' + 10) : UINT32_MAX;
}

static int64_t leading_integer(const char *text)
{
    text = skip_white_space(text);
    uint32_t radix = radix_of(text);
    bool negative = *text == '-';
    text += radix != 10 ? 2 : (negative || *text == '+');

    /* After a prefix the digits are a bit pattern, so &hFFFFFFFFFFFFFFFF is -1. */
    uint64_t most = radix == 10 ? INT64_MAX : UINT64_MAX;
    uint64_t magnitude = 0;
    for (; digit_value(*text) < radix; text++) {
        if (magnitude > (most - digit_value(*text)) / radix)
            return INT64_MIN;
        magnitude = magnitude * radix + digit_value(*text);
    }
    return negative ? -(int64_t)magnitude : (int64_t)magnitude;
}

static int64_t as_integer(ReloadValue value)
{
    if (value.type == RELOAD_STRING)
        return leading_integer(value.string);
    return value.type == RELOAD_FLOAT ? round_half_to_even(value.real) : value.integer;
}

static double as_float(ReloadValue value)
{
    if (value.type != RELOAD_STRING)
        return value.type == RELOAD_FLOAT ? value.real : (double)value.integer;
    const char *text = skip_white_space(value.string);
    if (radix_of(text) != 10)
        return (double)leading_integer(text);
    double real;
    number_parse_float(text, value.size - (size_t)(text - value.string), &real);
    return real;
}

int64_t Reload_Layout1Integer(ReloadNode node)
{
    ReloadValue value;
    Reload_GetValue(node, &value);
    return as_integer(value);
}

double Reload_Layout1Float(ReloadNode node)
{
    ReloadValue value;
    Reload_GetValue(node, &value);
    return as_float(value);
}

/* The text of a number, or Latin-1 as UTF-8. */
static char *make_text(struct pool *strings, ReloadValue value)
{
    if (value.type != RELOAD_STRING) {
        char text[NUMBER_TEXT_CAPACITY];
        size_t size = value.type == RELOAD_FLOAT ? number_format_float(value.real, text)
                                                 : number_format_integer(value.integer, text);
        return pool_copy(strings, text, (uint32_t)size);
    }
    size_t size = value.size;
    for (size_t i = 0; i < value.size; i++)
        size += (uint8_t)value.string[i] >> 7;
    char *text = size <= PTRDIFF_MAX ? pool_allocate(strings, (uint32_t)size) : nullptr;
    if (text)
        latin1_to_utf8(value.string, value.size, text);
    return text;
}

static const char *noted_text(struct document *document, uint32_t index, ReloadValue value)
{
    struct note *note = find_note(document, index);
    const char *text = note ? atomic_load_explicit(&note->text, memory_order_acquire) : nullptr;
    if (text)
        return text;

    os_lock(&document->lock);
    note = make_note(document, index);
    if (note && !note->text)
        note->text = make_text(&document->strings, value);
    text = note ? note->text : nullptr;
    os_unlock(&document->lock);
    if (!text) {
        ReloadError failure;
        memory_failure(&document->memory, &failure);
        document_fail(document, index, &failure);
    }
    return text;
}

/* NULL without a node, or on failure. */
static const char *as_string(ReloadNode node, bool utf8, size_t *size)
{
    ReloadValue value;
    const char *string = nullptr;
    if (Reload_GetValue(node, &value) != RELOAD_OK) {
        /* `value` is null, with a size of 0. */
    } else if (value.type == RELOAD_NULL) {
        string = "";
    } else if (value.type == RELOAD_STRING &&
               (!utf8 || charset_of(value.string, value.size) != CHARSET_LATIN1)) {
        string = value.string;
    } else {
        string = noted_text(node.opaque.slot->object, index_of(node), value);
        value.size = string ? pool_string_size(string) : 0;
    }
    if (size)
        *size = value.size;
    return string;
}

static const char *or_else(const char *string, const char *fallback)
{
    return string ? string : fallback;
}

const char *Reload_Layout1String(ReloadNode node, size_t *size)
{
    return or_else(as_string(node, false, size), "");
}

const char *Reload_GetText(ReloadNode node, size_t *size)
{
    return or_else(as_string(node, true, size), "");
}

const char *Reload_GetZString(ReloadNode node, size_t *size)
{
    ReloadValue value;
    Reload_GetValue(node, &value);
    if (size)
        *size = value.size;
    return value.type == RELOAD_STRING ? value.string : nullptr;
}

static bool get_child_value(ReloadNode node, const char *name, ReloadValue *value)
{
    return Reload_GetValue(Reload_GetChildByName(node, name), value) == RELOAD_OK;
}

int64_t Reload_GetChildNodeInt(ReloadNode node, const char *name, int64_t fallback)
{
    ReloadValue value;
    return get_child_value(node, name, &value) ? as_integer(value) : fallback;
}

double Reload_GetChildNodeFloat(ReloadNode node, const char *name, double fallback)
{
    ReloadValue value;
    return get_child_value(node, name, &value) ? as_float(value) : fallback;
}

bool Reload_GetChildNodeBool(ReloadNode node, const char *name, bool fallback)
{
    return Reload_GetChildNodeInt(node, name, fallback) != 0;
}

const char *Reload_GetChildNodeStr(ReloadNode node, const char *name, const char *fallback)
{
    return or_else(as_string(Reload_GetChildByName(node, name), false, nullptr), fallback);
}

const char *Reload_GetChildNodeText(ReloadNode node, const char *name, const char *fallback)
{
    return or_else(as_string(Reload_GetChildByName(node, name), true, nullptr), fallback);
}

bool Reload_GetChildNodeExists(ReloadNode node, const char *name)
{
    return Reload_IsNode(Reload_GetChildByName(node, name));
}
