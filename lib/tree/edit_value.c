/* Changing one node: its value, its name, and whether it is provisional. */
#include "tree/edit.h"

#include "base/charset.h"
#include "base/error.h"

#include "tree/child_index.h"
#include "tree/load.h"
#include "tree/notes.h"

struct owned_value take_string(struct document *document, const char *bytes, size_t size)
{
    if (!bytes && size)
        return (struct owned_value){.status = RELOAD_ERROR_ARGUMENT};
    if (size == RELOAD_TERMINATED)
        size = strlen(bytes);
    if (size > MAX_STRING_SIZE)
        return (struct owned_value){.status = RELOAD_ERROR_LIMIT};
    char *held = pool_copy(&document->strings, bytes, (uint32_t)size);
    return held ? own_string(held)
                : (struct owned_value){.status = memory_failure(&document->memory, nullptr)};
}

void replace_value(struct document *document, uint32_t index, struct owned_value value)
{
    if (has_notes(document))
        child_index_remove(document, index, CHANGE_VALUE);
    clear_value(document, index);
    record_at(document, index)->value.integer = value.as.number;
    record_at(document, index)->flags |= value.flags;
    if (has_notes(document))
        child_index_add(document, index, CHANGE_VALUE);
    document->edited = true;
}

ReloadStatus Reload_SetContent(ReloadNode node, ReloadValue value)
{
    ReloadStatus status;
    struct document *document = edit_node(node, &status);
    if (!document)
        return status;
    struct owned_value owned = take_value(document, &value);
    if (owned.status == RELOAD_OK)
        replace_value(document, index_of(node), owned);
    return owned.status;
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
    if (!document)
        return error_from_status(error, status);
    struct owned_value owned = take_string(document, text, size);
    if (owned.status != RELOAD_OK)
        return error_from_status(error, owned.status);

    ReloadError failure;
    char *copy = owned.as.held;
    size = pool_string_size(copy);
    if (utf8_to_latin1(copy, &size, copy, &failure) == RELOAD_OK) {
        char *fitted = pool_resize(&document->strings, copy, (uint32_t)size);
        if (fitted) {
            replace_value(document, index_of(node), own_string(fitted));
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
        replace_value(document, index, own_string(copy));
    return copy;
}

ReloadStatus Reload_ResizeZString(ReloadNode node, size_t size, char **bytes)
{
    if (bytes)
        *bytes = nullptr;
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
        return memory_failure(&document->memory, nullptr);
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
