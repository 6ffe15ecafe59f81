/* What a program can ask of one resource, and the changes that it makes to one in memory. */
#include "registry/document_type.h"
#include "registry/graph.h"
#include "registry/lifetime.h"
#include "registry/naming.h"
#include "registry/watch.h"

#include <string.h>

bool Reload_IsResource(ReloadResource handle)
{
    return resource_of(handle) != nullptr;
}

const char *Reload_ResourceName(ReloadResource handle)
{
    const struct resource *resource = resource_of(handle);
    return resource ? resource->name : "";
}

uint64_t Reload_ResourceVersion(ReloadResource handle)
{
    const struct resource *resource = resource_of(handle);
    return resource ? resource->version : 0;
}

ReloadStatus Reload_ResourceStatus(ReloadResource handle)
{
    const struct resource *resource = resource_of(handle);
    return resource ? resource->origin.status : handle_failure(handle.opaque);
}

ReloadStatus Reload_DescribeResource(ReloadResource handle, ReloadResourceInfo *info)
{
    if (!info)
        return RELOAD_ERROR_ARGUMENT;
    *info = (ReloadResourceInfo){};
    const struct resource *resource = resource_of(handle);
    if (!resource)
        return handle_failure(handle.opaque);
    *info = (ReloadResourceInfo){.type = resource->type,
                                 .path = resource->origin.path,
                                 .uid = resource->uid,
                                 .references = resource->references,
                                 .cached = resource->cached,
                                 .unlisted = resource->unlisted,
                                 .unsaved = resource_is_unsaved(resource)};
    FOR_EACH (dependency, struct dependency, of_target, &resource->dependents)
        info->dependents++;
    return RELOAD_OK;
}

void *Reload_EditResource(ReloadResource handle, const ReloadResourceType *type)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, nullptr);
    if (!resource || resource->type != type)
        return nullptr;
    resource->edited |= !type->has_unsaved_edits;
    return resource->contents->block;
}

ReloadStatus Reload_CommitResource(ReloadResource handle)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, nullptr);
    if (resource)
        raise_version(resource);
    return status;
}

ReloadStatus Reload_SwapResourceContents(ReloadResource handle, const ReloadResourceType *type,
                                         void *contents)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, nullptr);
    if (!resource)
        return status;
    if (resource->type != type)
        return RELOAD_ERROR_TYPE;
    if (!contents)
        return RELOAD_ERROR_ARGUMENT;
    unsigned char *ours = (unsigned char *)resource->contents->block, *theirs = contents;
    for (size_t i = 0; i < type->size; i++) {
        unsigned char byte = ours[i];
        ours[i] = theirs[i];
        theirs[i] = byte;
    }
    resource->edited = resource->origin.foreign = true;
    raise_version(resource);
    return RELOAD_OK;
}

/* Gives a resource, new or not, contents that no file stands behind. */
static ReloadStatus put_contents(struct resource *resource, const void *block,
                                 const ReloadResourceOptions *options, ReloadError *error)
{
    struct family *family = family_of(resource);
    bool same = block && holds_same_document(resource, block);
    if (resource->origin.path && !same && check_edits(resource, options->edits, error) != RELOAD_OK)
        return RELOAD_ERROR_UNSAVED;
    struct contents *contents =
        contents_create(resource, options->arguments, options->arguments_size);
    if (!contents)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    ReloadStatus status = block ? RELOAD_OK : contents_fill(contents, nullptr, error);
    if (status != RELOAD_OK) {
        contents_destroy(family, contents);
        return status;
    }
    if (block)
        memcpy(contents->block, block, resource->type->size);

    origin_forget(resource);
    resource->unlisted = options->unlisted;
    struct contents *earlier = contents_install(contents);
    if (earlier)
        resource->uid = ++family->uids;
    if (same)
        contents_free(family, earlier);
    else
        contents_destroy(family, earlier);
    return RELOAD_OK;
}

static struct resource *find_or_create(struct registry *home, const ReloadResourceType *type,
                                       const char *name, const ReloadResourceOptions *options)
{
    if (name && *name) {
        struct resource *resource = name_find(home, type, name);
        return resource ? resource : resource_create(home, type, name, options);
    }
    char *unused = name_unused(home, type, "asset", nullptr);
    struct resource *resource = unused ? resource_create(home, type, unused, options) : nullptr;
    memory_free_string(&home->family->memory, unused);
    return resource;
}

ReloadResource Reload_AddResource(ReloadRegistry handle, const ReloadResourceType *type,
                                  const char *name, const void *contents,
                                  const ReloadResourceOptions *options, ReloadError *error)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_LISTENING, &status, error);
    if (!registry)
        return failed_resource(status);
    options = resource_options(options);
    if (!type || !options)
        return failed_resource(error_from_status(error, RELOAD_ERROR_ARGUMENT));
    struct resource *resource = find_or_create(home_of(registry, type), type, name, options);
    if (!resource)
        return failed_resource(error_from_status(error, RELOAD_ERROR_NO_MEMORY));

    /* A callback might release the program's last reference to what is being replaced. */
    resource->pins++;
    status = put_contents(resource, contents, options, error);
    resource->pins--;
    if (status == RELOAD_OK)
        return handle_of(resource);
    if (!resource->contents)
        resource_free(resource);
    return failed_resource(status);
}

ReloadStatus Reload_RemoveResource(ReloadResource handle, ReloadEdits edits, ReloadError *error)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, error);
    if (!resource)
        return status;
    if (!link_is_alone(&resource->dependents))
        return error_set(error, RELOAD_ERROR_BUSY, "another resource depends on the %s \"%s\"",
                         type_name(resource->type), resource->name);
    status = check_edits(resource, edits, error);
    if (status == RELOAD_OK)
        resource_free(resource);
    return status;
}
