#include "support/sketch.h"

#include "support/builder.h"
#include "support/files.h"
#include "support/require.h"

#include <reload/document.h>

#include <inttypes.h>

#define DELIMITERS " ={}'"

enum { SHORTEST_PATTERN_SHOWN = 16 };

static struct bytes read_escaped(const char **text, const char *stops)
{
    struct bytes bytes = bytes_from_hex("");
    for (; !strchr(stops, **text); ++*text) {
        char byte = **text;
        if (byte == '%') {
            char pair[] = {(*text)[1], (*text)[2], '\0'};
            byte = (char)strtol(pair, nullptr, 16);
            *text += 2;
        }
        bytes_append(&bytes, &byte, 1);
    }
    return bytes;
}

/* A string's bytes go to `storage`. */
static ReloadValue read_value(const char **text, struct bytes *storage)
{
    if (**text != '=')
        return Reload_Null();
    const char *start = ++*text;
    if (*start == '\'') {
        ++*text;
        *storage = read_escaped(text, "'");
        REQUIRE(*(*text)++ == '\'');
        return Reload_Bytes(storage->data, storage->size);
    }
    *text += strcspn(start, DELIMITERS);
    if (*start == '#') {
        *storage = bytes_pattern(strtoul(start + 1, nullptr, 10));
        return Reload_Bytes(storage->data, storage->size);
    }
    char *end = nullptr;
    int64_t integer = strtoll(start, &end, 10);
    return end == *text ? Reload_Integer(integer) : Reload_Float(strtod(start, nullptr));
}

static size_t count_children(const char *text)
{
    if (*text++ != '{')
        return 0;
    size_t count = 1;
    bool quoted = false;
    for (size_t depth = 1; depth > 0; text++) {
        REQUIRE(*text);
        quoted ^= *text == '\'';
        if (!quoted) {
            count += *text == ' ' && depth == 1;
            depth = depth + (*text == '{') - (*text == '}');
        }
    }
    return count;
}

struct bytes sketch_build(const char *sketch)
{
    struct builder builder = {};
    for (; *sketch; sketch += strspn(sketch, "{} ")) {
        struct bytes storage = {};
        struct bytes name = read_escaped(&sketch, DELIMITERS);
        ReloadValue value = read_value(&sketch, &storage);
        builder_add(&builder, strcmp(name.data, "_") ? name.data : "", value,
                    count_children(sketch));
        bytes_free(&name);
        bytes_free(&storage);
    }
    return builder_finish(&builder);
}

void sketch_write(const char *path, const char *sketch)
{
    struct bytes bytes = sketch_build(sketch);
    test_write_file(path, bytes.data, bytes.size);
    bytes_free(&bytes);
}

ReloadDoc sketch_load(const char *sketch)
{
    struct bytes bytes = sketch_build(sketch);
    ReloadDoc doc = Reload_LoadDocumentFromMemory(bytes.data, bytes.size, nullptr, nullptr);
    REQUIRE(Reload_IsDocument(doc));
    bytes_free(&bytes);
    return doc;
}

static void append_escaped(struct bytes *sketch, const char *data, size_t size, const char *stops)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)data[i];
        char escape[] = {'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 0xF]};
        if (byte < ' ' || byte > '~' || byte == '%' || strchr(stops, byte))
            bytes_append(sketch, escape, sizeof escape);
        else
            bytes_append(sketch, &byte, 1);
    }
}

static void append_string(struct bytes *sketch, const char *data, size_t size)
{
    struct bytes pattern = bytes_pattern(size < SHORTEST_PATTERN_SHOWN ? 0 : size);
    if (size > 0 && bytes_equal(pattern, data, size)) {
        bytes_print(sketch, "=#%zu", size);
    } else {
        bytes_append(sketch, "='", 2);
        append_escaped(sketch, data, size, "'");
        bytes_append(sketch, "'", 1);
    }
    bytes_free(&pattern);
}

static void append_node(struct bytes *sketch, ReloadNode node)
{
    const char *name = *Reload_NodeName(node) ? Reload_NodeName(node) : "_";
    append_escaped(sketch, name, strlen(name), DELIMITERS);
    ReloadValue value;
    ReloadStatus status = Reload_GetValue(node, &value);
    size_t start = sketch->size;
    if (status != RELOAD_OK) {
        bytes_print(sketch, "=!%d", status);
    } else if (value.type == RELOAD_INTEGER) {
        bytes_print(sketch, "=%" PRId64, value.integer);
    } else if (value.type == RELOAD_FLOAT) {
        bytes_print(sketch, "=%.17g", value.real);
        if (!strpbrk(sketch->data + start, ".en"))
            bytes_append(sketch, ".0", 2);
    } else if (value.type == RELOAD_STRING) {
        append_string(sketch, value.string, value.size);
    }
}

void sketch_append(struct bytes *sketch, ReloadNode node)
{
    if (!Reload_IsNode(node)) {
        bytes_print(sketch, "!%d", Reload_NodeStatus(node));
        return;
    }
    for (size_t depth = 0;; node = Reload_NextSibling(node)) {
        append_node(sketch, node);
        ReloadNode child = Reload_GetFirstChild(node);
        for (; Reload_IsNode(child); child = Reload_GetFirstChild(node), depth++) {
            bytes_append(sketch, "{", 1);
            node = child;
            append_node(sketch, node);
        }
        if (Reload_NodeStatus(child) != RELOAD_NOT_FOUND)
            bytes_print(sketch, "{!%d}", Reload_NodeStatus(child));
        for (; depth > 0 && !Reload_IsNode(Reload_NextSibling(node)); depth--) {
            bytes_append(sketch, "}", 1);
            node = Reload_NodeParent(node);
        }
        if (depth == 0)
            return;
        bytes_append(sketch, " ", 1);
    }
}

const char *sketch_of(ReloadNode node)
{
    static struct bytes sketch;
    sketch.size = 0;
    sketch_append(&sketch, node);
    return sketch.data;
}
