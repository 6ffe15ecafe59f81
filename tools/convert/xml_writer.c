#include "convert/xml.h"

#include "common/blob.h"
#include "common/report.h"
#include "convert/sink.h"
#include "convert/xml_dialect.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* How a value is written. Up to FORM_TEXT, an attribute can hold it. */
enum form {
    FORM_NONE,
    FORM_INTEGER,
    FORM_FLOAT,
    FORM_PLAIN, /* text that is copied as it is */
    FORM_TEXT,
    FORM_WRAPPED,
    FORM_UTF8,
    FORM_BASE64,
    FORM_OMITTED,
    FORM_SPECIAL_FLOAT
};

struct name {
    bool is_known, is_element, is_attribute;
    uint8_t short_size; /* of `text`, the copy of a short element name; otherwise 0 */
    char text[SHORT_SIZE];
    size_t last_tag; /* the latest to have this attribute, which no tag may have twice */
};

struct xml_writer {
    struct sink sink;
    struct name *names; /* by name_id */
    bool shorten;
    bool has_attributes; /* some name in the document could be one */

    /* A start tag stays open, and its value waits, for as long as its children are attributes. */
    bool tag_is_open;
    size_t tag_count;
    enum form held_form;
    ReloadValue held_value;
    struct blob held_string;
    bool out_of_memory;
};

static char *put_reference(char *out, uint32_t code_point)
{
    switch (code_point) {
    case '&':
        return put_string(out, "&amp;");
    case '<':
        return put_string(out, "&lt;");
    case '>':
        return put_string(out, "&gt;");
    case '"':
        return put_string(out, "&quot;");
    default:
        return put_string(put_integer(put_string(out, "&#"), code_point), ";");
    }
}

static char *put_in_text(char *out, uint32_t code_point)
{
    if (code_point != '\n' && code_point != '\t')
        return put_reference(out, code_point);
    *out = (char)code_point;
    return out + 1;
}

static const struct escapes text_escapes = {{'&', '<', '>', '>'}, put_in_text};
static const struct escapes attribute_escapes = {{'&', '<', '>', '"'}, put_reference};

/* Of valid UTF-8, the highest character, or 0 if there is one that XML forbids. */
static uint32_t highest_character(const char *text, size_t size)
{
    uint32_t highest = 0;
    for (size_t index = 0; index < size;) {
        uint32_t code_point;
        index += Reload_DecodeUtf8(text + index, size - index, &code_point);
        if (code_point == 0xFFFE || code_point == 0xFFFF)
            return 0;
        highest = code_point > highest ? code_point : highest;
    }
    return highest;
}

static enum form form_of_string(const char *bytes, size_t size)
{
    if (plain_length(bytes, size, &text_escapes) == size)
        return xml_needs_wrapping(bytes, size) ? FORM_WRAPPED : FORM_PLAIN;
    ReloadStringKind kind = Reload_ClassifyString(bytes, size);
    if (kind == RELOAD_STRING_BINARY)
        return FORM_BASE64;
    /* The engine keeps text as UTF-8 only if Latin-1 cannot hold it. */
    if (kind == RELOAD_STRING_UTF8)
        return highest_character(bytes, size) > 0xFF ? FORM_UTF8 : FORM_BASE64;
    return xml_needs_wrapping(bytes, size) ? FORM_WRAPPED : FORM_TEXT;
}

static inline enum form form_of(const struct xml_writer *xml, const ReloadValue *value)
{
    if (value->type == RELOAD_INTEGER)
        return FORM_INTEGER;
    if (value->type == RELOAD_NULL)
        return FORM_NONE;
    if (value->type == RELOAD_FLOAT)
        return __builtin_isfinite(value->real) ? FORM_FLOAT : FORM_SPECIAL_FLOAT;
    if (xml->shorten && value->size > RELOAD_SHORT_STRING)
        return FORM_OMITTED;
    return form_of_string(value->string, value->size);
}

static void write_omission(struct sink *sink, const ReloadValue *value)
{
    char *out = sink_open(sink);
    sink->next +=
        snprintf(out, SINK_SLACK, XML_OMISSION_START "%" PRIu32 " hash %08" PRIX32 XML_OMISSION_END,
                 (uint32_t)value->size, Reload_Crc32(0, value->string, value->size));
}

static void write_value(struct sink *sink, enum form form, const ReloadValue *value)
{
    switch (form) {
    case FORM_NONE:
        return;
    case FORM_INTEGER:
        sink->next = put_integer(sink_open(sink), value->integer);
        return;
    case FORM_FLOAT:
        sink->next = put_float(sink_open(sink), *value);
        return;
    case FORM_PLAIN:
        sink_bytes(sink, value->string, value->size);
        return;
    case FORM_TEXT:
        sink_text(sink, value->string, value->size, false, &text_escapes);
        return;
    case FORM_BASE64:
        sink_base64(sink, value->string, value->size);
        return;
    case FORM_OMITTED:
        write_omission(sink, value);
        return;
    case FORM_WRAPPED:
    case FORM_UTF8:
        sink_string(sink, form == FORM_UTF8 ? "<r:ws r:type=\"utf8\">" : "<r:ws>");
        sink_text(sink, value->string, value->size, form == FORM_UTF8, &text_escapes);
        break;
    case FORM_SPECIAL_FLOAT:
        sink->next = put_float(put_string(sink_open(sink), "<r:ws r:type=\"float\">"), *value);
        break;
    }
    sink_string(sink, "</r:ws>");
}

/* Only ASCII, because the engine would store any other name in another encoding. */
static bool is_xml_name(const char *name)
{
    static const char characters[] = "0123456789.-_abcdefghijklmnopqrstuvwxyz"
                                     "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return *name >= 'A' && name[strspn(name, characters)] == '\0';
}

static bool is_attribute_name(const char *name)
{
    return *name == '@' && is_xml_name(name + 1) && strcmp(name, "@xmlns") != 0;
}

static void learn_name(struct name *name, const ReloadEntry *entry)
{
    name->is_known = true;
    name->is_element = is_xml_name(entry->name);
    name->is_attribute = is_attribute_name(entry->name);
    if (name->is_element && entry->name_size <= SHORT_SIZE) {
        name->short_size = (uint8_t)entry->name_size;
        memcpy(name->text, entry->name, name->short_size);
    }
}

/* Continues from `out`, and returns where a few more bytes may be put. */
static inline char *put_element_name(struct sink *sink, char *out, const struct name *name,
                                     const ReloadEntry *entry)
{
    if (name->short_size > 0)
        return (char *)memcpy(out, name->text, SHORT_SIZE) + name->short_size;
    if (!name->is_element)
        return put_string(out, "r:_");
    sink->next = out;
    sink_bytes(sink, entry->name, entry->name_size);
    return sink_open(sink);
}

static void write_odd_name(struct sink *sink, const char *name, size_t size)
{
    ReloadStringKind kind = Reload_ClassifyString(name, size);
    bool is_utf8 = kind == RELOAD_STRING_UTF8;
    if (kind == RELOAD_STRING_BINARY || (is_utf8 && highest_character(name, size) == 0)) {
        sink_string(sink, " r:base64-name=\"");
        sink_base64(sink, name, size);
    } else {
        sink_string(sink, is_utf8 ? " r:utf8-name=\"" : " r:name=\"");
        sink_text(sink, name, size, is_utf8, &attribute_escapes);
    }
    sink_string(sink, "\"");
}

static void write_attribute(struct sink *sink, const ReloadEntry *entry, enum form form)
{
    sink_string(sink, " ");
    sink_bytes(sink, entry->name + 1, entry->name_size - 1);
    sink_string(sink, "=\"");
    if (entry->value.type == RELOAD_STRING)
        sink_text(sink, entry->value.string, entry->value.size, false, &attribute_escapes);
    else
        write_value(sink, form, &entry->value);
    sink_string(sink, "\"");
}

static void hold_tag_open(struct xml_writer *xml, enum form form, const ReloadValue *value)
{
    xml->tag_is_open = true;
    xml->tag_count++;
    xml->held_form = form;
    xml->held_value = *value;
    if (value->type != RELOAD_STRING)
        return;
    xml->held_string.size = 0;
    if (blob_append(&xml->held_string, value->string, value->size) != RELOAD_OK) {
        xml->out_of_memory = true;
        xml->sink.status = RELOAD_ERROR_NO_MEMORY;
    }
    xml->held_value.string = xml->held_string.data;
}

static void close_held_tag(struct xml_writer *xml)
{
    xml->tag_is_open = false;
    sink_string(&xml->sink, ">");
    write_value(&xml->sink, xml->held_form, &xml->held_value);
}

static inline void write_end_tag(struct xml_writer *xml, char *out, const ReloadEntry *entry)
{
    out = put_element_name(&xml->sink, put_string(out, "</"), &xml->names[entry->name_id], entry);
    xml->sink.next = put_string(out, ">");
}

static void write_element(struct xml_writer *xml, const struct name *name, enum form form,
                          const ReloadEntry *entry)
{
    struct sink *sink = &xml->sink;
    char *out = put_string(sink_new_line(sink, entry->depth), "<");
    sink->next = put_element_name(sink, out, name, entry);
    if (entry->depth == 0)
        sink_string(sink, " xmlns:r=\"" XML_RELOAD_NAMESPACE "\"");
    if (!name->is_element && entry->name_size > 0)
        write_odd_name(sink, entry->name, entry->name_size);
    if (form == FORM_BASE64)
        sink_string(sink, " r:encoding=\"base64\"");

    if (entry->child_count == 0 && form == FORM_NONE) {
        sink_string(sink, " />");
    } else if (entry->child_count > 0 && xml->has_attributes) {
        hold_tag_open(xml, form, &entry->value);
    } else {
        sink_string(sink, ">");
        write_value(sink, form, &entry->value);
        if (entry->child_count == 0)
            write_end_tag(xml, sink_open(sink), entry);
    }
}

[[gnu::noinline]] static ReloadVisitAction enter_any_node(struct xml_writer *xml,
                                                          const ReloadEntry *entry)
{
    struct name *name = &xml->names[entry->name_id];
    if (!name->is_known)
        learn_name(name, entry);
    enum form form = form_of(xml, &entry->value);

    if (xml->tag_is_open && name->is_attribute && name->last_tag != xml->tag_count &&
        entry->child_count == 0 && form <= FORM_TEXT) {
        name->last_tag = xml->tag_count;
        write_attribute(&xml->sink, entry, form);
    } else {
        if (xml->tag_is_open)
            close_held_tag(xml);
        write_element(xml, name, form, entry);
    }
    return sink_action(&xml->sink);
}

/* Most nodes have a short name and an integer or null, and take this short way. */
static ReloadVisitAction enter_node(void *context, const ReloadEntry *entry)
{
    struct xml_writer *xml = context;
    const struct name *name = &xml->names[entry->name_id];
    size_t name_size = name->short_size;
    if (name_size == 0 || entry->value.type > RELOAD_INTEGER || xml->has_attributes)
        return enter_any_node(xml, entry);

    char *out = put_string(sink_new_line(&xml->sink, entry->depth), "<");
    out = (char *)memcpy(out, name->text, SHORT_SIZE) + name_size;
    if (entry->value.type == RELOAD_NULL) {
        out = entry->child_count > 0 ? put_string(out, ">") : put_string(out, " />");
    } else {
        out = put_integer(put_string(out, ">"), entry->value.integer);
        if (entry->child_count == 0) {
            out = (char *)memcpy(put_string(out, "</"), name->text, SHORT_SIZE) + name_size;
            out = put_string(out, ">");
        }
    }
    xml->sink.next = out;
    return sink_action(&xml->sink);
}

[[gnu::noinline]] static void end_parent(struct xml_writer *xml, const ReloadEntry *entry)
{
    if (xml->tag_is_open) {
        close_held_tag(xml);
        write_end_tag(xml, sink_open(&xml->sink), entry);
    } else {
        write_end_tag(xml, sink_new_line(&xml->sink, entry->depth), entry);
    }
}

static ReloadVisitAction leave_node(void *context, const ReloadEntry *entry)
{
    struct xml_writer *xml = context;
    if (entry->child_count > 0)
        end_parent(xml, entry);
    return RELOAD_VISIT_CONTINUE;
}

ReloadStatus xml_write(ReloadNode node, const ReloadWriter *writer, bool shorten,
                       ReloadError *error)
{
    static const ReloadVisitor visitor = {.enter = enter_node, .leave = leave_node};
    ReloadDoc document = Reload_GetDocument(node);
    size_t name_count = Reload_NumNames(document);
    struct xml_writer xml = {.names = calloc(name_count + 1, sizeof *xml.names),
                             .shorten = shorten};
    if (!xml.names)
        return fail_system(error, Reload_DocumentName(document), ENOMEM);
    for (size_t index = 0; index < name_count; index++)
        xml.has_attributes |= is_attribute_name(Reload_GetName(document, index));

    sink_start(&xml.sink, writer);
    sink_string(&xml.sink, "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>");
    ReloadStatus status = sink_visit(&xml.sink, node, &visitor, &xml, error);
    free(xml.names);
    free(xml.held_string.data);
    return xml.out_of_memory ? fail_system(error, Reload_DocumentName(document), ENOMEM) : status;
}
