/* Whole registries: making and freeing them, stagings, clearing and swapping. */
#include "registry/graph.h"
#include "registry/lifetime.h"
#include "registry/manifest.h"
#include "registry/naming.h"
#include "registry/watch.h"
#include "source/options.h"

static ReloadRegistry failed_registry(ReloadStatus status)
{
    return (ReloadRegistry){failed_handle(status)};
}

static bool is_main(const struct registry *registry)
{
    return registry == &registry->family->main;
}

static void report_held(struct family *family, const struct resource *resource)
{
    ReloadEvent event = {.kind = RELOAD_EVENT_STILL_HELD, .resource = handle_of(resource)};
    family->phase = PHASE_INSPECTING;
    if (family->options.listener)
        family->options.listener(family->options.listener_context, &event);
    family->phase = PHASE_IDLE;
}

/* Frees what a registry, or for the main one its whole family, has. Returns how much was held. */
static size_t empty(struct registry *registry)
{
    struct family *family = registry->family;
    size_t held = 0;
    FOR_EACH (resource, struct resource, of_family, &family->resources) {
        resource->doomed = is_main(registry) || resource->owner == registry;
        if (resource->doomed && resource->type != &manifest_type &&
            (resource->references || resource_is_unsaved(resource))) {
            report_held(family, resource);
            held++;
        }
    }
    free_doomed(family);
    return held;
}

static void close_registry(struct registry *registry)
{
    if (registry->slot)
        slot_release(registry->slot, registry->slot->tag);
    memory_free_string(&registry->family->memory, registry->mount);
}

static void free_staging(struct registry *staging)
{
    Reload_Release(staging->manifest);
    close_registry(staging);
    link_remove(&staging->staging);
    memory_free(&staging->family->memory, staging, sizeof *staging);
}

static void free_family(struct family *family)
{
    for (struct link *link; (link = list_take(&family->stagings));)
        free_staging(ITEM_OF(link, struct registry, staging));
    close_registry(&family->main);
    Reload_LeaveExit(family->options.exit, family->exit_ticket);
    close_game(family);
    table_free(&family->names, &family->memory);
    table_free(&family->files, &family->memory);
    memory_free(&family->memory, family, sizeof *family);
}

static size_t free_registry(struct registry *registry)
{
    size_t held = empty(registry);
    if (is_main(registry))
        free_family(registry->family);
    else
        free_staging(registry);
    return held;
}

static void shut_down(void *registry)
{
    free_registry(registry);
}

static ReloadStatus open_registry(struct registry *registry, struct family *family)
{
    *registry = (struct registry){
        .family = family, .slot = slot_acquire(SLOT_REGISTRY, registry, shut_down), .epoch = 1};
    link_init(&registry->staging);
    return registry->slot ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY;
}

static ReloadStatus ask_to_exit(void *context, ReloadError *error)
{
    const struct family *family = context;
    FOR_EACH (resource, struct resource, of_family, &family->resources)
        if (check_edits(resource, RELOAD_KEEP_EDITS, error) != RELOAD_OK)
            return RELOAD_ERROR_UNSAVED;
    return RELOAD_OK;
}

static bool is_done(void *)
{
    return true;
}

static ReloadStatus join_exit(struct family *family)
{
    ReloadExit exit = family->options.exit;
    ReloadExitPart part = {
        .name = "the registry", .ask = ask_to_exit, .notify = is_done, .context = family};
    if (!exit.opaque.slot && !exit.opaque.key)
        return RELOAD_OK;
    /* An exit that is under way has nothing left to ask. */
    ReloadStatus status = Reload_JoinExit(exit, &part, &family->exit_ticket);
    return status == RELOAD_ERROR_CANCELLED ? RELOAD_OK : status;
}

ReloadRegistry Reload_CreateRegistry(const ReloadRegistryOptions *options, ReloadError *error)
{
    ReloadRegistryOptions chosen = options ? *options : (ReloadRegistryOptions){};
    if (!chosen.files_per_poll)
        chosen.files_per_poll = RELOAD_DEFAULT_FILES_PER_POLL;
    if (!chosen.max_nesting)
        chosen.max_nesting = RELOAD_DEFAULT_MAX_NESTING;
    chosen.document = options_or_defaults(&chosen.document);

    struct memory memory = {.allocator = chosen.document.allocator};
    struct family *family = memory_allocate(&memory, sizeof *family);
    if (!family)
        return failed_registry(error_from_status(error, RELOAD_ERROR_NO_MEMORY));
    *family = (struct family){.memory = memory, .options = chosen};
    struct link *lists[] = {&family->stagings, &family->resources, &family->dying,
                            &family->rotation, &family->due,       &family->deferred};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        link_init(lists[i]);

    ReloadStatus status = open_registry(&family->main, family);
    if (status == RELOAD_OK)
        status = join_exit(family);
    if (status == RELOAD_OK)
        return (ReloadRegistry){slot_handle(family->main.slot)};
    free_family(family);
    return failed_registry(error_from_status(error, status));
}

ReloadRegistry Reload_CreateStagingRegistry(ReloadRegistry handle, ReloadError *error)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_LISTENING, &status, error);
    if (!registry)
        return failed_registry(status);
    if (!is_main(registry))
        return failed_registry(
            error_set(error, RELOAD_ERROR_ARGUMENT, "a staging registry cannot have another"));
    struct family *family = registry->family;
    struct registry *staging = memory_allocate(&family->memory, sizeof *staging);
    if (staging && open_registry(staging, family) == RELOAD_OK) {
        list_append(&family->stagings, &staging->staging);
        return (ReloadRegistry){slot_handle(staging->slot)};
    }
    memory_free(&family->memory, staging, sizeof *staging);
    return failed_registry(error_from_status(error, RELOAD_ERROR_NO_MEMORY));
}

ReloadStatus Reload_FreeRegistry(ReloadRegistry handle, size_t *held)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_IDLE, &status, nullptr);
    if (registry && is_main(registry) && registry->family->visits)
        status = RELOAD_ERROR_BUSY;
    size_t count = status == RELOAD_OK ? free_registry(registry) : 0;
    if (held)
        *held = count;
    return status;
}

bool Reload_IsRegistry(ReloadRegistry handle)
{
    return registry_of(handle) != nullptr;
}

uint64_t Reload_RegistryEpoch(ReloadRegistry handle)
{
    const struct registry *registry = registry_of(handle);
    return registry ? registry->epoch : 0;
}

static bool is_of_level(const struct resource *resource, const struct registry *registry)
{
    return resource->owner == registry && !is_marked(resource);
}

ReloadStatus Reload_ClearRegistry(ReloadRegistry handle, ReloadEdits edits, ReloadError *error)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_IDLE, &status, error);
    if (!registry)
        return status;
    struct family *family = registry->family;
    mark_lasting(family);
    FOR_EACH (resource, struct resource, of_family, &family->resources)
        if (is_of_level(resource, registry) && check_edits(resource, edits, error) != RELOAD_OK)
            return RELOAD_ERROR_UNSAVED;
    FOR_EACH (resource, struct resource, of_family, &family->resources)
        resource->doomed = is_of_level(resource, registry);
    free_doomed(family);
    registry->epoch++;
    return RELOAD_OK;
}

ReloadStatus Reload_SwapRegistries(ReloadRegistry first, ReloadRegistry second)
{
    ReloadStatus status;
    struct registry *a = enter_registry(first, PHASE_IDLE, &status, nullptr);
    struct registry *b = a ? enter_registry(second, PHASE_IDLE, &status, nullptr) : nullptr;
    if (!b)
        return status;
    if (a->family != b->family || is_main(a) == is_main(b))
        return RELOAD_ERROR_ARGUMENT;

    struct family *family = a->family;
    mark_lasting(family);
    FOR_EACH (resource, struct resource, of_family, &family->resources)
        if (is_of_level(resource, a) || is_of_level(resource, b))
            resource->owner = resource->owner == a ? b : a;
    /* What stayed for the sake of a dependent gives up its name to a newcomer that has it too. */
    FOR_EACH (resource, struct resource, of_family, &family->resources) {
        if (is_marked(resource) && !resource->hidden) {
            name_withdraw(resource);
            if (!name_find(resource->owner, resource->type, resource->name))
                name_publish(resource);
        }
    }
    a->epoch++;
    b->epoch++;
    return RELOAD_OK;
}
