/* Counted references: acquiring, releasing and purging. */
#include "registry/document_type.h"
#include "registry/graph.h"
#include "registry/lifetime.h"
#include "registry/loading.h"
#include "registry/naming.h"

/* Readies a loaded resource for one more reference. */
static ReloadStatus share(struct resource *resource, const ReloadResourceOptions *options,
                          ReloadError *error)
{
    struct family *family = family_of(resource);
    if (family->current && would_close_cycle(family, resource))
        return error_set(error, RELOAD_ERROR_CYCLE, "a cycle: the %s \"%s\" would depend on itself",
                         type_name(resource->type), resource->name);
    return resource->origin.lazy && !options->lazy ? finish_lazy_load(resource, error) : RELOAD_OK;
}

/* The registry that serves a request, or NULL after an error. */
static struct registry *serving(struct registry *registry, const ReloadResourceType *type,
                                ReloadStatus *status, ReloadError *error)
{
    struct registry *home = home_of(registry, type);
    const struct contents *holder = registry->family->current;
    /* The other way round, freeing a staging would take what a lasting resource stands on. */
    if (!holder || home == holder->resource->owner || home == &registry->family->main)
        return home;
    *status = error_set(error, RELOAD_ERROR_ARGUMENT,
                        "a resource cannot depend on one in another staging registry");
    return nullptr;
}

ReloadResource Reload_Acquire(ReloadRegistry handle, const ReloadResourceType *type,
                              const char *name, const ReloadResourceOptions *options,
                              ReloadError *error)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_LOADING, &status, error);
    if (!registry)
        return failed_resource(status);
    options = resource_options(options);
    if (!type || !name || !*name || !options)
        return failed_resource(error_from_status(error, RELOAD_ERROR_ARGUMENT));
    struct registry *home = serving(registry, type, &status, error);
    if (!home)
        return failed_resource(status);

    struct family *family = registry->family;
    struct dependency *dependency =
        family->current ? dependency_create(family, family->current) : nullptr;
    if (family->current && !dependency)
        return failed_resource(error_from_status(error, RELOAD_ERROR_NO_MEMORY));
    struct resource *resource = name_find(home, type, name);
    status = resource ? share(resource, options, error)
                      : load_new(home, type, name, options, &resource, error);
    if (status != RELOAD_OK) {
        memory_free(&family->memory, dependency, sizeof *dependency);
        return failed_resource(status);
    }

    if (dependency)
        dependency_attach(dependency, resource);
    else
        resource->references++;
    resource->cached |= options->cached;
    return handle_of(resource);
}

ReloadStatus Reload_ReleaseEx(ReloadResource handle, ReloadEdits edits)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_DESTROYING, &status, nullptr);
    if (!resource)
        return status;
    const struct contents *holder = family_of(resource)->current;
    struct dependency *dependency = holder ? dependency_find(holder, resource) : nullptr;
    if (dependency)
        dependency_free(dependency);
    else if (resource->references)
        resource->references--;
    else
        return RELOAD_ERROR_RANGE;

    if (resource->references)
        return RELOAD_OK;
    if (edits == RELOAD_DISCARD_EDITS && !resource->cached && resource->origin.path &&
        !resource->pins && link_is_alone(&resource->dependents))
        resource_free(resource);
    else
        resource_collect(resource);
    return RELOAD_OK;
}

ReloadStatus Reload_Release(ReloadResource resource)
{
    return Reload_ReleaseEx(resource, RELOAD_KEEP_EDITS);
}

ReloadStatus Reload_PurgeRegistry(ReloadRegistry handle, ReloadEdits edits)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_LISTENING, &status, nullptr);
    if (!registry)
        return status;
    struct family *family = registry->family;
    FOR_EACH (resource, struct resource, of_family, &family->resources)
        resource->doomed = resource->owner == registry && !resource->references &&
                           resource->origin.path &&
                           check_edits(resource, edits, nullptr) == RELOAD_OK;
    free_doomed(family);
    return RELOAD_OK;
}
