#include "convert/json.h"

#include "common/report.h"
#include "convert/sink.h"

#include <errno.h>
#include <stdlib.h>

/* Readers that keep numbers as doubles round the integers beyond this. */
constexpr int64_t MAX_SAFE_INTEGER = ((int64_t)1 << 53) - 1;

/* A copy of a name that is short and needs no escapes; otherwise `size` is 0. */
struct short_name {
    bool is_known;
    uint8_t size;
    char text[SHORT_SIZE];
};

struct json_writer {
    struct sink sink;
    bool follows_sibling;
    struct short_name *names; /* by name_id */
};

static char *put_escape(char *out, uint32_t code_point)
{
    static const char characters[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    const char *character = code_point < 0x80 ? strchr(characters, (int)code_point) : nullptr;
    *out++ = '\\';
    if (character && *character) {
        *out++ = letters[character - characters];
        return out;
    }
    *out++ = 'u';
    for (int shift = 12; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[code_point >> shift & 15];
    return out;
}

static const struct escapes json_escapes = {{'"', '\\', '"', '\\'}, put_escape};

/* Writes a name's text, its closing quote and, if it needs one, its encoding. */
static void write_name(struct json_writer *json, const ReloadEntry *entry)
{
    struct short_name *name = &json->names[entry->name_id];
    if (!name->is_known && entry->name_size <= SHORT_SIZE &&
        plain_length(entry->name, entry->name_size, &json_escapes) == entry->name_size) {
        name->size = (uint8_t)entry->name_size;
        memcpy(name->text, entry->name, name->size);
    }
    name->is_known = true;

    bool is_utf8 = Reload_ClassifyString(entry->name, entry->name_size) == RELOAD_STRING_UTF8;
    sink_text(&json->sink, entry->name, entry->name_size, is_utf8, &json_escapes);
    sink_string(&json->sink, is_utf8 ? "\",\"name_encoding\":\"utf8\"" : "\"");
}

static void write_string(struct sink *sink, const char *bytes, size_t size)
{
    if (plain_length(bytes, size, &json_escapes) == size) {
        sink_bytes(sink, bytes, size);
        sink_string(sink, "\"");
        return;
    }
    ReloadStringKind kind = Reload_ClassifyString(bytes, size);
    if (kind == RELOAD_STRING_BINARY) {
        sink_base64(sink, bytes, size);
        sink_string(sink, "\",\"encoding\":\"base64\"");
        return;
    }
    sink_text(sink, bytes, size, kind == RELOAD_STRING_UTF8, &json_escapes);
    sink_string(sink, kind == RELOAD_STRING_UTF8 ? "\",\"encoding\":\"utf8\"" : "\"");
}

static char *put_integer_members(char *out, int64_t integer)
{
    out = put_integer(put_string(out, ",\"type\":\"integer\",\"value\":"), integer);
    if (integer >= -MAX_SAFE_INTEGER && integer <= MAX_SAFE_INTEGER)
        return out;
    return put_string(put_integer(put_string(out, ",\"exact\":\""), integer), "\"");
}

static char *put_float_members(char *out, ReloadValue value)
{
    out = put_string(out, ",\"type\":\"float\",\"value\":");
    if (__builtin_isfinite(value.real))
        return put_float(out, value);
    return put_string(put_float(put_string(out, "null,\"exact\":\""), value), "\"");
}

static ReloadVisitAction enter_node(void *context, const ReloadEntry *entry)
{
    struct json_writer *json = context;
    struct sink *sink = &json->sink;
    if (json->follows_sibling)
        sink_string(sink, ",");
    char *out = entry->depth > 0 ? sink_new_line(sink, entry->depth) : sink_open(sink);
    out = put_string(out, "{\"name\":\"");

    const struct short_name *name = &json->names[entry->name_id];
    if (name->size > 0) {
        out = put_string((char *)memcpy(out, name->text, SHORT_SIZE) + name->size, "\"");
    } else {
        sink->next = out;
        write_name(json, entry);
        out = sink_open(sink);
    }

    if (entry->value.type == RELOAD_INTEGER) {
        out = put_integer_members(out, entry->value.integer);
    } else if (entry->value.type == RELOAD_NULL) {
        out = put_string(out, ",\"type\":\"null\",\"value\":null");
    } else if (entry->value.type == RELOAD_FLOAT) {
        out = put_float_members(out, entry->value);
    } else {
        sink->next = put_string(out, ",\"type\":\"string\",\"value\":\"");
        write_string(sink, entry->value.string, entry->value.size);
        out = sink_open(sink);
    }
    sink->next = put_string(out, ",\"children\":[");
    json->follows_sibling = false;
    return sink_action(sink);
}

static ReloadVisitAction leave_node(void *context, const ReloadEntry *entry)
{
    struct json_writer *json = context;
    struct sink *sink = &json->sink;
    char *out = entry->child_count > 0 ? sink_new_line(sink, entry->depth) : sink_open(sink);
    sink->next = put_string(out, "]}");
    json->follows_sibling = true;
    return RELOAD_VISIT_CONTINUE;
}

ReloadStatus json_write(ReloadNode node, const ReloadWriter *writer, ReloadError *error)
{
    static const ReloadVisitor visitor = {.enter = enter_node, .leave = leave_node};
    ReloadDoc document = Reload_GetDocument(node);
    struct json_writer json;
    json.follows_sibling = false;
    json.names = calloc(Reload_NumNames(document) + 1, sizeof *json.names);
    if (!json.names)
        return fail_system(error, Reload_DocumentName(document), ENOMEM);
    sink_start(&json.sink, writer);
    ReloadStatus status = sink_visit(&json.sink, node, &visitor, &json, error);
    free(json.names);
    return status;
}
