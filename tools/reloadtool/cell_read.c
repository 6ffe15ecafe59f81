#include "reloadtool/cell.h"

#include <reload/text.h>

void value_reader_free(struct value_reader *reader)
{
    free(reader->source.data);
    free(reader->storage.data);
}

/* The parser's lines and columns are those of `source`, which no user has seen. */
static ReloadStatus drop_place(ReloadError *error)
{
    const char *cause = strstr(error->message, ": ");
    return fail(error, error->status, "%s", cause ? cause + 2 : error->message);
}

static ReloadStatus parse(struct value_reader *reader, const char *source, ReloadValue *value,
                          ReloadError *error)
{
    const ReloadParseOptions options = {.utf8 = reader->utf8, .name = "value"};
    size_t size = strlen(source);
    ReloadStatus status =
        Reload_ParseValue(source, size, &options, value, reserve(&reader->storage, size), error);
    return status == RELOAD_OK ? status : drop_place(error);
}

static ReloadStatus read_number(struct value_reader *reader, const char *text, ReloadType type,
                                ReloadValue *value, ReloadError *error)
{
    static const char minus_sign[] = "\xe2\x88\x92"; /* as some spreadsheets write it */
    size_t sign_size = starts_with(text, minus_sign) ? strlen(minus_sign) : *text == '-';
    const char *digits = text + sign_size;
    truncate_to(&reader->source, 0);
    append_text(&reader->source, sign_size ? "-" : "");
    append_text(&reader->source, digits[0] == '.' ? "0" : ""); /* KDL has no .5 */
    append_text(&reader->source, digits);
    /* The parser would take what follows 1 in 1//2 for a comment. */
    ReloadStatus status = strpbrk(text, "/;\\") ? RELOAD_ERROR_SYNTAX
                                                : parse(reader, reader->source.data, value, error);
    if (status == RELOAD_OK && value->type == RELOAD_INTEGER && type == RELOAD_FLOAT)
        *value = Reload_Float((double)value->integer);
    if (status == RELOAD_ERROR_RANGE || (status == RELOAD_OK && value->type == type))
        return status;
    return fail(error, RELOAD_ERROR_TYPE, "'%.60s' is not %s", text,
                type == RELOAD_INTEGER ? "an integer, such as 9999 or -5"
                                       : "a float, such as 0.5 or -2");
}

static ReloadStatus read_non_string(struct value_reader *reader, const char *text, ReloadType type,
                                    ReloadValue *value, ReloadError *error)
{
    if (type != RELOAD_NULL)
        return read_number(reader, text, type, value, error);
    *value = Reload_Null();
    if (*text)
        return fail(error, RELOAD_ERROR_TYPE, "a null node cannot hold '%.60s'", text);
    return RELOAD_OK;
}

/* Spells text in quotes. Bytes that are no UTF-8 are left for the parser to refuse. */
static ReloadStatus quote(struct blob *source, const char *text, bool has_escapes,
                          ReloadError *error)
{
    const char *end = text + strlen(text), *pending = text;
    truncate_to(source, 0);
    append_text(source, "\"");
    while (text < end) {
        uint32_t code_point = (unsigned char)*text;
        size_t size =
            code_point < 0x80 ? 1 : Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
        if (code_point == '\\' && (has_escapes || starts_with(text, ESCAPE_START))) {
            if (!text[1] || !strchr("\\\"nrtu&", text[1]))
                return fail(error, RELOAD_ERROR_SYNTAX,
                            "a backslash starts no escape here; write \\\\ for the character");
            size = 2;
            if (text[1] == '&') {
                append(source, pending, (size_t)(text - pending));
                pending = text + size;
            }
        } else if (size > 0 &&
                   (code_point == '\\' || code_point == '"' || !Reload_IsPrintable(code_point))) {
            append(source, pending, (size_t)(text - pending));
            append_format(source, "\\u{%x}", (unsigned)code_point);
            pending = text + size;
        }
        text += size > 0 ? size : 1;
    }
    append(source, pending, (size_t)(end - pending));
    append_text(source, "\"");
    return RELOAD_OK;
}

static ReloadStatus read_text(struct value_reader *reader, const char *text, bool has_escapes,
                              ReloadValue *value, ReloadError *error)
{
    ReloadStatus status = quote(&reader->source, text, has_escapes, error);
    if (status == RELOAD_OK)
        status = parse(reader, reader->source.data, value, error);
    /* The parser's advice is about the text form. */
    char *advice = status == RELOAD_ERROR_ENCODING ? strstr(error->message, ", or mark") : nullptr;
    if (!advice || has_escapes)
        return status;
    *advice = '\0';
    return fail(error, status, "%s, or pass --utf8", error->message);
}

ReloadStatus read_cell(struct value_reader *reader, const char *cell, ReloadType type,
                       ReloadValue *value, ReloadError *error)
{
    if (type != RELOAD_STRING)
        return read_non_string(reader, starts_with(cell, "\\&") ? cell + 2 : cell, type, value,
                               error);
    if (starts_with(cell, "(utf8)") || starts_with(cell, "(base64)"))
        return parse(reader, cell, value, error);
    return read_text(reader, cell, true, value, error);
}

ReloadStatus read_argument(struct value_reader *reader, const char *text, ReloadType type,
                           ReloadValue *value, ReloadError *error)
{
    if (type != RELOAD_STRING)
        return read_non_string(reader, text, type, value, error);
    if (starts_with(text, BASE64_START))
        return parse(reader, text, value, error);
    return read_text(reader, text, false, value, error);
}

ReloadType type_by_spelling(struct value_reader *reader, const char *text)
{
    ReloadValue value;
    ReloadError ignored;
    if (parse(reader, text, &value, &ignored) != RELOAD_OK || value.type == RELOAD_NULL)
        return RELOAD_STRING;
    truncate_to(&reader->source, 0);
    append_value(&reader->source, value);
    return strcmp(reader->source.data, text) == 0 ? value.type : RELOAD_STRING;
}

bool same_value(ReloadValue a, ReloadValue b)
{
    if (a.type != b.type || a.type == RELOAD_NULL)
        return a.type == b.type;
    if (a.type == RELOAD_STRING)
        return a.size == b.size && memcmp(a.string, b.string, a.size) == 0;
    return a.integer == b.integer;
}
