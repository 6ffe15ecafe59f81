#include "tree/encode.h"

#include "format/header.h"
#include "tree/stored.h"

/* Below this size, copying a string costs less than remembering where it goes. */
enum { LARGEST_COPIED = 512, NODE_ROOM = LARGEST_NODE_HEAD + LARGEST_COPIED };

struct splice {
    uint32_t position; /* in the buffer */
    uint32_t size;
    uint32_t holder; /* the record that holds the bytes, or 0 if they are in the file */
    uint32_t offset; /* in the file */
};

/* A node whose size is not known yet. */
struct open_node {
    uint32_t position; /* of its size field, in the buffer */
    uint32_t content;  /* the offset after that field, in the document */
    uint32_t next;     /* its next sibling */
};

struct encoder {
    struct encoding *encoding;
    struct open_node *open;
    size_t open_capacity;
    /* When compacting: each name's new index by its id, and the ids in their new order. */
    uint16_t *new_indices, *order;
    uint32_t name_count;
    ReloadError *error;
};

/* From here on, false or NULL leaves `encoder->error` set. */

static COLD bool out_of_memory(struct encoder *encoder)
{
    memory_failure(encoder->encoding->buffer.memory, encoder->error);
    return false;
}

static bool check_size(struct encoder *encoder)
{
    if (encoding_size(encoder->encoding) <= MAX_DOCUMENT_SIZE)
        return true;
    error_set(encoder->error, RELOAD_ERROR_LIMIT, "a document cannot be 2 GiB or larger");
    return false;
}

/* Adds a splice at `end`, which is where the buffer has been filled to. */
static bool add_splice(struct encoder *encoder, const uint8_t *end, struct splice splice)
{
    struct encoding *encoding = encoder->encoding;
    struct splice *splices =
        memory_grow(encoding->buffer.memory, encoding->splices, &encoding->splice_capacity,
                    encoding->splice_count + 1, sizeof *splices);
    if (!splices)
        return out_of_memory(encoder);
    splice.position = (uint32_t)((const char *)end - encoding->buffer.bytes);
    encoding->splices = splices;
    splices[encoding->splice_count++] = splice;
    encoding->spliced += splice.size;
    return check_size(encoder);
}

static bool splice_children(struct encoder *encoder, const uint8_t *end, uint32_t index)
{
    struct encoding *encoding = encoder->encoding;
    struct document *document = encoding->document;
    struct decoder decoder = stored_decoder(document, &encoding->window, encoder->error);
    struct wire_children children = stored_children(record_at(document, index));
    return scan_check(decoder, children, &document->memory, depth_of(document, index),
                      document->max_depth) &&
           add_splice(
               encoder, end,
               (struct splice){.size = children.end - children.start, .offset = children.start});
}

static ALWAYS_INLINE uint8_t *encode_string(struct encoder *encoder, uint8_t *end, uint32_t index,
                                            const ReloadRecord *record, uint32_t size)
{
    if (LIKELY(size <= LARGEST_COPIED)) {
        memcpy(end, reload_string(encoder->encoding->document->slot, record), size);
        return end + size;
    }
    bool held = record->flags & RELOAD_RECORD_HELD;
    struct splice splice = {0, size, held ? index : 0, record->value.stored.offset};
    return add_splice(encoder, end, splice) ? end : nullptr;
}

static bool is_left_out(const ReloadRecord *record)
{
    return UNLIKELY(record->flags & RELOAD_RECORD_PROVISIONAL) && !record->child_count &&
           record->parent;
}

static uint32_t count_saved_children(const struct document *document, const ReloadRecord *record)
{
    uint32_t count = record->child_count;
    if (!is_unloaded(record)) {
        for (uint32_t child = record->children; child; child = next_sibling(document, child))
            count -= is_left_out(record_at(document, child));
    }
    return count;
}

static uint32_t renumber(struct encoder *encoder, uint16_t id)
{
    if (id && !encoder->new_indices[id]) {
        encoder->order[encoder->name_count++] = id;
        encoder->new_indices[id] = (uint16_t)encoder->name_count;
    }
    return encoder->new_indices[id];
}

/* Encodes all of a node but its size and its loaded children, and returns the end of that. */
static ALWAYS_INLINE uint8_t *encode_node(struct encoder *encoder, uint8_t *start, uint32_t index,
                                          const ReloadRecord *record, bool plain)
{
    const struct document *document = encoder->encoding->document;
    ReloadType type = type_of(record);
    uint32_t name = !plain && encoder->order ? renumber(encoder, record->name) : record->name;
    uint8_t *end = start + NODE_SIZE_FIELD;
    if (type == RELOAD_STRING) {
        uint32_t size = reload_string_size(record);
        end =
            encode_string(encoder, node_encode_head(end, name, type, 0, size), index, record, size);
        if (UNLIKELY(!end))
            return nullptr;
    } else {
        end = node_encode_head(end, name, type, record->value.integer, 0);
    }
    end =
        vli_encode(end, !plain && document->has_provisional ? count_saved_children(document, record)
                                                            : record->child_count);
    return !is_unloaded(record) || splice_children(encoder, end, index) ? end : nullptr;
}

static ALWAYS_INLINE void close_node(const struct encoding *encoding, uint8_t *bytes,
                                     struct open_node node, size_t size)
{
    store_32(bytes + node.position, (uint32_t)(size + encoding->spliced) - node.content);
}

static NEVER_INLINE bool make_room(struct encoder *encoder, size_t size, size_t depth)
{
    struct buffer *buffer = &encoder->encoding->buffer;
    buffer->size = size;
    if (!check_size(encoder))
        return false;
    struct open_node *open = memory_grow(buffer->memory, encoder->open, &encoder->open_capacity,
                                         depth + 1, sizeof *open);
    if (open)
        encoder->open = open;
    return (open && buffer_reserve(buffer, NODE_ROOM)) || out_of_memory(encoder);
}

/*
 * Returns 0, or the node where it failed. `plain` promises no renumbering and no
 * provisional node.
 */
static ALWAYS_INLINE uint32_t encode_tree(struct encoder *encoder, bool plain)
{
    struct encoding *encoding = encoder->encoding;
    const struct document *document = encoding->document;
    const ReloadRecord *records = document->slot->records;
    uint8_t *bytes = nullptr;
    size_t size = encoding->buffer.size;
    size_t full = 0;
    size_t depth = 0;
    for (uint32_t index = document->root; index;) {
        const ReloadRecord *record = &records[index];
        if (UNLIKELY(size >= full || depth == encoder->open_capacity)) {
            if (!make_room(encoder, size, depth))
                return index;
            bytes = (uint8_t *)encoding->buffer.bytes;
            full = encoding->buffer.capacity - NODE_ROOM;
        }
        uint32_t next = next_sibling(document, index);
        if (plain || !is_left_out(record)) {
            struct open_node node = {(uint32_t)size,
                                     (uint32_t)(size + encoding->spliced) + NODE_SIZE_FIELD, next};
            const uint8_t *end = encode_node(encoder, bytes + size, index, record, plain);
            if (UNLIKELY(!end))
                return index;
            size = (size_t)(end - bytes);
            if (record->child_count && !is_unloaded(record)) {
                encoder->open[depth++] = node;
                index = record->children;
                continue;
            }
            close_node(encoding, bytes, node, size);
        }
        for (index = next; !index && depth; index = encoder->open[depth].next)
            close_node(encoding, bytes, encoder->open[--depth], size);
    }
    encoding->buffer.size = size;
    return 0;
}

static size_t likely_size(const struct document *document)
{
    enum { USUAL_NODE = 9, LARGE_NODE = 32, TABLE = 2048 };
    uint64_t nodes = document->record_count - document->free_count;
    uint64_t size = MAXIMUM(MINIMUM(document->body_end, nodes * LARGE_NODE), nodes * USUAL_NODE);
    return (size_t)MINIMUM(size + size / 16 + TABLE, MAX_DOCUMENT_SIZE / 2);
}

/* Returns whether it succeeded. `*failed` is the node to blame, if any. */
static bool encode(struct encoder *encoder, uint32_t *failed)
{
    struct encoding *encoding = encoder->encoding;
    struct buffer *buffer = &encoding->buffer;
    if (!buffer_reserve(buffer, likely_size(encoding->document)))
        return out_of_memory(encoder);
    memory_will_fill(buffer->memory, buffer->bytes, buffer->capacity);
    buffer->size = HEADER_SIZE;
    bool plain = !encoder->order && !encoding->document->has_provisional;
    *failed = plain ? encode_tree(encoder, true) : encode_tree(encoder, false);
    if (*failed)
        return false;
    header_encode((uint8_t *)buffer->bytes, (uint32_t)encoding_size(encoding));
    names_encode(&encoding->document->names, encoder->order, encoder->name_count, buffer);
    return buffer->failed ? out_of_memory(encoder) : check_size(encoder);
}

ReloadStatus encoding_begin(struct encoding *encoding, struct document *document,
                            bool compact_names, struct memory *memory, ReloadError *error)
{
    /* Stored branches refer to names by their old indices, so they cannot be copied through. */
    ReloadStatus status =
        compact_names ? Reload_LoadBranch(node_at(document, document->root)) : RELOAD_OK;
    *encoding = (struct encoding){document, borrow_window(document), .buffer.memory = memory};
    if (status != RELOAD_OK)
        return error_copy(error, &document->failure);

    uint32_t count = document->names.count;
    size_t tables_size = (size_t)2 * count * sizeof(uint16_t);
    struct encoder encoder = {.encoding = encoding, .name_count = count - 1, .error = error};
    if (compact_names) {
        encoder.new_indices = memory_allocate_zeroed(memory, tables_size);
        encoder.order = encoder.new_indices ? encoder.new_indices + count : nullptr;
        encoder.name_count = 0;
    }
    uint32_t failed = 0;
    bool encoded =
        compact_names && !encoder.order ? out_of_memory(&encoder) : encode(&encoder, &failed);
    memory_free(memory, encoder.new_indices, tables_size);
    memory_free(memory, encoder.open, encoder.open_capacity * sizeof *encoder.open);
    if (encoded)
        return RELOAD_OK;
    document_add_place(document, failed, error);
    return error->status;
}

ReloadStatus encoding_write(void *context, const ReloadWriter *writer, ReloadError *error)
{
    struct encoding *encoding = context;
    const char *bytes = encoding->buffer.bytes;
    size_t written = 0;
    for (size_t i = 0; i < encoding->splice_count; i++) {
        struct splice splice = encoding->splices[i];
        ReloadStatus status =
            writer->write(writer->context, bytes + written, splice.position - written);
        written = splice.position;
        if (status == RELOAD_OK && splice.holder)
            status = writer->write(writer->context,
                                   record_at(encoding->document, splice.holder)->value.held,
                                   splice.size);
        else if (status == RELOAD_OK)
            status = window_stream(&encoding->window, splice.offset, splice.size, writer, error);
        if (status != RELOAD_OK)
            return status;
    }
    return writer->write(writer->context, bytes + written, encoding->buffer.size - written);
}

void encoding_end(struct encoding *encoding)
{
    return_window(encoding->document, &encoding->window);
    memory_free(encoding->buffer.memory, encoding->splices,
                encoding->splice_capacity * sizeof *encoding->splices);
    buffer_free(&encoding->buffer);
}
