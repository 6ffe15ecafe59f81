#include "tree/load_all.h"

#include "tree/load.h"
#include "tree/origin.h"

enum { MODEST_CAPACITY = 32 << 10 };

static bool is_incomplete(const ReloadRecord *record)
{
    return record->flags & (RELOAD_RECORD_UNLOADED | RELOAD_RECORD_DEFERRED);
}

static void close_input(struct document *document, struct window window)
{
    window_free(&document->window);
    document->window = window;
    input_close(&document->input);
}

ReloadStatus load_image(struct document *document, ReloadError *error)
{
    if (input_to_image(&document->input, &document->memory, &document->image, error) != RELOAD_OK)
        return error->status;
    document->slot->image = (const char *)document->image.bytes;
    close_input(document, window_over_image(&document->image));
    return RELOAD_OK;
}

/* An image is the fastest way to load, but would hold again whatever is loaded already. */
static bool is_worth_an_image(const struct document *document)
{
    uint64_t unread = 0;
    for (uint32_t index = 1; index < document->record_count; index++) {
        const ReloadRecord *record = record_at(document, index);
        if (is_unloaded(record))
            unread += record->end - record->children;
        if (record->flags & RELOAD_RECORD_DEFERRED)
            unread += record->value.stored.size;
    }
    return unread > document->input.size / 2;
}

ReloadStatus load_everything(struct document *document, uint32_t *failed, ReloadError *error)
{
    *failed = 0;
    if (document->input.source && is_worth_an_image(document) &&
        load_image(document, error) != RELOAD_OK)
        return error->status;
    /* By index, not from the root, to reach detached branches too. */
    uint32_t count = document->record_count;
    for (uint32_t index = 1; index < count; index++) {
        if (is_incomplete(record_at(document, index)) && !complete_record(document, index, error)) {
            *failed = index;
            return error->status;
        }
    }
    if (document->record_count > count)
        records_trim(document);
    if (!document->input.source)
        return RELOAD_OK;
    ReloadStatus status = origin_remember(document, error);
    if (status == RELOAD_OK)
        close_input(document, (struct window){});
    return status;
}

ReloadStatus Reload_LoadAllAndClose(ReloadDoc doc)
{
    struct document *document = document_of(doc);
    if (!document)
        return handle_failure(doc.opaque);
    if (is_busy(document))
        return RELOAD_ERROR_BUSY;
    ReloadError failure;
    uint32_t failed;
    return load_everything(document, &failed, &failure) == RELOAD_OK
               ? RELOAD_OK
               : document_fail(document, failed, &failure);
}

ReloadStatus Reload_LoadBranch(ReloadNode node)
{
    struct document *document = owner_of(node);
    if (!document)
        return Reload_NodeStatus(node);
    ReloadError failure;
    uint32_t top = index_of(node);
    uint32_t count = document->record_count;
    for (uint32_t index = top; index;) {
        /* Taken first, so that a branch loaded here is not walked again. */
        uint32_t next = next_in_branch(document, index, top);
        if (is_incomplete(record_at(document, index)) &&
            !complete_record(document, index, &failure))
            return document_fail(document, index, &failure);
        index = next;
    }
    /* Some spare room serves the next branch. */
    if (document->record_count > count && document->record_capacity > MODEST_CAPACITY)
        records_trim(document);
    return RELOAD_OK;
}
