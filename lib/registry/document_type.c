#include "registry/document_type.h"

#include "registry/mount.h"
#include "registry/reading.h"
#include "tree/document.h"

#include <reload/document.h>
#include <reload/edit.h>
#include <reload/save.h>

#include <string.h>

/* Loaded from its file and not from a copy of the bytes, a document refuses to save over news. */
static ReloadStatus load_document(void *block, const ReloadSource *source, ReloadError *error)
{
    ReloadDoc *doc = block;
    const struct reading *reading = (const struct reading *)source;
    *doc = Reload_IsArchive(reading->game)
               ? Reload_LoadLump(reading->game, reading->lump, source->options, error)
               : Reload_LoadDocument(source->path, source->options, error);
    return Reload_IsDocument(*doc) ? RELOAD_OK : error->status;
}

static void free_document(void *block)
{
    Reload_FreeDocument(*(ReloadDoc *)block);
}

/* An autosave or an export does not count. */
static bool has_unsaved_edits(const void *block)
{
    const struct document *document = document_of(*(const ReloadDoc *)block);
    return document && (document->edited || document->origin.lacks_edits);
}

static const ReloadResourceType document_type = {.name = "document",
                                                 .size = sizeof(ReloadDoc),
                                                 .reload = load_document,
                                                 .dtor = free_document,
                                                 .has_unsaved_edits = has_unsaved_edits};

const ReloadResourceType *Reload_DocumentType()
{
    return &document_type;
}

ReloadDoc Reload_ResourceDocument(ReloadResource resource)
{
    const ReloadDoc *doc = Reload_GetResource(resource, &document_type);
    if (doc)
        return *doc;
    return (ReloadDoc){
        failed_handle(resource_of(resource) ? RELOAD_ERROR_TYPE : handle_failure(resource.opaque))};
}

/* A large lazy source has been known by its stamp. From now on it is known by its bytes. */
static void stop_being_lazy(struct resource *resource)
{
    struct reading lazy, whole;
    ReloadError ignored;
    bool same = reading_begin(&lazy, resource, false, &ignored) == RELOAD_OK &&
                is_as_loaded(&resource->origin, &lazy);
    resource->origin.lazy = false;
    input_close(&resource->origin.unread);
    if (reading_begin(&whole, resource, false, &ignored) == RELOAD_OK && same &&
        !has_moved_on(resource->origin.file, &lazy.sighting))
        note_as_loaded(&resource->origin, &whole);
    reading_end(&whole);
    reading_end(&lazy);
}

ReloadStatus finish_lazy_load(struct resource *resource, ReloadError *error)
{
    if (resource->type != &document_type)
        return RELOAD_OK;
    ReloadDoc doc = Reload_ResourceDocument(handle_of(resource));
    ReloadStatus status = Reload_LoadAllAndClose(doc);
    if (status == RELOAD_OK)
        stop_being_lazy(resource);
    else if (Reload_DocumentStatus(doc, error) != status)
        error_from_status(error, status);
    return status;
}

bool holds_same_document(const struct resource *resource, const void *block)
{
    return resource->type == &document_type && resource->contents &&
           memcmp(resource->contents->block, block, sizeof(ReloadDoc)) == 0;
}

ReloadStatus Reload_MarkResourceSaved(ReloadResource handle)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, nullptr);
    if (!resource)
        return status;
    Reload_MarkSaved(Reload_ResourceDocument(handle));
    resource->edited = false;
    if (!resource->origin.path)
        return RELOAD_OK;

    /* A source that cannot be read costs only a needless reload, when it can again. */
    struct reading reading;
    ReloadError ignored;
    if (reading_begin(&reading, resource, false, &ignored) == RELOAD_OK)
        resource->origin.status = RELOAD_OK;
    note_as_loaded(&resource->origin, &reading);
    reading_end(&reading);
    if (has_been_repointed(resource))
        queue_check(resource);
    return RELOAD_OK;
}

/* A document guards only the file that it was loaded from. For any other, the registry must. */
static ReloadStatus check_unchanged(struct resource *resource, ReloadError *error)
{
    struct reading reading;
    ReloadStatus status = reading_begin(&reading, resource, false, error);
    if (status == RELOAD_OK && !is_as_loaded(&resource->origin, &reading)) {
        error_set(error, RELOAD_ERROR_FILE_CHANGED,
                  "not saved, because it holds something else than was loaded");
        status = error_report(nullptr, error, resource->origin.path);
    }
    reading_end(&reading);
    return status == RELOAD_ERROR_NO_FILE ? RELOAD_OK : status;
}

ReloadStatus Reload_SaveResource(ReloadResource handle, const ReloadSaveOptions *options,
                                 ReloadError *error)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, error);
    if (!resource)
        return status;
    if (resource->type != &document_type)
        return error_set(error, RELOAD_ERROR_TYPE, "the %s \"%s\" is no document",
                         type_name(resource->type), resource->name);
    if (!resource->origin.path)
        return refuse_without_source(resource, error);
    ReloadError failure;
    bool is_guarded = resource->origin.foreign && !(options && options->force);
    if (check_inside_root(&resource->origin, &failure) != RELOAD_OK ||
        (is_guarded && check_unchanged(resource, &failure) != RELOAD_OK))
        return error_copy(error, &failure);
    status =
        Reload_SaveDocument(Reload_ResourceDocument(handle), resource->origin.path, options, error);
    if (status == RELOAD_OK || status == RELOAD_ERROR_NOT_DURABLE)
        Reload_MarkResourceSaved(handle);
    return status;
}
