#include "text/meaning.h"

#include "base/number.h"
#include "text/floats.h"

#include <stdckdint.h>

#include <reload/text.h>

static const char *const annotation_names[] = {[ANNOTATION_UTF8] = "utf8",
                                               [ANNOTATION_BASE64] = "base64",
                                               [ANNOTATION_F64BITS] = "f64bits",
                                               [ANNOTATION_RELOAD] = "reload"};

bool halt_for_memory(struct scanner *scanner, const char *place, const struct memory *memory)
{
    ReloadError cause;
    ReloadStatus status = memory_failure(memory, &cause);
    return scanner_halt(scanner, place, status, "%s", cause.message);
}

/* Empties `scratch` and makes room in it for the token and `extra` bytes. */
static char *room_for(struct scanner *scanner, const struct token *token, size_t extra,
                      struct buffer *scratch)
{
    scratch->size = 0;
    char *bytes = buffer_reserve(scratch, token->size + extra);
    if (!bytes)
        halt_for_memory(scanner, token->start, scratch->memory);
    return bytes;
}

static bool text_value(struct scanner *scanner, const struct token *token, bool utf8,
                       struct buffer *scratch, ReloadValue *value)
{
    *value = Reload_Bytes(token->body, token->size);
    if (token->plain)
        return true;
    char *bytes = room_for(scanner, token, 0, scratch);
    value->string = bytes;
    return bytes && unquote(scanner, token, utf8, bytes, &value->size);
}

static bool spells(ReloadValue text, const char *word)
{
    return text.size == strlen(word) && memcmp(text.string, word, text.size) == 0;
}

bool term_annotation(struct scanner *scanner, const struct term *term, struct buffer *scratch,
                     enum annotation *annotation)
{
    *annotation = ANNOTATION_NONE;
    if (term->annotation.kind == TOKEN_NONE)
        return true;
    ReloadValue text;
    if (!text_value(scanner, &term->annotation, true, scratch, &text))
        return false;
    for (*annotation = ANNOTATION_UTF8; *annotation <= ANNOTATION_RELOAD; ++*annotation) {
        if (spells(text, annotation_names[*annotation]))
            return true;
    }
    if (spells(text, "omitted"))
        return scanner_refuse(scanner, term->start, RELOAD_ERROR_INCOMPLETE,
                              "(omitted) marks what a shortened dump left out, which converting "
                              "it would lose; make a full dump");
    return scanner_refuse(scanner, term->start, RELOAD_ERROR_STRUCTURE,
                          "unknown annotation (%.*s); there are (utf8), (base64) and (f64bits)",
                          shown_size(text.string, text.size), text.string);
}

static bool refuse_annotation(struct scanner *scanner, const struct term *term,
                              enum annotation annotation)
{
    static const char *const places[] = {[ANNOTATION_UTF8] = "a string or a name",
                                         [ANNOTATION_BASE64] = "a string value",
                                         [ANNOTATION_F64BITS] = "an integer",
                                         [ANNOTATION_RELOAD] = "a line before the root"};
    return scanner_refuse(scanner, term->start, RELOAD_ERROR_STRUCTURE, "(%s) can only mark %s",
                          annotation_names[annotation], places[annotation]);
}

static bool refuse_range(struct scanner *scanner, const struct token *token, const char *why)
{
    return scanner_refuse(scanner, token->start, RELOAD_ERROR_RANGE, "%.*s is out of range: %s",
                          shown_size(token->body, token->size), token->body, why);
}

static bool read_magnitude(const struct token *token, uint64_t *magnitude)
{
    size_t i = (*token->body == '-' || *token->body == '+') + (token->radix == 10 ? 0U : 2U);
    for (*magnitude = 0; i < token->size; i++) {
        if (token->body[i] != '_' && (ckd_mul(magnitude, *magnitude, token->radix) ||
                                      ckd_add(magnitude, *magnitude, digit_value(token->body[i]))))
            return false;
    }
    return true;
}

static bool integer_value(struct scanner *scanner, const struct token *token, ReloadValue *value)
{
    bool negative = *token->body == '-';
    uint64_t magnitude;
    if (!read_magnitude(token, &magnitude) || magnitude > (uint64_t)INT64_MAX + negative)
        return refuse_range(scanner, token, "an integer has 64 bits, with the sign");
    *value = Reload_Integer((int64_t)(negative ? 0 - magnitude : magnitude));
    return true;
}

static bool bits_value(struct scanner *scanner, const struct token *token, ReloadValue *value)
{
    uint64_t bits;
    if (*token->body == '-' || !read_magnitude(token, &bits))
        return refuse_range(scanner, token, "(f64bits) takes 64 bits, without a sign");
    *value = (ReloadValue){.type = RELOAD_FLOAT, .integer = (int64_t)bits};
    return true;
}

static bool float_value(struct scanner *scanner, const struct token *token, struct buffer *scratch,
                        ReloadValue *value)
{
    char *text = room_for(scanner, token, 0, scratch);
    if (!text)
        return false;
    size_t size = 0;
    for (size_t i = 0; i < token->size; i++) {
        if (token->body[i] != '_')
            text[size++] = token->body[i];
    }
    text[size] = '\0';

    *value = Reload_Float(0);
    number_parse_float(text, size, &value->real);
    if (((uint64_t)value->integer & ~FLOAT_SIGN) == FLOAT_INFINITY)
        return refuse_range(scanner, token, "it is too large for a float");
    if (value->real == 0 && strcspn(text, "123456789") < strcspn(text, "eE"))
        return refuse_range(scanner, token, "as a float it would become zero");
    return true;
}

static bool base64_value(struct scanner *scanner, const struct token *token, struct buffer *scratch,
                         ReloadValue *value)
{
    char *bytes = room_for(scanner, token, 0, scratch);
    if (!bytes || !text_value(scanner, token, true, scratch, value))
        return false;
    if (Reload_DecodeBase64(value->string, value->size, bytes, &value->size) != RELOAD_OK)
        return scanner_refuse(scanner, token->start, RELOAD_ERROR_STRUCTURE,
                              "this is not base64, which has letters, digits, + and / in groups "
                              "of four, padded with =");
    value->string = bytes;
    return true;
}

bool term_value(struct scanner *scanner, const struct term *term, bool utf8, struct buffer *scratch,
                ReloadValue *value)
{
    const struct token *token = &term->token;
    enum annotation annotation;
    if (!term_annotation(scanner, term, scratch, &annotation))
        return false;
    if (annotation == ANNOTATION_UTF8 && token->kind == TOKEN_STRING)
        return text_value(scanner, token, true, scratch, value);
    if (annotation == ANNOTATION_BASE64 && token->kind == TOKEN_STRING)
        return base64_value(scanner, token, scratch, value);
    if (annotation == ANNOTATION_F64BITS && token->kind == TOKEN_INTEGER)
        return bits_value(scanner, token, value);
    if (annotation != ANNOTATION_NONE)
        return refuse_annotation(scanner, term, annotation);

    if (token->kind == TOKEN_STRING)
        return text_value(scanner, token, utf8, scratch, value);
    if (token->kind == TOKEN_INTEGER)
        return integer_value(scanner, token, value);
    if (token->kind == TOKEN_FLOAT)
        return float_value(scanner, token, scratch, value);
    *value = token->keyword;
    return true;
}

bool term_name(struct scanner *scanner, const struct term *term, bool utf8, const char *prefix,
               struct buffer *scratch)
{
    enum annotation annotation;
    if (!term_annotation(scanner, term, scratch, &annotation))
        return false;
    if (annotation != ANNOTATION_NONE && annotation != ANNOTATION_UTF8)
        return refuse_annotation(scanner, term, annotation);
    if (!room_for(scanner, &term->token, strlen(prefix), scratch))
        return false;

    buffer_append_string(scratch, prefix);
    char *name = scratch->bytes + scratch->size;
    size_t size;
    if (!unquote(scanner, &term->token, utf8 || annotation == ANNOTATION_UTF8, name, &size))
        return false;
    if (memchr(name, '\0', size))
        return scanner_refuse(scanner, term->start, RELOAD_ERROR_RANGE,
                              "NUL is out of range for a name");
    name[size] = '\0';
    scratch->size += size;
    return true;
}
