#include "registry/naming.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SUFFIX_CAPACITY = sizeof " (18446744073709551615)" };

struct resource *name_find(const struct registry *home, const ReloadResourceType *type,
                           const char *name)
{
    uint64_t hash = hash_bytes(name, strlen(name));
    for (struct entry *entry = table_chain(&home->family->names, hash); entry;
         entry = entry->next) {
        struct resource *resource = ITEM_OF(entry, struct resource, by_name);
        if (entry->hash == hash && resource->type == type && resource->owner == home &&
            strcmp(resource->name, name) == 0)
            return resource;
    }
    return nullptr;
}

void name_publish(struct resource *resource)
{
    table_insert(&family_of(resource)->names, &resource->by_name,
                 hash_bytes(resource->name, strlen(resource->name)));
    resource->hidden = false;
}

void name_withdraw(struct resource *resource)
{
    if (!resource->hidden)
        table_remove(&family_of(resource)->names, &resource->by_name);
    resource->hidden = true;
}

struct candidate {
    const struct registry *home;
    const ReloadResourceType *type;
    const struct resource *self;
    char *text;
    size_t stem_size;
};

/* Spells the candidate with that number, of which 1 is the bare stem. */
static bool is_taken(const struct candidate *candidate, uint64_t number)
{
    char *suffix = candidate->text + candidate->stem_size;
    *suffix = '\0';
    if (number > 1)
        (void)snprintf(suffix, SUFFIX_CAPACITY, " (%" PRIu64 ")", number);
    const struct resource *holder = name_find(candidate->home, candidate->type, candidate->text);
    return holder && holder != candidate->self;
}

/* Leaves a free name that follows a taken one. Bisecting keeps a run of additions linear. */
static void search(const struct candidate *candidate)
{
    uint64_t taken = 0, vacant = 1;
    for (; is_taken(candidate, vacant); vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        uint64_t middle = taken + (vacant - taken) / 2;
        if (is_taken(candidate, middle))
            taken = middle;
        else
            vacant = middle;
    }
    is_taken(candidate, vacant);
}

char *name_unused(struct registry *home, const ReloadResourceType *type, const char *wanted,
                  const struct resource *self)
{
    struct memory *memory = &home->family->memory;
    size_t size = strlen(wanted);
    struct candidate candidate = {home, type, self, memory_allocate(memory, size + SUFFIX_CAPACITY),
                                  size};
    if (!candidate.text)
        return nullptr;
    memcpy(candidate.text, wanted, size);
    search(&candidate);
    char *name = memory_copy_string(memory, candidate.text);
    memory_free(memory, candidate.text, size + SUFFIX_CAPACITY);
    return name;
}

ReloadStatus Reload_RenameResource(ReloadResource handle, const char *name)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, nullptr);
    if (!resource)
        return status;
    if (!name || !*name)
        return RELOAD_ERROR_ARGUMENT;
    char *unused = name_unused(resource->owner, resource->type, name, resource);
    if (!unused)
        return RELOAD_ERROR_NO_MEMORY;
    name_withdraw(resource);
    memory_free_string(&family_of(resource)->memory, resource->name);
    resource->name = unused;
    resource->origin.manifest = (ReloadResource){};
    name_publish(resource);
    return RELOAD_OK;
}

ReloadResource Reload_FindResource(ReloadRegistry handle, const ReloadResourceType *type,
                                   const char *name)
{
    struct registry *registry = registry_of(handle);
    if (!registry)
        return failed_resource(handle_failure(handle.opaque));
    if (!type || !name)
        return failed_resource(RELOAD_ERROR_ARGUMENT);
    const struct resource *resource = name_find(home_of(registry, type), type, name);
    return resource && resource->contents ? handle_of(resource) : failed_resource(RELOAD_NOT_FOUND);
}

/* Counts what a listing shows, and stores the handles unless `handles` is NULL. */
static size_t list(struct registry *registry, const ReloadResourceType *type,
                   ReloadResource *handles)
{
    size_t count = 0;
    FOR_EACH (resource, struct resource, of_family, &registry->family->resources) {
        if (resource->unlisted || resource->hidden || (type && resource->type != type) ||
            resource->owner != home_of(registry, resource->type))
            continue;
        if (handles)
            handles[count] = handle_of(resource);
        count++;
    }
    return count;
}

size_t Reload_CountResources(ReloadRegistry handle, const ReloadResourceType *type)
{
    struct registry *registry = registry_of(handle);
    return registry ? list(registry, type, nullptr) : 0;
}

ReloadStatus Reload_VisitResources(ReloadRegistry handle, const ReloadResourceType *type,
                                   ReloadStatus (*visit)(void *context, ReloadResource),
                                   void *context)
{
    struct registry *registry = registry_of(handle);
    if (!registry)
        return handle_failure(handle.opaque);
    if (!visit)
        return RELOAD_ERROR_ARGUMENT;
    size_t count = list(registry, type, nullptr);
    if (!count)
        return RELOAD_OK;

    struct family *family = registry->family;
    ReloadResource *handles = memory_allocate(&family->memory, count * sizeof *handles);
    if (!handles)
        return RELOAD_ERROR_NO_MEMORY;
    list(registry, type, handles);
    ReloadStatus status = RELOAD_OK;
    family->visits++;
    for (size_t i = 0; i < count && status == RELOAD_OK; i++)
        if (resource_of(handles[i]))
            status = visit(context, handles[i]);
    family->visits--;
    memory_free(&family->memory, handles, count * sizeof *handles);
    return status;
}
