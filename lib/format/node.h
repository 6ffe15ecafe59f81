/* One node on the wire: the one decoder behind every way of loading, and the encoder. */
#ifndef FORMAT_NODE_H
#define FORMAT_NODE_H

#include "base/bytes.h"
#include "format/vli.h"
#include "source/window.h"

#include <reload/layout.h>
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

static_assert((int)LARGEST_NODE_HEAD <= (int)WINDOW_PEEK, "one peek shows a node's head");

/* Where a node's children lie. */
struct wire_children {
    uint32_t start, end, count;
};

static ALWAYS_INLINE struct wire_children children_of(const ReloadRecord *node)
{
    return (struct wire_children){node->children, node->end, node->child_count};
}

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
COLD void node_refuse_count(ReloadError *error, uint32_t children, uint32_t count, uint32_t end);

/* Takes all widths alike, because a branch on the type would be mispredicted for most nodes. */
static ALWAYS_INLINE size_t decode_number(const uint8_t *bytes, size_t type, ReloadRecord *node)
{
    static const struct {
        uint64_t mask[WIRE_STRING], sign[WIRE_STRING];
        uint8_t width[WIRE_STRING], type[WIRE_STRING];
    } forms = {
        {0, UINT8_MAX, UINT16_MAX, UINT32_MAX, UINT64_MAX, UINT64_MAX},
        {0, 0x80, 0x8000, 0x80000000, 0, 0},
        {0, 1, 2, 4, 8, 8},
        {RELOAD_NULL, RELOAD_INTEGER, RELOAD_INTEGER, RELOAD_INTEGER, RELOAD_INTEGER, RELOAD_FLOAT},
    };
    node->flags = forms.type[type];
    node->value.integer =
        (int64_t)(((load_64(bytes) & forms.mask[type]) ^ forms.sign[type]) - forms.sign[type]);
    return forms.width[type];
}

/*
 * Where decoding has got to in a node. Both members are counted as if each of the node's VLIs took
 * one byte, as nearly all do: the offsets below are then constants.
 */
struct node_cursor {
    const uint8_t *bytes;
    int64_t rest; /* what is left of the node's size; negative once the fields overrun it */
};

enum { NAME_AT = NODE_SIZE_FIELD, TYPE_AT, VALUE_AT };

static ALWAYS_INLINE void cursor_skip(struct node_cursor *cursor, size_t size)
{
    cursor->bytes += size;
    cursor->rest -= (int64_t)size;
}

static ALWAYS_INLINE size_t cursor_vli(struct node_cursor *cursor, size_t at)
{
    size_t first = cursor->bytes[at];
    if (LIKELY(first < VLI_ONE_BYTE))
        return first;
    struct vli vli = vli_decode(cursor->bytes + at);
    cursor_skip(cursor, vli.size - 1);
    return vli.value;
}

/* The offset in the document of the cursor's byte `at`. */
static ALWAYS_INLINE uint32_t cursor_offset(struct node_cursor cursor, uint32_t end, uint32_t at)
{
    return end - (uint32_t)cursor.rest - SMALLEST_NODE + at;
}

static ALWAYS_INLINE bool decode_string(struct decoder decoder, struct node_cursor *cursor,
                                        ReloadRecord *node)
{
    uint32_t size_offset = cursor_offset(*cursor, node->end, VALUE_AT);
    uint32_t size = (uint32_t)cursor_vli(cursor, VALUE_AT);
    if (UNLIKELY((int64_t)size > cursor->rest)) {
        node_refuse_string(decoder.error, size_offset, size, node->end);
        return false;
    }
    node->flags = RELOAD_STRING;
    node->value.stored.offset = cursor_offset(*cursor, node->end, VALUE_AT + 1);
    node->value.stored.size = size;
    uint64_t after = (uint64_t)node->value.stored.offset + size;
    if (LIKELY(after + VLI_MAX_SIZE <= decoder.window->end)) {
        cursor_skip(cursor, (size_t)size + 1);
        return true;
    }
    cursor->rest -= (int64_t)size + 1;
    cursor->bytes = window_move_past(decoder.window, after - VALUE_AT, VALUE_AT + VLI_MAX_SIZE,
                                     size, decoder.error);
    return cursor->bytes;
}

/*
 * No children leave no bytes, and each child needs SMALLEST_NODE. One comparison says both, without
 * a branch on which it is: a shortage wraps round to a number above any count's bound.
 */
static ALWAYS_INLINE bool children_fit(uint64_t count, int64_t rest)
{
    return (uint64_t)rest - count * SMALLEST_NODE <= count << 31;
}

/*
 * Decodes the node at `start` <= `parent_end`, but not its children, straight into a record: all of
 * it but `parent` and `depth_epoch`. `flags` is only the type, and `children`, `end` and a string
 * are offsets in the document. Fields are read before their bounds are checked, which the window's
 * padding makes safe. Returns the node's end, so that the next need not wait to load it; or 0, with
 * `decoder.error` set.
 */
static ALWAYS_INLINE uint32_t node_decode(struct decoder decoder, size_t start, size_t parent_end,
                                          ReloadRecord *node)
{
    struct node_cursor cursor;
    if (!window_peek(decoder.window, start, &cursor.bytes, decoder.error))
        return 0;
    uint32_t size = load_32(cursor.bytes);
    uint64_t claimed_end = (uint64_t)start + NODE_SIZE_FIELD + size;
    if (UNLIKELY(claimed_end > parent_end)) {
        node_refuse_size(decoder.error, (uint32_t)start, size, (uint32_t)parent_end);
        return 0;
    }
    cursor.rest = (int64_t)size - (SMALLEST_NODE - NODE_SIZE_FIELD);
    uint32_t end = (uint32_t)claimed_end;
    node->end = end;
    uint32_t name = (uint32_t)cursor_vli(&cursor, NAME_AT);
    if (UNLIKELY(name >= decoder.name_count)) {
        node_refuse_name(decoder.error, (uint32_t)start, name, decoder.name_count);
        return 0;
    }
    node->name = (uint16_t)name;

    size_t type = cursor.bytes[TYPE_AT];
    if (LIKELY(type < WIRE_STRING)) {
        cursor_skip(&cursor, decode_number(cursor.bytes + VALUE_AT, type, node));
    } else if (UNLIKELY(type > WIRE_STRING)) {
        node_refuse_type(decoder.error, cursor_offset(cursor, end, TYPE_AT), (uint32_t)type, end);
        return 0;
    } else if (!decode_string(decoder, &cursor, node)) {
        return 0;
    }

    size_t count = cursor_vli(&cursor, VALUE_AT);
    node->child_count = (uint32_t)count;
    node->children = cursor_offset(cursor, end, SMALLEST_NODE);
    if (UNLIKELY(!children_fit(count, cursor.rest))) {
        node_refuse_count(decoder.error, node->children, node->child_count, end);
        return 0;
    }
    return end;
}

/*
 * Writes a node's name, type and number or string size, in their narrowest forms, and returns their
 * end. `bytes` follows the size field and has room for LARGEST_NODE_HEAD.
 */
static ALWAYS_INLINE uint8_t *node_encode_head(uint8_t *bytes, uint32_t name, ReloadType type,
                                               int64_t number, uint32_t string_size)
{
    /* The narrowest form for an integer, by how many bytes it has beyond the first. */
    static const uint8_t wire_types[] = {WIRE_INT8,  WIRE_INT16, WIRE_INT32, WIRE_INT32,
                                         WIRE_INT64, WIRE_INT64, WIRE_INT64, WIRE_INT64};
    static const uint8_t widths[] = {1, 2, 4, 4, 8, 8, 8, 8};
    bytes = vli_encode(bytes, name);
    if (type == RELOAD_STRING) {
        *bytes++ = WIRE_STRING;
        return vli_encode(bytes, string_size);
    }
    store_64(bytes + 1, (uint64_t)number);
    if (UNLIKELY(type == RELOAD_FLOAT)) {
        *bytes = WIRE_FLOAT;
        return bytes + 1 + sizeof number;
    }
    /* The highest bit that differs from the one below it is the highest that the sign needs. */
    uint64_t changes = (uint64_t)number ^ (uint64_t)number << 1;
    uint32_t extra = (uint32_t)(63 - __builtin_clzll(changes | 1)) / 8;
    uint32_t is_null =
        type == RELOAD_NULL; /* it holds 0, so it is one less than WIRE_INT8 in both */
    *bytes = (uint8_t)(wire_types[extra] - is_null);
    return bytes + 1 - is_null + widths[extra];
}

#endif
