#include "tree/path.h"

#include "base/number.h"
#include "base/quote.h"
#include "tree/children.h"
#include "tree/stored.h"

/* `opening` is "[", "[#" or NULL for a step that is only a name. */
static void append_step(struct buffer *buffer, const ReloadName *name, const char *opening,
                        int64_t number)
{
    buffer_append_byte(buffer, '/');
    if (is_bare_name(name->text, name->size))
        buffer_append(buffer, name->text, name->size);
    else
        append_quoted(buffer, name->text, name->size, false);
    if (opening) {
        char text[NUMBER_TEXT_CAPACITY];
        buffer_append_string(buffer, opening);
        buffer_append(buffer, text, number_format_integer(number, text));
        buffer_append_byte(buffer, ']');
    }
}

/* The integer of a lone leaf is its value, not a key: "/gold" should outlast a change to it. */
void append_path_step(struct buffer *buffer, struct document *document, uint32_t child)
{
    const ReloadRecord *record = record_at(document, child);
    const ReloadName *name = &document->names.entries[record->name];
    int64_t integer = record->value.integer;
    const int64_t *key = type_of(record) == RELOAD_INTEGER ? &integer : nullptr;
    bool alone = count_children(document, record->parent, record->name, nullptr) == 1;
    if (alone && !(key && record->child_count))
        append_step(buffer, name, nullptr, 0);
    else if (key && (alone || count_children(document, record->parent, record->name, key) == 1))
        append_step(buffer, name, "[", *key);
    else
        append_step(buffer, name, "[#", rank_of(document, child));
}

static void reverse(char *bytes, size_t size)
{
    for (size_t i = 0; i < size / 2; i++) {
        char byte = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = byte;
    }
}

/* Steps are met last first. Reversing each and then all of them puts them right without a stack. */
void append_path(struct buffer *buffer, struct document *document, uint32_t index)
{
    size_t start = buffer->size;
    if (!buffer_reserve(buffer, 0))
        return;
    for (; record_at(document, index)->parent; index = record_at(document, index)->parent) {
        size_t step = buffer->size;
        append_path_step(buffer, document, index);
        reverse(buffer->bytes + step, buffer->size - step);
    }
    reverse(buffer->bytes + start, buffer->size - start);
}

size_t Reload_GetNodePath(ReloadNode node, char *buffer, size_t capacity)
{
    struct document *document = owner_of(node);
    struct buffer path = {.memory = document ? &document->memory : nullptr};
    if (document) {
        append_path(&path, document, index_of(node));
        if (!path.size)
            buffer_append_byte(&path, '/');
    }
    size_t size = path.failed ? 0 : path.size;
    if (buffer && capacity) {
        size_t kept = MINIMUM(size, capacity - 1);
        if (kept)
            memcpy(buffer, path.bytes, kept);
        buffer[kept] = '\0';
    }
    buffer_free(&path);
    return size;
}

/* The stored child that holds byte `offset`, as far as the children can be decoded. */
static bool find_stored_child(struct decoder decoder, struct wire_children children,
                              uint64_t offset, ReloadRecord *child)
{
    child->end = children.start;
    for (uint32_t left = children.count; left && child->end <= offset; left--) {
        if (!node_decode(decoder, child->end, children.end, child))
            return false;
        if (offset < child->end)
            return true;
    }
    return false;
}

static uint32_t stored_rank(struct decoder decoder, struct wire_children children,
                            const ReloadRecord *child, const ReloadName *names)
{
    uint32_t rank = 0;
    ReloadRecord sibling = {.end = children.start};
    while (node_decode(decoder, sibling.end, children.end, &sibling) && sibling.end < child->end)
        rank += names[sibling.name].id == names[child->name].id;
    return rank;
}

/* Continues a path from an unloaded node down to the stored node that holds byte `offset`. */
static void append_stored_path(struct buffer *buffer, struct document *document, uint32_t index,
                               uint64_t offset)
{
    ReloadError ignored;
    struct decoder decoder = stored_decoder(document, &document->window, &ignored);
    const ReloadName *names = document->names.entries;
    struct wire_children children = stored_children(record_at(document, index));
    ReloadRecord child;
    for (; find_stored_child(decoder, children, offset, &child); children = children_of(&child)) {
        uint32_t rank = stored_rank(decoder, children, &child, names);
        if (type_of(&child) == RELOAD_INTEGER)
            append_step(buffer, &names[child.name], "[", child.value.integer);
        else
            append_step(buffer, &names[child.name], rank ? "[#" : nullptr, rank);
    }
}

void document_add_place(struct document *document, uint32_t index, ReloadError *failure)
{
    struct buffer path = {.memory = &document->memory};
    if (index) {
        append_path(&path, document, index);
        bool in_the_bytes =
            failure->status == RELOAD_ERROR_CORRUPT || failure->status == RELOAD_ERROR_LIMIT;
        if (is_unloaded(record_at(document, index)) && in_the_bytes && failure->offset >= 0)
            append_stored_path(&path, document, index, (uint64_t)failure->offset);
        if (!path.size)
            buffer_append_byte(&path, '/');
    }
    error_add_place(failure, document->name, index ? buffer_string(&path) : nullptr);
    buffer_free(&path);
}
