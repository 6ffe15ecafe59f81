/* One node on the wire: the one decoder behind every way of loading, and the encoder. */
#ifndef FORMAT_NODE_H
#define FORMAT_NODE_H

#include "base/bytes.h"
#include "format/vli.h"
#include "source/window.h"

#include <reload/value.h>

enum wire_type {
    WIRE_NULL,
    WIRE_INT8,
    WIRE_INT16,
    WIRE_INT32,
    WIRE_INT64,
    WIRE_FLOAT,
    WIRE_STRING
};

enum {
    NODE_SIZE_FIELD = 4,
    SMALLEST_NODE = NODE_SIZE_FIELD + 3,
    /* The most that a node takes, a string's bytes and its children aside. */
    LARGEST_NODE_HEAD = NODE_SIZE_FIELD + VLI_MAX_SIZE + 1 + VLI_MAX_SIZE + VLI_MAX_SIZE
};

struct wire_node {
    uint32_t start, children, end; /* offsets in the document */
    uint32_t child_count;
    uint32_t name;
    ReloadType type;
    int64_t number; /* an integer, or a float's bits; 0 for null */
    uint32_t string_offset, string_size;
    const uint8_t *string; /* if the window holds it and the byte after it; otherwise NULL */
};

struct decoder {
    struct window *window;
    uint32_t name_count; /* index 0 included */
    ReloadError *error;
};

/* These describe damage in `error`. */
COLD void node_refuse_size(ReloadError *error, uint32_t start, uint32_t size, uint32_t parent_end);
COLD void node_refuse_name(ReloadError *error, uint32_t start, uint32_t name, uint32_t name_count);
COLD void node_refuse_type(ReloadError *error, uint32_t offset, uint32_t type, uint32_t end);
COLD void node_refuse_string(ReloadError *error, uint32_t offset, uint32_t size, uint32_t end);
COLD void node_refuse_count(ReloadError *error, uint32_t offset, struct vli count, uint32_t end);

/* Takes all widths alike, because a branch on the type would be mispredicted for most nodes. */
static ALWAYS_INLINE uint32_t decode_number(const uint8_t *bytes, uint32_t type,
                                            struct wire_node *node)
{
    static const struct {
        uint8_t width, shift;
        int8_t mask;
        uint8_t type;
    } forms[] = {
        [WIRE_NULL] = {0, 0, 0, RELOAD_NULL},       [WIRE_INT8] = {1, 56, -1, RELOAD_INTEGER},
        [WIRE_INT16] = {2, 48, -1, RELOAD_INTEGER}, [WIRE_INT32] = {4, 32, -1, RELOAD_INTEGER},
        [WIRE_INT64] = {8, 0, -1, RELOAD_INTEGER},  [WIRE_FLOAT] = {8, 0, -1, RELOAD_FLOAT},
    };
    node->type = (ReloadType)forms[type].type;
    node->number = ((int64_t)(load_64(bytes) << forms[type].shift) >> forms[type].shift) &
                   (int64_t)forms[type].mask;
    return forms[type].width;
}

/* Returns the bytes after the string at `*offset`, and moves `*offset` there; or NULL. */
static ALWAYS_INLINE const uint8_t *decode_string(struct decoder decoder, const uint8_t *bytes,
                                                  uint32_t *offset, struct wire_node *node)
{
    struct vli size = vli_decode(bytes);
    if (UNLIKELY((uint64_t)*offset + size.size + size.value > node->end)) {
        node_refuse_string(decoder.error, *offset, size.value, node->end);
        return NULL;
    }
    node->type = RELOAD_STRING;
    node->string_offset = *offset + size.size;
    node->string_size = size.value;
    *offset = node->string_offset + size.value;
    if (LIKELY((uint64_t)*offset + VLI_MAX_SIZE <= decoder.window->end)) {
        node->string = bytes + size.size;
        return node->string + size.value;
    }
    node->string = NULL;
    return window_move(decoder.window, *offset, VLI_MAX_SIZE, decoder.error);
}

/*
 * Decodes the node at `start` <= `parent_end`, but not its children. Fields are read before their
 * bounds are checked, which the window's padding makes safe. False leaves `decoder.error` set.
 */
static ALWAYS_INLINE bool node_decode(struct decoder decoder, uint32_t start, uint32_t parent_end,
                                      struct wire_node *node)
{
    const uint8_t *head = window_at(decoder.window, start, LARGEST_NODE_HEAD, decoder.error);
    if (UNLIKELY(!head))
        return false;
    uint32_t size = load_32(head);
    if (UNLIKELY((uint64_t)start + NODE_SIZE_FIELD + size > parent_end)) {
        node_refuse_size(decoder.error, start, size, parent_end);
        return false;
    }
    struct vli name = vli_decode(head + NODE_SIZE_FIELD);
    if (UNLIKELY(name.value >= decoder.name_count)) {
        node_refuse_name(decoder.error, start, name.value, decoder.name_count);
        return false;
    }
    *node = (struct wire_node){
        .start = start, .end = start + NODE_SIZE_FIELD + size, .name = name.value};

    const uint8_t *bytes = head + NODE_SIZE_FIELD + name.size;
    uint32_t type = *bytes++;
    uint32_t offset = start + NODE_SIZE_FIELD + name.size + 1;
    if (LIKELY(type < WIRE_STRING)) {
        uint32_t width = decode_number(bytes, type, node);
        bytes += width;
        offset += width;
    } else if (UNLIKELY(type > WIRE_STRING)) {
        node_refuse_type(decoder.error, offset - 1, type, node->end);
        return false;
    } else {
        bytes = decode_string(decoder, bytes, &offset, node);
        if (UNLIKELY(!bytes))
            return false;
    }

    struct vli count = vli_decode(bytes);
    node->children = offset + count.size;
    node->child_count = count.value;
    if (count.value ? UNLIKELY(node->children + (uint64_t)count.value * SMALLEST_NODE > node->end)
                    : UNLIKELY(node->children != node->end)) {
        node_refuse_count(decoder.error, offset, count, node->end);
        return false;
    }
    return true;
}

/*
 * Writes a node's name, type and number or string size, in their narrowest forms, and returns their
 * end. `bytes` follows the size field and has room for LARGEST_NODE_HEAD.
 */
static ALWAYS_INLINE uint8_t *node_encode_head(uint8_t *bytes, uint32_t name, ReloadType type,
                                               int64_t number, uint32_t string_size)
{
    static const uint8_t widths[] = {0, 1, 2, 4, 8, 8};
    bytes = vli_encode(bytes, name);
    if (type == RELOAD_STRING) {
        *bytes++ = WIRE_STRING;
        return vli_encode(bytes, string_size);
    }
    uint32_t wire = (uint32_t)((type == RELOAD_INTEGER) + (number != (int8_t)number) +
                               (number != (int16_t)number) + (number != (int32_t)number));
    wire = type == RELOAD_FLOAT ? WIRE_FLOAT : wire;
    *bytes++ = (uint8_t)wire;
    store_64(bytes, (uint64_t)number);
    return bytes + widths[wire];
}

#endif
