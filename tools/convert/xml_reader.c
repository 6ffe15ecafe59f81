#include "convert/xml.h"

#include "common/report.h"
#include "convert/xml_builder.h"
#include "convert/xml_dialect.h"

#include <reload/reload.h>

#include <errno.h>
#include <expat.h>
#include <stdlib.h>
#include <strings.h>

/* Large, because Expat scans an unfinished tag or comment again with each piece. */
enum { PIECE_SIZE = 64 << 20 };

struct xml_reader {
    XML_Parser parser;
    const struct saved_file *file;
    size_t start; /* past any blank lines, which XML forbids before its declaration */
    ReloadStatus status;
    char foreign_encoding[64]; /* declared, and unknown to Expat */
    struct xml_builder builder;
};

/* Puts the parser's position before the cause that the error already holds. */
static void add_place(struct xml_reader *reader)
{
    unsigned long line = XML_GetCurrentLineNumber(reader->parser);
    unsigned long column = XML_GetCurrentColumnNumber(reader->parser) + 1;
    bool on_first_line = line == 1;
    for (size_t index = reader->start; index > 0; index--) {
        bool ends_line = reader->file->bytes[index - 1] == '\n';
        on_first_line &= !ends_line;
        line += ends_line;
        column += on_first_line;
    }

    char path[200];
    size_t length = Reload_GetNodePath(reader->builder.node, path, sizeof path);
    bool has_path = length > 1 && length < sizeof path;
    ReloadError *error = reader->builder.error;
    fail(error, error->status, "%s:%lu:%lu: %s%s%s%s", reader->file->name, line, column,
         has_path ? "in " : "", has_path ? path : "", has_path ? ": " : "", error->message);
    error->line = (uint32_t)line;
    error->column = (uint32_t)column;
}

static void stop(struct xml_reader *reader, ReloadStatus status)
{
    reader->status = status;
    add_place(reader);
    XML_StopParser(reader->parser, XML_FALSE);
    /* Expat may have more to report before it stops. */
    XML_SetElementHandler(reader->parser, nullptr, nullptr);
    XML_SetCharacterDataHandler(reader->parser, nullptr);
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes)
{
    struct xml_reader *reader = context;
    ReloadStatus status = xml_builder_start(&reader->builder, name, attributes);
    if (status != RELOAD_OK)
        stop(reader, status);
}

static void XMLCALL on_text(void *context, const char *text, int size)
{
    struct xml_reader *reader = context;
    if (reader->status != RELOAD_OK) /* Expat keeps this handler for the rest of a run of text. */
        return;
    ReloadStatus status = xml_builder_text(&reader->builder, text, (size_t)size);
    if (status != RELOAD_OK)
        stop(reader, status);
}

static void XMLCALL on_end(void *context, const char *)
{
    struct xml_reader *reader = context;
    ReloadStatus status = xml_builder_end(&reader->builder);
    if (status != RELOAD_OK)
        stop(reader, status);
}

/* A DTD can multiply a file's size many times over, or hold data in a file that is not read. */
static void XMLCALL on_doctype(void *context, const char *, const char *system_id, const char *,
                               int has_subset)
{
    struct xml_reader *reader = context;
    if (system_id || has_subset)
        stop(reader, fail(reader->builder.error, RELOAD_ERROR_UNSUPPORTED,
                          "a DTD and its entities are not read; remove the DOCTYPE"));
}

/* The engine declares Latin-1, and many editors save UTF-8 without a look at the declaration. */
static void XMLCALL on_declaration(void *context, const char *, const char *encoding, int)
{
    struct xml_reader *reader = context;
    const struct saved_file *file = reader->file;
    if (encoding && !file->is_unicode && strcasecmp(encoding, "iso-8859-1") == 0 &&
        Reload_ClassifyString(file->bytes, file->size) == RELOAD_STRING_UTF8)
        stop(reader, fail(reader->builder.error, RELOAD_ERROR_ENCODING,
                          "the file declares %s but looks like UTF-8; say which it is with "
                          "--encoding utf-8 or --encoding iso-8859-1",
                          encoding));
}

static int XMLCALL on_foreign_encoding(void *context, const char *name, XML_Encoding *)
{
    struct xml_reader *reader = context;
    (void)snprintf(reader->foreign_encoding, sizeof reader->foreign_encoding, "%s", name);
    return XML_STATUS_ERROR;
}

static ReloadStatus describe_expat_error(const struct xml_reader *reader)
{
    ReloadError *error = reader->builder.error;
    const struct saved_file *file = reader->file;
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return fail(error, RELOAD_ERROR_NO_MEMORY, "%s", Reload_StatusText(RELOAD_ERROR_NO_MEMORY));
    if (strncmp(file->bytes, "RELD", 4) == 0)
        return fail(error, RELOAD_ERROR_SYNTAX, "this is a RELOAD document, not XML");
    if (reader->start == file->size)
        return fail(error, RELOAD_ERROR_SYNTAX, "the file is empty");
    if (code == XML_ERROR_NO_ELEMENTS && reader->builder.depth > 0)
        return fail(error, RELOAD_ERROR_SYNTAX, "the file ends before this element does");

    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    size_t offset = index < 0 ? file->size : reader->start + (size_t)index;
    uint32_t code_point;
    if (code == XML_ERROR_INCORRECT_ENCODING ||
        (offset < file->size &&
         Reload_DecodeUtf8(file->bytes + offset, file->size - offset, &code_point) == 0))
        return fail(error, RELOAD_ERROR_ENCODING,
                    "the text is not in its declared encoding, by default UTF-8; name the right "
                    "one with --encoding");
    bool may_be_text = code == XML_ERROR_INVALID_TOKEN || code == XML_ERROR_UNDEFINED_ENTITY;
    return fail(error, RELOAD_ERROR_SYNTAX, "ill-formed XML: %s%s", XML_ErrorString(code),
                may_be_text ? "; in text, write & as &amp; and < as &lt;" : "");
}

static ReloadStatus run_parser(struct xml_reader *reader)
{
    XML_Parser parser = reader->parser;
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    XML_SetXmlDeclHandler(parser, on_declaration);
    XML_SetUnknownEncodingHandler(parser, on_foreign_encoding, reader);

    const char *next = reader->file->bytes + reader->start;
    size_t left = reader->file->size - reader->start;
    bool is_sound;
    do {
        size_t size = left < PIECE_SIZE ? left : PIECE_SIZE;
        left -= size;
        is_sound = XML_Parse(parser, next, (int)size, left == 0) == XML_STATUS_OK;
        next += size;
    } while (is_sound && left > 0);

    if (!is_sound && reader->status == RELOAD_OK) {
        reader->status = describe_expat_error(reader);
        add_place(reader);
    }
    return reader->status;
}

static ReloadStatus read_file(struct xml_reader *reader, const struct saved_file *file,
                              const struct xml_read_options *options, ReloadError *error)
{
    ReloadDoc document = Reload_CreateDocument(options->document, error);
    *reader = (struct xml_reader){
        .file = file, .builder = {.document = document, .utf8 = options->utf8, .error = error}};
    if (!Reload_IsDocument(document))
        return error->status;
    while (is_xml_space(file->bytes[reader->start]))
        reader->start++;

    /* A mark or --encoding knows better than a declaration that was written earlier. */
    reader->parser = XML_ParserCreate(file->is_unicode ? "UTF-8" : nullptr);
    ReloadStatus status =
        reader->parser ? run_parser(reader) : fail_system(error, file->name, ENOMEM);
    XML_ParserFree(reader->parser);
    free(reader->builder.text.data);
    if (status != RELOAD_OK)
        Reload_FreeDocument(document);
    return status;
}

ReloadStatus xml_read(struct saved_file *file, const struct xml_read_options *options,
                      ReloadDoc *document, ReloadError *error)
{
    struct xml_reader reader;
    ReloadStatus status = read_file(&reader, file, options, error);
    if (*reader.foreign_encoding) {
        status = saved_file_convert(file, reader.foreign_encoding, error);
        if (status == RELOAD_OK)
            status = read_file(&reader, file, options, error);
    }
    *document = reader.builder.document;
    return status;
}
