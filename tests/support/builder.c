#include "support/builder.h"

#include "support/require.h"

enum { HEADER_SIZE = 13, TABLE_OFFSET_AT = 9, LARGEST_STORED_BLOCK = 0xFFFF };

struct open_node {
    size_t start, children_left;
};

static void store_number(char *place, uint64_t number, size_t width)
{
    for (size_t i = 0; i < width; i++)
        place[i] = (char)(number >> 8 * i);
}

void build_number(struct bytes *bytes, uint64_t number, size_t width)
{
    char encoded[8];
    store_number(encoded, number, width);
    bytes_append(bytes, encoded, width);
}

void build_vli(struct bytes *bytes, int64_t number)
{
    uint64_t rest = (uint64_t)(number < 0 ? ~number : number);
    uint64_t group = (rest & 0x3F) | (number < 0 ? 0x40 : 0);
    for (rest >>= 6; rest; rest >>= 7) {
        build_number(bytes, group | 0x80, 1);
        group = rest & 0x7F;
    }
    build_number(bytes, group, 1);
}

static void append_value(struct bytes *bytes, ReloadValue value)
{
    if (value.type == RELOAD_NULL) {
        build_number(bytes, 0, 1);
    } else if (value.type == RELOAD_STRING) {
        build_number(bytes, 6, 1);
        build_vli(bytes, (int64_t)value.size);
        bytes_append(bytes, value.string, value.size);
    } else if (value.type == RELOAD_FLOAT) {
        build_number(bytes, 5, 1);
        build_number(bytes, (uint64_t)value.integer, 8);
    } else {
        int64_t magnitude = value.integer < 0 ? ~value.integer : value.integer;
        int wider = (magnitude > INT8_MAX) + (magnitude > INT16_MAX) + (magnitude > INT32_MAX);
        build_number(bytes, 1 + (uint64_t)wider, 1);
        build_number(bytes, (uint64_t)value.integer, (size_t)1 << wider);
    }
}

size_t builder_name(struct builder *builder, const char *name)
{
    if (!*name)
        return 0;
    const char *entry = builder->table.data;
    for (size_t index = 1; index <= builder->name_count; index++, entry += strlen(entry) + 1)
        if (strcmp(entry, name) == 0)
            return index;
    bytes_append(&builder->table, name, strlen(name) + 1);
    return ++builder->name_count;
}

static void close_complete_nodes(struct builder *builder)
{
    struct bytes *stack = &builder->open_nodes;
    for (; stack->size; stack->size -= sizeof(struct open_node)) {
        struct open_node *top = (struct open_node *)(stack->data + stack->size) - 1;
        if (top->children_left-- > 0)
            return;
        size_t size = builder->document.size - top->start - 4;
        store_number(builder->document.data + top->start, size, 4);
    }
}

void builder_add(struct builder *builder, const char *name, ReloadValue value, size_t child_count)
{
    struct bytes *document = &builder->document;
    REQUIRE(document->size == 0 || builder->open_nodes.size > 0);
    if (document->size == 0)
        bytes_append(document, "RELD\1\15\0\0\0\0\0\0\0", HEADER_SIZE);
    struct open_node node = {document->size, child_count};
    bytes_append(&builder->open_nodes, &node, sizeof node);
    build_number(document, 0, 4);
    build_vli(document, (int64_t)builder_name(builder, name));
    append_value(document, value);
    build_vli(document, (int64_t)child_count);
    close_complete_nodes(builder);
}

struct bytes builder_finish(struct builder *builder)
{
    struct bytes document = builder->document;
    REQUIRE(document.size > 0 && builder->open_nodes.size == 0);
    store_number(document.data + TABLE_OFFSET_AT, document.size, 4);
    build_vli(&document, (int64_t)builder->name_count);
    const char *entry = builder->table.data;
    for (size_t i = 0; i < builder->name_count; i++, entry += strlen(entry) + 1) {
        build_vli(&document, (int64_t)strlen(entry));
        bytes_append(&document, entry, strlen(entry));
    }
    bytes_free(&builder->table);
    bytes_free(&builder->open_nodes);
    *builder = (struct builder){};
    return document;
}

struct bytes build_chain(size_t depth)
{
    struct builder builder = {};
    for (size_t level = 0; level <= depth; level++)
        builder_add(&builder, "link", Reload_Null(), level < depth);
    return builder_finish(&builder);
}

struct bytes build_list(size_t count)
{
    struct builder builder = {};
    builder_add(&builder, "list", Reload_Null(), count);
    for (size_t i = 0; i < count; i++)
        builder_add(&builder, "item", Reload_Integer((int64_t)i), 0);
    return builder_finish(&builder);
}

void build_lump(struct bytes *archive, const char *name, const void *data, size_t size)
{
    bytes_append(archive, name, strlen(name) + 1);
    build_number(archive, size >> 16, 2);
    build_number(archive, size, 2);
    bytes_append(archive, data, size);
}

static uint32_t bitwise_crc32(const uint8_t *data, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

struct bytes build_gzip(const void *data, size_t size)
{
    struct bytes gzip = bytes_from_hex("1F8B 08 00 00000000 00 FF");
    size_t done = 0;
    do {
        size_t block = size - done < LARGEST_STORED_BLOCK ? size - done : LARGEST_STORED_BLOCK;
        build_number(&gzip, done + block == size, 1);
        build_number(&gzip, block, 2);
        build_number(&gzip, ~block, 2);
        bytes_append(&gzip, (const char *)data + done, block);
        done += block;
    } while (done < size);
    build_number(&gzip, bitwise_crc32(data, size), 4);
    build_number(&gzip, size, 4);
    return gzip;
}
