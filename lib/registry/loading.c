#include "registry/loading.h"

#include "registry/lifetime.h"
#include "registry/manifest.h"
#include "registry/mount.h"

#include <inttypes.h>

ReloadStatus load_begin(struct reading *reading, struct resource *resource, ReloadError *error)
{
    return reading_begin(reading, resource, resource->type != Reload_DocumentType(), error);
}

/* The reload, if any, that a load of `resource` is or serves. */
static struct resource *reload_served(struct resource *resource)
{
    const struct family *family = family_of(resource);
    struct resource *outermost = family->nesting ? family->outermost : resource;
    return outermost->contents && outermost->origin.path ? outermost : nullptr;
}

/* The fault may lie in what the failed contents acquired. False if memory is out. */
static bool await_dependencies(const struct contents *failed)
{
    struct resource *reload = reload_served(failed->resource);
    FOR_EACH (dependency, struct dependency, of_holder, &failed->dependencies) {
        const struct origin *origin = &dependency->target->origin;
        if (reload && origin->file && !await_file(reload, origin->file, origin->loaded))
            return false;
    }
    return true;
}

static ReloadStatus fill(struct resource *resource, struct reading *reading, const void *arguments,
                         size_t size, struct contents **previous, ReloadError *error)
{
    struct contents *contents = contents_create(resource, arguments, size);
    if (!contents)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    ReloadStatus status = contents_fill(contents, &reading->source, error);
    if (status != RELOAD_OK) {
        if (!await_dependencies(contents))
            status = error_from_status(error, RELOAD_ERROR_NO_MEMORY);
        contents_destroy(family_of(resource), contents);
        return status;
    }
    note_as_loaded(&resource->origin, reading);
    /* A type that reads the file for itself may have met other bytes than were fingerprinted. */
    if (!reading->source.bytes && has_moved_on(resource->origin.file, &reading->sighting))
        doubt_contents(&resource->origin);
    resource->origin.foreign = false;
    resource->origin.status = RELOAD_OK;
    *previous = contents_install(contents);
    return RELOAD_OK;
}

/* Another manifest, or other dependencies, can mend a reload without a change to its files. */
static void queue_affected(const struct resource *reloaded)
{
    struct family *family = family_of(reloaded);
    bool is_manifest = reloaded->type == &manifest_type;
    if (!is_manifest && !family->met_cycle)
        return;
    family->met_cycle = false;
    FOR_EACH (resource, struct resource, of_family, &family->resources) {
        ReloadStatus status = resource->origin.status;
        if (is_manifest ? status != RELOAD_OK || has_been_repointed(resource)
                        : status == RELOAD_ERROR_CYCLE)
            queue_check(resource);
    }
}

ReloadStatus load_again(struct resource *resource, struct reading *reading, ReloadEdits edits,
                        struct contents **previous, ReloadError *error)
{
    if (check_edits(resource, edits, error) != RELOAD_OK)
        return error_report(nullptr, error, resource->origin.path);
    const struct contents *contents = resource->contents;
    struct awaited_file *awaited = resource->origin.awaited;
    resource->origin.awaited = nullptr;
    /* Its callbacks might release the program's last reference to it. */
    resource->pins++;
    ReloadStatus status = fill(resource, reading, contents_arguments(contents),
                               contents->arguments_size, previous, error);
    resource->pins--;
    awaited_free(awaited);
    family_of(resource)->met_cycle |= status == RELOAD_ERROR_CYCLE;
    if (status == RELOAD_OK)
        queue_affected(resource);
    return status;
}

/* If a failed first load was for the sake of a reload, leaves that waiting for its file. */
static bool leave_waiting(struct resource *resource, const struct reading *reading)
{
    struct resource *reload = reload_served(resource);
    return !reload || !resource->origin.file ||
           await_file(reload, resource->origin.file, attempt_of(reading));
}

static ReloadStatus load_first(struct resource *resource, const ReloadResourceOptions *options,
                               ReloadError *error)
{
    ReloadStatus status = resolve_origin(resource, options->path, error);
    if (status != RELOAD_OK)
        return status;
    resource->origin.lazy = options->lazy;
    struct reading reading;
    struct contents *none;
    status = load_begin(&reading, resource, error);
    if (status == RELOAD_OK)
        status =
            fill(resource, &reading, options->arguments, options->arguments_size, &none, error);
    if (status != RELOAD_OK && !leave_waiting(resource, &reading))
        status = error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    reading_end(&reading);
    return status;
}

ReloadStatus load_new(struct registry *home, const ReloadResourceType *type, const char *name,
                      const ReloadResourceOptions *options, struct resource **loaded,
                      ReloadError *error)
{
    struct family *family = home->family;
    if (!type->reload)
        return error_set(error, RELOAD_ERROR_NO_FILE, "no %s \"%s\" has been added",
                         type_name(type), name);
    if (family->nesting >= family->options.max_nesting)
        return error_set(error, RELOAD_ERROR_LIMIT,
                         "the %s \"%s\" would be loaded within %" PRIu32 " other loads",
                         type_name(type), name, family->nesting);
    *loaded = resource_create(home, type, name, options);
    if (!*loaded)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);

    ReloadError failure;
    if (load_first(*loaded, options, &failure) == RELOAD_OK)
        return RELOAD_OK;
    resource_free(*loaded);
    return error_copy(error, &failure);
}
