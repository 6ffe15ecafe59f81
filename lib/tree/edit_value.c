/* Changing one node: its value, its name, and whether it is provisional. */
#include "tree/edit.h"

#include "base/charset.h"
#include "base/error.h"
#include "format/header.h"
#include "format/node.h"
#include "tree/child_index.h"
#include "tree/load.h"
#include "tree/notes.h"

enum { MAX_STRING_SIZE = MAX_DOCUMENT_SIZE - HEADER_SIZE - LARGEST_NODE_HEAD };

ReloadStatus take_value(struct document *document, ReloadValue *value)
{
    if (value->type != RELOAD_STRING)
        return (unsigned)value->type < RELOAD_STRING ? RELOAD_OK : RELOAD_ERROR_ARGUMENT;
    if (!value->string && value->size)
        return RELOAD_ERROR_ARGUMENT;
    if (value->size == RELOAD_TERMINATED)
        value->size = strlen(value->string);
    if (value->size > MAX_STRING_SIZE)
        return RELOAD_ERROR_LIMIT;
    value->string = pool_copy(&document->strings, value->string, (uint32_t)value->size);
    return value->string ? RELOAD_OK : memory_failure(&document->memory, NULL);
}

void drop_value(struct document *document, ReloadValue taken)
{
    if (taken.type == RELOAD_STRING)
        pool_release(&document->strings, (char *)taken.string);
}

void put_value(struct document *document, uint32_t index, ReloadValue taken)
{
    ReloadRecord *record = record_at(document, index);
    bool indexed = record->parent && document->notes;
    if (indexed)
        child_index_remove(document, index, CHANGE_VALUE);
    clear_value(document, index);
    record->flags |= (uint8_t)taken.type;
    if (taken.type == RELOAD_STRING) {
        record->flags |= RELOAD_RECORD_HELD;
        record->value.held = (char *)taken.string;
    } else if (taken.type != RELOAD_NULL) {
        record->value.integer = taken.integer;
    }
    if (indexed)
        child_index_add(document, index, CHANGE_VALUE);
}

ReloadStatus Reload_SetContent(ReloadNode node, ReloadValue value)
{
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    if (document)
        status = take_value(document, &value);
    if (!document || status != RELOAD_OK)
        return status;
    put_value(document, index_of(node), value);
    document->edited = true;
    return RELOAD_OK;
}

ReloadStatus Reload_SetInteger(ReloadNode node, int64_t integer)
{
    return Reload_SetContent(node, Reload_Integer(integer));
}

ReloadStatus Reload_SetFloat(ReloadNode node, double real)
{
    return Reload_SetContent(node, Reload_Float(real));
}

ReloadStatus Reload_SetString(ReloadNode node, const void *bytes, size_t size)
{
    return Reload_SetContent(node, Reload_Bytes(bytes, size));
}

ReloadStatus Reload_SetText(ReloadNode node, const char *text, size_t size, ReloadError *error)
{
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    ReloadValue value = Reload_Bytes(text, size);
    if (document)
        status = take_value(document, &value);
    if (!document || status != RELOAD_OK)
        return error_from_status(error, status);

    ReloadError failure;
    char *copy = (char *)value.string;
    if (utf8_to_latin1(copy, &value.size, copy, &failure) == RELOAD_OK) {
        value.string = pool_resize(&document->strings, copy, (uint32_t)value.size);
        if (value.string) {
            put_value(document, index_of(node), value);
            document->edited = true;
            return RELOAD_OK;
        }
        memory_failure(&document->memory, &failure);
    }
    pool_release(&document->strings, copy);
    document_add_place(document, index_of(node), &failure);
    return error_copy(error, &failure);
}

/* The node's string at its new size, in memory of its own, with `*kept` of its bytes. */
static char *resize_string(struct document *document, uint32_t index, uint32_t size, uint32_t *kept)
{
    ReloadRecord *record = record_at(document, index);
    *kept = type_of(record) == RELOAD_STRING ? MINIMUM(size, reload_string_size(record)) : 0;
    if (record->flags & RELOAD_RECORD_HELD) {
        char *resized = pool_resize(&document->strings, record->value.held, size);
        if (resized) {
            record->value.held = resized;
            forget_text(document, index);
        }
        return resized;
    }
    char *copy = pool_allocate(&document->strings, size);
    if (copy && *kept)
        memcpy(copy, reload_string(document->slot, record), *kept);
    if (copy)
        put_value(document, index, Reload_Bytes(copy, size));
    return copy;
}

ReloadStatus Reload_ResizeZString(ReloadNode node, size_t size, char **bytes)
{
    if (bytes)
        *bytes = NULL;
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    if (!document)
        return status;
    ReloadType type = Reload_NodeType(node);
    if (type != RELOAD_STRING && type != RELOAD_NULL)
        return RELOAD_ERROR_TYPE;
    status = size > MAX_STRING_SIZE ? RELOAD_ERROR_LIMIT : ensure_string(document, index_of(node));
    if (status != RELOAD_OK)
        return status;

    uint32_t kept;
    char *string = resize_string(document, index_of(node), (uint32_t)size, &kept);
    if (!string)
        return memory_failure(&document->memory, NULL);
    memset(string + kept, 0, size - kept);
    if (bytes)
        *bytes = string;
    document->edited = true;
    return RELOAD_OK;
}

static ReloadStatus append_name(struct document *document, const char *name, size_t size)
{
    ReloadStatus status = names_append(&document->names, name, size);
    publish_names(document);
    return status;
}

ReloadStatus intern_name(struct document *document, const char *name, uint16_t *id)
{
    if (!name)
        return RELOAD_ERROR_ARGUMENT;
    size_t size = strlen(name);
    *id = names_find(&document->names, name, size);
    if (LIKELY(*id != NO_SUCH_NAME))
        return RELOAD_OK;
    *id = (uint16_t)document->names.count;
    return append_name(document, name, size);
}

ReloadStatus Reload_AppendName(ReloadDoc doc, const char *name)
{
    ReloadStatus status;
    struct document *document = edit_document(doc, &status);
    if (!document)
        return status;
    status = name ? append_name(document, name, strlen(name)) : RELOAD_ERROR_ARGUMENT;
    document->edited |= status == RELOAD_OK;
    return status;
}

ReloadStatus Reload_RenameNode(ReloadNode node, const char *name)
{
    ReloadStatus status;
    uint16_t id = 0;
    struct document *document = edit_node(node, &status);
    if (document)
        status = intern_name(document, name, &id);
    if (!document || status != RELOAD_OK)
        return status;
    child_index_remove(document, index_of(node), CHANGE_NAME);
    record_at(document, index_of(node))->name = id;
    child_index_add(document, index_of(node), CHANGE_NAME);
    document->edited = true;
    return RELOAD_OK;
}

ReloadStatus Reload_MarkProvisional(ReloadNode node)
{
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    if (document) {
        record_at(document, index_of(node))->flags |= RELOAD_RECORD_PROVISIONAL;
        document->has_provisional = true;
        document->edited = true;
    }
    return status;
}
