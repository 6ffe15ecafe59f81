#include "registry/lifetime.h"

#include "registry/graph.h"
#include "registry/naming.h"
#include "registry/watch.h"

#include <string.h>

struct resource *resource_create(struct registry *owner, const ReloadResourceType *type,
                                 const char *name, const ReloadResourceOptions *options)
{
    struct family *family = owner->family;
    struct resource *resource = memory_allocate(&family->memory, sizeof *resource);
    if (!resource)
        return nullptr;
    *resource = (struct resource){.type = type,
                                  .owner = owner,
                                  .name = memory_copy_string(&family->memory, name),
                                  .unlisted = options->unlisted,
                                  .hidden = true};
    link_init(&resource->dependents);
    link_init(&resource->of_family);
    link_init(&resource->queued);
    link_init(&resource->origin.of_file);
    /* Reload_Shutdown frees registries first, so it never meets a resource. */
    if (resource->name && table_reserve(&family->names, &family->memory))
        resource->slot = slot_acquire(SLOT_RESOURCE, nullptr, nullptr);
    if (!resource->slot) {
        resource_free(resource);
        return nullptr;
    }
    resource->slot->type = type;
    name_publish(resource);
    return resource;
}

static size_t arguments_offset(const ReloadResourceType *type)
{
    size_t alignment = alignof(max_align_t);
    return sizeof(struct contents) + (type->size + alignment - 1) / alignment * alignment;
}

struct contents *contents_create(struct resource *resource, const void *arguments, size_t size)
{
    if (resource->type->size > SIZE_MAX / 4 || size > SIZE_MAX / 4)
        return nullptr;
    size_t offset = arguments_offset(resource->type);
    struct contents *contents = memory_allocate_zeroed(&family_of(resource)->memory, offset + size);
    if (!contents)
        return nullptr;
    contents->resource = resource;
    contents->type = resource->type;
    contents->arguments_size = size;
    link_init(&contents->dependencies);
    link_init(&contents->dying);
    if (size)
        memcpy((char *)contents + offset, arguments, size);
    return contents;
}

const void *contents_arguments(const struct contents *contents)
{
    return contents->arguments_size ? (const char *)contents + arguments_offset(contents->type)
                                    : nullptr;
}

/* Makes a whole error of what a type's function has left, which may be as little as nothing. */
static COLD NEVER_INLINE void complete_error(const struct resource *resource, bool from_source,
                                             ReloadStatus status, ReloadError *error)
{
    error->status = status;
    error->message[sizeof error->message - 1] = '\0';
    if (!error->message[0])
        error_from_status(error, status);
    /* Each load that a failure passes through adds its place, while the cause still fits. */
    if (strlen(error->message) > sizeof error->message / 2 ||
        (from_source && strstr(error->message, resource->origin.file->path)))
        return;
    ReloadError placed;
    error_set(&placed, status, "%s", error->message);
    error_add_place(&placed, from_source ? resource->origin.path : resource->name, nullptr);
    memcpy(error->message, placed.message, sizeof error->message);
}

ReloadStatus contents_fill(struct contents *contents, const ReloadSource *source,
                           ReloadError *error)
{
    struct resource *resource = contents->resource;
    struct family *family = family_of(resource);
    enum phase outer_phase = family->phase;
    struct contents *outer = family->current;
    family->phase = PHASE_LOADING;
    family->current = contents;
    if (family->nesting++ == 0)
        family->outermost = resource;
    resource->loading = true;

    ReloadError cause = {.offset = -1};
    ReloadStatus status = RELOAD_OK;
    if (resource->type->init)
        status = resource->type->init(contents->block, contents_arguments(contents), &cause);
    if (status == RELOAD_OK && source)
        status = resource->type->reload(contents->block, source, &cause);

    resource->loading = false;
    family->nesting--;
    family->current = outer;
    family->phase = outer_phase;
    if (status == RELOAD_OK)
        return RELOAD_OK;
    complete_error(resource, source != nullptr, status, &cause);
    return error_copy(error, &cause);
}

struct contents *contents_install(struct contents *contents)
{
    struct resource *resource = contents->resource;
    struct contents *earlier = resource->contents;
    if (earlier) {
        earlier->resource = nullptr;
    } else {
        resource->uid = ++family_of(resource)->uids;
        list_append(&family_of(resource)->resources, &resource->of_family);
    }
    resource->contents = contents;
    resource->slot->object = contents->block;
    resource->edited = resource->outdated = false;
    raise_version(resource);
    return earlier;
}

void contents_free(struct family *family, struct contents *contents)
{
    memory_free(&family->memory, contents,
                arguments_offset(contents->type) + contents->arguments_size);
}

static void run_dtor(struct family *family, struct contents *contents)
{
    enum phase outer_phase = family->phase;
    struct contents *outer = family->current;
    family->phase = PHASE_DESTROYING;
    family->current = contents;
    if (contents->type->dtor)
        contents->type->dtor(contents->block);
    family->current = outer;
    family->phase = outer_phase;
}

/* What a dtor lets go of joins a queue, so a chain of any length is freed without recursion. */
static void destroy_dying(struct family *family)
{
    if (family->destroying)
        return;
    family->destroying = true;
    for (struct link *link; (link = list_take(&family->dying));) {
        struct contents *contents = ITEM_OF(link, struct contents, dying);
        run_dtor(family, contents);
        while ((link = list_take(&contents->dependencies)))
            resource_collect(dependency_free(ITEM_OF(link, struct dependency, of_holder)));
        contents_free(family, contents);
    }
    family->destroying = false;
}

void contents_destroy(struct family *family, struct contents *contents)
{
    if (!contents)
        return;
    contents->resource = nullptr;
    list_append(&family->dying, &contents->dying);
    destroy_dying(family);
}

void resource_free(struct resource *resource)
{
    struct family *family = family_of(resource);
    struct contents *contents = resource->contents;
    if (resource->slot)
        slot_release(resource->slot, resource->slot->tag);
    name_withdraw(resource);
    origin_forget(resource);
    link_remove(&resource->of_family);
    memory_free_string(&family->memory, resource->name);
    memory_free(&family->memory, resource, sizeof *resource);
    contents_destroy(family, contents);
}

static bool is_wanted(const struct resource *resource)
{
    return resource->references || resource->cached || !resource->origin.path ||
           resource_is_unsaved(resource);
}

void resource_collect(struct resource *resource)
{
    if (link_is_alone(&resource->dependents) && !resource->pins &&
        (resource->doomed || !is_wanted(resource)))
        resource_free(resource);
}

void free_doomed(struct family *family)
{
    /* With the dtors held back, freeing one resource frees no other, and the walk is safe. */
    family->destroying = true;
    for (struct link *link = family->resources.previous; link != &family->resources;) {
        struct resource *resource = ITEM_OF(link, struct resource, of_family);
        link = link->previous;
        if (resource->doomed)
            resource_collect(resource);
    }
    family->destroying = false;
    destroy_dying(family);
    FOR_EACH (survivor, struct resource, of_family, &family->resources)
        survivor->doomed = false;
}

bool resource_is_unsaved(const struct resource *resource)
{
    if (resource->edited || !resource->type->has_unsaved_edits)
        return resource->edited;
    struct family *family = family_of(resource);
    enum phase outer_phase = family->phase;
    family->phase = PHASE_INSPECTING;
    bool unsaved = resource->type->has_unsaved_edits(resource->contents->block);
    family->phase = outer_phase;
    return unsaved;
}

ReloadStatus check_edits(const struct resource *resource, ReloadEdits edits, ReloadError *error)
{
    if (edits == RELOAD_DISCARD_EDITS || !resource_is_unsaved(resource))
        return RELOAD_OK;
    return error_set(error, RELOAD_ERROR_UNSAVED, "the %s \"%s\" has unsaved edits",
                     type_name(resource->type), resource->name);
}
