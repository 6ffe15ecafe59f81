#include "text/spell.h"

#include "base/charset.h"
#include "base/number.h"
#include "base/quote.h"
#include "text/floats.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_NOTE = 64 };

void speller_start(struct speller *speller, const ReloadWriter *writer,
                   const ReloadPrintOptions *options)
{
    speller->writer = writer;
    speller->options = options ? *options : (ReloadPrintOptions){};
    speller->status = writer && writer->write ? RELOAD_OK : RELOAD_ERROR_ARGUMENT;
    speller->next = speller->text;
}

ReloadStatus speller_flush(struct speller *speller)
{
    size_t size = (size_t)(speller->next - speller->text);
    if (size && speller->status == RELOAD_OK)
        speller->status = speller->writer->write(speller->writer->context, speller->text, size);
    speller->next = speller->text;
    return speller->status;
}

void spell_quoted(struct speller *speller, const char *bytes, size_t size, bool utf8)
{
    struct quoting rest = {bytes, size, utf8, speller->options.ascii};
    spell_literal(speller, "\"");
    while (rest.size && speller->status == RELOAD_OK) {
        char *text = speller_reserve(speller, LONGEST_ESCAPE);
        speller->next += quote_piece(&rest, text, speller_room(speller));
    }
    spell_literal(speller, "\"");
}

static void spell_marked(struct speller *speller, const char *bytes, size_t size, bool utf8)
{
    if (utf8)
        spell_literal(speller, "(utf8)");
    spell_quoted(speller, bytes, size, utf8);
}

void spell_text(struct speller *speller, const char *bytes, size_t size)
{
    spell_marked(speller, bytes, size, charset_of(bytes, size) == CHARSET_UTF8);
}

void spell_name(struct speller *speller, const char *name, size_t size)
{
    if (!is_bare_name(name, size)) {
        spell_text(speller, name, size);
        return;
    }
    for (size_t piece; size; name += piece, size -= piece) {
        piece = MINIMUM(size, (size_t)SPELLER_CAPACITY);
        memcpy(speller_reserve(speller, piece), name, piece);
        speller->next += piece;
    }
}

static void spell_base64(struct speller *speller, const char *bytes, size_t size)
{
    spell_literal(speller, "(base64)\"");
    for (size_t piece; size && speller->status == RELOAD_OK; bytes += piece, size -= piece) {
        char *text = speller_reserve(speller, 4);
        piece = MINIMUM(size, speller_room(speller) / 4 * 3);
        speller->next += Reload_EncodeBase64(bytes, piece, text);
    }
    spell_literal(speller, "\"");
}

/* Most strings are short and need no escape, which one pass shows. */
static bool spell_plain(struct speller *speller, const char *bytes, size_t size)
{
    if (size > SPELLER_CAPACITY - 2 || plain_prefix(bytes, size) != size)
        return false;
    char *text = speller_reserve(speller, size + 2);
    text[0] = text[size + 1] = '"';
    if (size)
        memcpy(text + 1, bytes, size);
    speller->next = text + size + 2;
    return true;
}

static void spell_string(struct speller *speller, const char *bytes, size_t size)
{
    if (speller->options.shorten && size > RELOAD_SHORT_STRING) {
        char note[LONGEST_NOTE];
        (void)snprintf(note, sizeof note, "(omitted)\"%zu bytes, CRC-32 %08" PRIx32 "\"", size,
                       Reload_Crc32(0, bytes, size));
        spell_literal(speller, note);
    } else if (!spell_plain(speller, bytes, size)) {
        ReloadStringKind kind = Reload_ClassifyString(bytes, size);
        if (kind == RELOAD_STRING_BINARY)
            spell_base64(speller, bytes, size);
        else
            spell_marked(speller, bytes, size, kind == RELOAD_STRING_UTF8);
    }
}

/* By its bits, since some processors change a signalling NaN that is passed as a double. */
static void spell_float(struct speller *speller, const ReloadValue *value)
{
    uint64_t bits = (uint64_t)value->integer;
    char text[LONGEST_NOTE];
    if ((bits & ~FLOAT_SIGN) < FLOAT_INFINITY) {
        number_format_float(value->real, text);
        spell_literal(speller, text);
        if (!strpbrk(text, ".e"))
            spell_literal(speller, ".0");
    } else if ((bits & ~FLOAT_SIGN) == FLOAT_INFINITY) {
        spell_literal(speller, bits & FLOAT_SIGN ? "#-inf" : "#inf");
    } else if (bits == FLOAT_NAN) {
        spell_literal(speller, "#nan");
    } else {
        (void)snprintf(text, sizeof text, "(f64bits)0x%016" PRIx64, bits);
        spell_literal(speller, text);
    }
}

void spell_value(struct speller *speller, const ReloadValue *value)
{
    if (value->type == RELOAD_STRING) {
        spell_string(speller, value->string, value->size);
    } else if (value->type == RELOAD_INTEGER) {
        char *text = speller_reserve(speller, NUMBER_TEXT_CAPACITY);
        speller->next = text + number_format_integer(value->integer, text);
    } else if (value->type == RELOAD_FLOAT) {
        spell_float(speller, value);
    } else {
        spell_literal(speller, "#null");
    }
}

ReloadStatus Reload_PrintName(const char *name, const ReloadWriter *writer,
                              const ReloadPrintOptions *options)
{
    if (!name)
        return RELOAD_ERROR_ARGUMENT;
    struct speller speller;
    speller_start(&speller, writer, options);
    spell_name(&speller, name, strlen(name));
    return speller_flush(&speller);
}

ReloadStatus Reload_PrintValue(ReloadValue value, const ReloadWriter *writer,
                               const ReloadPrintOptions *options)
{
    if ((unsigned)value.type > RELOAD_STRING ||
        (value.type == RELOAD_STRING && value.size && !value.string))
        return RELOAD_ERROR_ARGUMENT;
    struct speller speller;
    speller_start(&speller, writer, options);
    spell_value(&speller, &value);
    return speller_flush(&speller);
}
