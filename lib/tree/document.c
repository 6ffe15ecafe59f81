/* A document's life, and what can be asked about it as a whole. */
#include "tree/document.h"

#include "base/error.h"
#include "source/options.h"
#include "tree/notes.h"
#include "tree/records.h"

#include <reload/edit.h>

struct document *document_new(const char *name, const ReloadOptions *options, ReloadError *error)
{
    struct memory memory = memory_for(options);
    struct document *document = memory_allocate(&memory, sizeof *document);
    if (!document) {
        memory_failure(&memory, error);
        return nullptr;
    }
    memset(document, 0, offsetof(struct document, failure));
    document->memory = memory;
    document->strings.memory = &document->memory;
    document->lock = (os_mutex)OS_MUTEX_INITIALIZER;
    document->max_depth = options->max_depth;
    document->max_inflated = options->max_inflated;
    document->slot = slot_acquire(SLOT_DOCUMENT, document, document_destroy);
    document->name = pool_copy(&document->strings, name, (uint32_t)strlen(name));
    if (document->slot && document->name && records_begin(document))
        return document;
    memory_failure(&document->memory, error);
    document_destroy(document);
    return nullptr;
}

void document_destroy(void *object)
{
    struct document *document = object;
    struct memory *memory = &document->memory;
    notes_free(document);
    if (document->slot) {
        records_free(document);
        slot_release(document->slot, MAXIMUM(document->highest_tag, document->slot->tag));
    }
    window_free(&document->window);
    image_free(&document->image, memory);
    input_close(&document->input);
    names_free(&document->names);
    pool_free(&document->strings);
    memory_free(memory, document, sizeof *document);
}

ReloadStatus document_fail(struct document *document, uint32_t index, ReloadError *failure)
{
    if (!document->failed) {
        document_add_place(document, index, failure);
        os_lock(&document->lock);
        if (!document->failed)
            document->failure = *failure;
        document->failed = true;
        os_unlock(&document->lock);
    }
    return failure->status;
}

ReloadDoc Reload_CreateDocument(const ReloadOptions *options, ReloadError *error)
{
    ReloadOptions settings = options_or_defaults(options);
    const char *name = options && options->name ? options->name : "(new document)";
    ReloadError failure;
    struct document *document = document_new(name, &settings, &failure);
    if (document && names_begin(&document->names, &document->strings, 0, &failure) == RELOAD_OK) {
        publish_names(document);
        return (ReloadDoc){slot_handle(document->slot)};
    }
    if (document)
        document_destroy(document);
    return (ReloadDoc){failed_handle(error_report(error, &failure, name))};
}

ReloadStatus Reload_FreeDocument(ReloadDoc doc)
{
    struct document *document = document_of(doc);
    if (!document)
        return handle_failure(doc.opaque);
    if (is_busy(document))
        return RELOAD_ERROR_BUSY;
    document_destroy(document);
    return RELOAD_OK;
}

bool Reload_IsDocument(ReloadDoc doc)
{
    return document_of(doc) != nullptr;
}

ReloadNode Reload_DocumentRoot(ReloadDoc doc)
{
    const struct document *document = document_of(doc);
    return document ? node_at(document, document->root) : failed_node(handle_failure(doc.opaque));
}

ReloadDoc Reload_GetDocument(ReloadNode node)
{
    const struct document *document = owner_of(node);
    return (ReloadDoc){document ? slot_handle(document->slot)
                                : failed_handle(Reload_NodeStatus(node))};
}

const char *Reload_DocumentName(ReloadDoc doc)
{
    const struct document *document = document_of(doc);
    return document ? document->name : "";
}

ReloadStatus Reload_DocumentStatus(ReloadDoc doc, ReloadError *error)
{
    const struct document *document = document_of(doc);
    if (!document)
        return error_from_status(error, handle_failure(doc.opaque));
    return document->failed ? error_copy(error, &document->failure) : RELOAD_OK;
}

ReloadStatus Reload_ClearDocumentStatus(ReloadDoc doc)
{
    struct document *document = document_of(doc);
    if (!document)
        return handle_failure(doc.opaque);
    document->failed = false;
    return RELOAD_OK;
}

size_t Reload_DocumentMemoryUsage(ReloadDoc doc)
{
    const struct document *document = document_of(doc);
    return document ? document->memory.used : 0;
}

ReloadStatus Reload_DocumentStatistics(ReloadDoc doc, ReloadStatistics *statistics)
{
    const struct document *document = document_of(doc);
    if (!statistics)
        return RELOAD_ERROR_ARGUMENT;
    *statistics = (ReloadStatistics){};
    if (!document)
        return handle_failure(doc.opaque);
    statistics->bytes_read = document->input.bytes_read;
    statistics->reads = document->input.reads;
    statistics->nodes = document->record_count - 1 - document->free_count;
    statistics->holds_file = document->input.source != nullptr;
    return RELOAD_OK;
}

size_t Reload_NumNames(ReloadDoc doc)
{
    const struct document *document = document_of(doc);
    return document ? document->names.count - 1 : 0;
}

const char *Reload_GetName(ReloadDoc doc, size_t index)
{
    const struct document *document = document_of(doc);
    return document && index < document->names.count - 1 ? document->names.entries[index + 1].text
                                                         : nullptr;
}

bool Reload_HasUnsavedEdits(ReloadDoc doc)
{
    const struct document *document = document_of(doc);
    return document && document->edited;
}

ReloadStatus Reload_MarkSaved(ReloadDoc doc)
{
    struct document *document = document_of(doc);
    if (!document)
        return handle_failure(doc.opaque);
    document->edited = document->origin.lacks_edits = false;
    return RELOAD_OK;
}
