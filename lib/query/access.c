#include "query/access.h"

#include "base/error.h"
#include "tree/links.h"
#include "tree/path.h"

ReloadStatus describe_failure(ReloadNode node, ReloadStatus status, ReloadError *error)
{
    ReloadDoc doc = Reload_GetDocument(node);
    if (Reload_IsDocument(doc) && Reload_DocumentStatus(doc, error) == status)
        return status;
    return error_from_status(error, status);
}

void append_path_below(struct buffer *buffer, ReloadNode top, ReloadNode node)
{
    size_t start = buffer->size;
    append_path(buffer, owner_of(top), index_of(top));
    size_t above = buffer->size - start;
    buffer->size = start;
    append_path(buffer, owner_of(node), index_of(node));
    if (buffer->failed)
        return;
    buffer->size -= above;
    memmove(buffer->bytes + start, buffer->bytes + start + above, buffer->size - start);
    if (buffer->size == start)
        buffer_append_byte(buffer, '/');
    buffer_append_byte(buffer, '\0');
}

void abandon_branch(ReloadNode top, struct traces before)
{
    struct document *document = owner_of(top);
    if (document) {
        free_branch(document, index_of(top)); /* making it has reserved what this needs */
        names_truncate(&document->names, before.name_count);
        document->edited = before.edited;
    }
}

ReloadValue value_as_text(ReloadValue value, char text[NUMBER_TEXT_CAPACITY])
{
    if (value.type == RELOAD_INTEGER)
        return Reload_Bytes(text, number_format_integer(value.integer, text));
    if (value.type == RELOAD_FLOAT)
        return Reload_Bytes(text, number_format_float(value.real, text));
    return value.type == RELOAD_STRING ? value : Reload_String("");
}
