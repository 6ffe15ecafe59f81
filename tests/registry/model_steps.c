/* Each step makes one call on a real registry, makes the same change to the model, and compares. */
#include "base/compiler.h"
#include "registry/model.h"

#include <unistd.h>

struct world {
    struct model model;
    const char *folder;
    const uint8_t *script;
    size_t left;
    struct test_heap *heap;
    size_t failures; /* of the heap, before this step */
    bool in_archive;
    ReloadRegistry registries[2];
    uint64_t epochs[2], highest_uid;
    size_t reloaded, still_held;
};

static size_t choose(struct world *world, size_t choices)
{
    if (!world->left)
        return 0;
    world->left--;
    return *world->script++ % choices;
}

static const char *choose_name(struct world *world)
{
    static const char *const names[MODEL_FILES] = {"a", "b", "c", "d", "e"};
    return names[choose(world, MODEL_FILES)];
}

static const ReloadResourceType *choose_type(struct world *world)
{
    const ReloadResourceType *types[] = {&thing_type, &thing_type, &lasting_type,
                                         Reload_DocumentType()};
    return types[choose(world, COUNT_OF(types))];
}

static const char *path_of(const struct world *world, const char *name)
{
    static char path[DATA_PATH_CAPACITY];
    (void)snprintf(path, sizeof path, "%s/%s", world->folder, name);
    return path;
}

static bool ran_out(const struct world *world, ReloadStatus status)
{
    return status == RELOAD_ERROR_NO_MEMORY && world->heap->fault.failures > world->failures;
}

static bool same_handle(ReloadResource a, ReloadResource b)
{
    return a.opaque.slot == b.opaque.slot && a.opaque.key == b.opaque.key;
}

static ReloadStatus status_of(ReloadResource resource)
{
    return Reload_IsResource(resource) ? RELOAD_OK : Reload_ResourceStatus(resource);
}

/* Learns the handles of an entry and of what was loaded for it, or checks the known ones. */
static void bind(struct model_entry *entry, ReloadResource handle)
{
    for (; entry; entry = entry->needed) {
        REQUIRE(!entry->handle.opaque.slot || same_handle(entry->handle, handle));
        entry->handle = handle;
        if (entry->needed)
            handle = ((const struct thing *)Reload_GetResource(handle, entry->type))->needed;
    }
}

static void settle_loan(struct model *model)
{
    struct model_entry *lent = model->lent;
    model->lent = nullptr;
    model_collect(model, lent);
}

static ReloadStatus expect_reload(struct model *model, struct model_entry *entry)
{
    ReloadStatus status;
    struct model_entry *needed = entry->needed;
    if (model_load(model, entry, &status)) {
        bind(entry, entry->handle);
        model->lent = needed;
    }
    return status;
}

/* What has failed for the sake of a dependency may fail anew, once the registry has changed. */
static void note_change(struct model *model)
{
    FOR_LIVING (entry, model)
        entry->reported &= !entry->refused.needs[0];
}

/* The order of reloads is the registry's to choose, so the model follows it from here. */
static void listen(void *context, const ReloadEvent *event)
{
    struct world *world = context;
    settle_loan(&world->model);
    struct model_entry *entry = nullptr;
    FOR_LIVING (other, &world->model)
        if (same_handle(other->handle, event->resource))
            entry = other;
    REQUIRE(entry);
    if (event->kind == RELOAD_EVENT_STILL_HELD) {
        REQUIRE(entry->references || entry->unsaved);
        world->still_held++;
    } else if (event->kind == RELOAD_EVENT_RECOVERED) {
        REQUIRE(entry->failed && model_is_current(entry));
        entry->failed = false;
    } else if (event->kind == RELOAD_EVENT_RELOADED) {
        REQUIRE(!model_is_current(entry) && expect_reload(&world->model, entry) == RELOAD_OK);
        world->reloaded++;
        note_change(&world->model);
    } else if (ran_out(world, event->error->status)) {
        entry->failed = true;
        entry->reported = false;
    } else {
        REQUIRE(!entry->failed || !entry->reported);
        REQUIRE(expect_reload(&world->model, entry) == event->error->status);
        entry->failed = entry->reported = true;
        entry->refused = *entry->file;
    }
}

static void write_files(struct world *world, const char *changed)
{
    struct bytes archive = {};
    build_lump(&archive, "OTHER", "", 0);
    for (size_t i = 0; i < MODEL_FILES; i++) {
        const struct model_file *file = &world->model.files[i];
        char name[] = {(char)('a' + i), '\0'};
        struct bytes bytes = thing_build(file->value, file->needs[0] ? file->needs : nullptr);
        if (file->state == FILE_BROKEN)
            bytes.data[0] = '?';
        if (world->in_archive && file->state != FILE_MISSING)
            build_lump(&archive, name, bytes.data, bytes.size);
        if (!world->in_archive && (!changed || *changed == *name)) {
            if (file->state == FILE_MISSING || choose(world, 2))
                (void)unlink(path_of(world, name));
            if (file->state != FILE_MISSING)
                test_write_file(path_of(world, name), bytes.data, bytes.size);
        }
        bytes_free(&bytes);
    }
    if (world->in_archive)
        test_write_file(path_of(world, "game.rpg"), archive.data, archive.size);
    bytes_free(&archive);
}

/* Steps on a registry */

static void step_write(struct world *world, int)
{
    const char *name = choose_name(world);
    struct model_file *file = &world->model.files[*name - 'a'];
    *file = (struct model_file){.value = (int)choose(world, 8)};
    size_t state = choose(world, 8);
    file->state = state == 6 ? FILE_MISSING : state == 7 ? FILE_BROKEN : FILE_SOUND;
    if (choose(world, 2))
        file->needs[0] = *choose_name(world);
    write_files(world, name);
    FOR_LIVING (entry, &world->model)
        entry->reported = false;
}

/* The first half of the engine's way to save. The next write is the second. */
static void step_delete(struct world *world, int owner)
{
    if (!world->in_archive || choose(world, 4)) {
        step_write(world, owner);
        return;
    }
    (void)unlink(path_of(world, "game.rpg"));
    for (size_t i = 0; i < MODEL_FILES; i++)
        world->model.files[i].state = FILE_MISSING;
    FOR_LIVING (entry, &world->model)
        entry->reported = false;
}

static void step_acquire(struct world *world, int owner)
{
    const ReloadResourceType *type = choose_type(world);
    const char *name = choose_name(world);
    ReloadResourceOptions options = {.cached = choose(world, 4) == 1};
    options.unlisted = choose(world, 8) == 1;
    ReloadResource handle = Reload_Acquire(world->registries[owner], type, name, &options, nullptr);
    if (ran_out(world, status_of(handle)))
        return;
    ReloadStatus status;
    bool is_new = !model_find(&world->model, owner, type, name);
    struct model_entry *entry = model_acquire(&world->model, owner, type, name, &status);
    REQUIRE(status_of(handle) == status);
    if (!entry)
        return;
    entry->references++;
    entry->cached |= options.cached;
    entry->unlisted |= is_new && options.unlisted;
    bind(entry, handle);
}

/* `name` must be `wanted` if that was free, and otherwise a free name that is made from it. */
static void check_chosen_name(struct model *model, const struct model_entry *self,
                              const char *wanted, const char *name)
{
    const struct model_entry *holder = model_find(model, self->owner, self->type, wanted);
    size_t size = strlen(wanted);
    REQUIRE(strncmp(name, wanted, size) == 0);
    REQUIRE(holder && holder != self ? strncmp(name + size, " (", 2) == 0 : !name[size]);
    holder = model_find(model, self->owner, self->type, name);
    REQUIRE(!holder || holder == self);
}

static void step_add(struct world *world, int owner)
{
    struct model *model = &world->model;
    const ReloadResourceType *type = choose(world, 4) ? &thing_type : &lasting_type;
    const char *name = choose(world, 3) ? choose_name(world) : nullptr;
    struct thing contents = {.value = 100 + (int64_t)choose(world, 100)};
    ReloadResourceOptions options = {.edits = (ReloadEdits)choose(world, 2)};
    ReloadResource handle =
        Reload_AddResource(world->registries[owner], type, name, &contents, &options, nullptr);
    if (ran_out(world, status_of(handle)))
        return;
    struct model_entry *entry = name ? model_find(model, owner, type, name) : nullptr;
    bool refused = entry && entry->file && entry->unsaved && !options.edits;
    REQUIRE(status_of(handle) == (refused ? RELOAD_ERROR_UNSAVED : RELOAD_OK));
    if (refused)
        return;
    if (!name) {
        name = Reload_ResourceName(handle);
        check_chosen_name(model, &(struct model_entry){.type = type, .owner = owner}, "asset",
                          name);
    }
    if (!entry)
        entry = model_create(model, owner, type, name);
    model->lent = entry->needed;
    entry->file = nullptr;
    entry->needed = nullptr;
    entry->unsaved = entry->unlisted = entry->failed = false;
    entry->value = contents.value;
    entry->version++;
    entry->uid = 0;
    bind(entry, handle);
}

static void step_poll(struct world *world, int owner)
{
    bool sweep = choose(world, 2);
    size_t reloaded;
    world->reloaded = 0;
    REQUIRE((sweep ? Reload_SweepRegistry : Reload_PollRegistry)(world->registries[owner],
                                                                 &reloaded) == RELOAD_OK);
    REQUIRE(reloaded == world->reloaded);
    settle_loan(&world->model);
    if (!sweep || world->heap->fault.failures)
        return;
    FOR_LIVING (entry, &world->model) {
        REQUIRE(entry->failed == !model_is_current(entry));
        REQUIRE(!entry->failed || model_same_file(entry->file, &entry->refused));
    }
}

static void step_bulk(struct world *world, int owner)
{
    ReloadRegistry registry = world->registries[owner];
    ReloadEdits edits = (ReloadEdits)choose(world, 2);
    size_t kind = choose(world, 4);
    if (kind == 0) {
        REQUIRE(Reload_PurgeRegistry(registry, edits) == RELOAD_OK);
        model_purge(&world->model, owner, edits);
    } else if (kind == 1) {
        ReloadStatus status = Reload_ClearRegistry(registry, edits, nullptr);
        REQUIRE(status == model_clear(&world->model, owner, edits));
        world->epochs[owner] += status == RELOAD_OK;
    } else {
        REQUIRE(Reload_SwapRegistries(registry, world->registries[!owner]) == RELOAD_OK);
        model_swap(&world->model);
        world->epochs[MAIN]++;
        world->epochs[STAGING]++;
    }
}

/* Steps on a living resource */

static void step_release(struct world *world, struct model_entry *entry, ReloadEdits edits)
{
    REQUIRE(Reload_ReleaseEx(entry->handle, edits) ==
            (entry->references ? RELOAD_OK : RELOAD_ERROR_RANGE));
    if (!entry->references)
        return;
    bool unsaved = entry->unsaved;
    entry->references--;
    entry->unsaved &= !edits;
    model_collect(&world->model, entry);
    entry->unsaved = unsaved;
}

static void step_remove(struct world *world, struct model_entry *entry, ReloadEdits edits)
{
    ReloadStatus status = model_dependents(&world->model, entry) ? RELOAD_ERROR_BUSY
                          : entry->unsaved && !edits             ? RELOAD_ERROR_UNSAVED
                                                                 : RELOAD_OK;
    REQUIRE(Reload_RemoveResource(entry->handle, edits, nullptr) == status);
    if (status == RELOAD_OK)
        model_free(&world->model, entry);
}

static void step_refresh(struct world *world, struct model_entry *entry, ReloadEdits edits)
{
    ReloadStatus status = Reload_RefreshResource(entry->handle, edits, nullptr);
    if (ran_out(world, status))
        return;
    bool unsaved = entry->unsaved;
    entry->unsaved &= !edits;
    REQUIRE(status == (entry->file ? expect_reload(&world->model, entry) : RELOAD_ERROR_NO_FILE));
    entry->unsaved = unsaved && status != RELOAD_OK;
}

static void step_rename(struct world *world, struct model_entry *entry, ReloadEdits)
{
    const char *wanted = choose_name(world);
    ReloadStatus status = Reload_RenameResource(entry->handle, wanted);
    if (ran_out(world, status))
        return;
    REQUIRE(status == RELOAD_OK);
    check_chosen_name(&world->model, entry, wanted, Reload_ResourceName(entry->handle));
    (void)snprintf(entry->name, sizeof entry->name, "%s", Reload_ResourceName(entry->handle));
    entry->nameless = false;
}

static void step_edit(struct world *world, struct model_entry *entry, ReloadEdits)
{
    entry->value = 200 + (int64_t)world->left;
    entry->unsaved = true;
    entry->version++;
    if (entry->type == Reload_DocumentType()) {
        ReloadNode root = Reload_DocumentRoot(Reload_ResourceDocument(entry->handle));
        REQUIRE(Reload_SetInteger(root, entry->value) == RELOAD_OK);
    } else if (choose(world, 2)) {
        ((struct thing *)Reload_EditResource(entry->handle, entry->type))->value = entry->value;
    } else {
        struct thing other = *(const struct thing *)Reload_GetResource(entry->handle, entry->type);
        other.value = entry->value;
        REQUIRE(Reload_SwapResourceContents(entry->handle, entry->type, &other) == RELOAD_OK);
        return;
    }
    REQUIRE(Reload_CommitResource(entry->handle) == RELOAD_OK);
}

static void check_stale(const struct model_entry *entry)
{
    ReloadResource handle = entry->handle;
    struct thing other = {};
    ReloadStatus statuses[] = {Reload_Release(handle),
                               Reload_RemoveResource(handle, RELOAD_DISCARD_EDITS, nullptr),
                               Reload_RefreshResource(handle, RELOAD_DISCARD_EDITS, nullptr),
                               Reload_RenameResource(handle, "a"),
                               Reload_CommitResource(handle),
                               Reload_SwapResourceContents(handle, entry->type, &other),
                               Reload_MarkResourceSaved(handle),
                               Reload_SaveResource(handle, nullptr, nullptr)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        REQUIRE(statuses[i] == RELOAD_ERROR_STALE_HANDLE);
    REQUIRE(!Reload_EditResource(handle, entry->type) && !Reload_ResourceVersion(handle));
}

static void step_resource(struct world *world, int owner)
{
    static void (*const steps[])(struct world *, struct model_entry *, ReloadEdits) = {
        step_release, step_release, step_remove, step_refresh, step_rename, step_edit};
    (void)owner;
    size_t count = world->model.count;
    if (!count)
        return;
    /* The latest few are the likeliest to be alive. */
    size_t age = choose(world, choose(world, 4) ? MINIMUM(count, 6) : count);
    struct model_entry *entry = &world->model.entries[count - 1 - age];
    size_t step = choose(world, COUNT_OF(steps));
    if (entry->alive)
        steps[step](world, entry, (ReloadEdits)choose(world, 2));
    else
        check_stale(entry);
}

/* Comparing */

static void compare_entry(struct world *world, struct model_entry *entry, uint64_t known_uid)
{
    ReloadResourceInfo info;
    REQUIRE(Reload_DescribeResource(entry->handle, &info) == RELOAD_OK);
    REQUIRE(entry->uid ? info.uid == entry->uid : info.uid > known_uid);
    entry->uid = info.uid;
    world->highest_uid = MAXIMUM(world->highest_uid, info.uid);
    REQUIRE(info.type == entry->type && !info.path == !entry->file);
    REQUIRE(info.references == entry->references && info.cached == entry->cached);
    REQUIRE(info.dependents == model_dependents(&world->model, entry));
    REQUIRE(info.unsaved == entry->unsaved && info.unlisted == entry->unlisted);
    REQUIRE(value_of(entry->handle) == entry->value);
    REQUIRE(Reload_ResourceVersion(entry->handle) == entry->version);
    REQUIRE((Reload_ResourceStatus(entry->handle) != RELOAD_OK) == entry->failed);
    REQUIRE(strcmp(Reload_ResourceName(entry->handle), entry->name) == 0);
    ReloadResource found =
        Reload_FindResource(world->registries[entry->owner], entry->type, entry->name);
    REQUIRE(same_handle(found, entry->handle) == !entry->nameless);
}

static void compare(struct world *world)
{
    size_t listed[2] = {};
    uint64_t known_uid = world->highest_uid;
    for (size_t i = 0; i < world->model.count; i++) {
        struct model_entry *entry = &world->model.entries[i];
        REQUIRE(Reload_IsResource(entry->handle) == entry->alive);
        REQUIRE(!Reload_GetResource(entry->handle, entry->type) == !entry->alive);
        if (!entry->alive)
            continue;
        compare_entry(world, entry, known_uid);
        for (int owner = MAIN; owner <= STAGING; owner++)
            listed[owner] += !entry->unlisted && !entry->nameless &&
                             (entry->owner == owner || entry->type->persistent);
    }
    for (int owner = MAIN; owner <= STAGING; owner++) {
        REQUIRE(Reload_CountResources(world->registries[owner], nullptr) == listed[owner]);
        REQUIRE(Reload_RegistryEpoch(world->registries[owner]) == world->epochs[owner]);
    }
}

static void run_steps(struct world *world)
{
    static void (*const steps[])(struct world *, int owner) = {
        step_acquire, step_acquire, step_acquire,  step_write,    step_delete,   step_poll,
        step_poll,    step_add,     step_resource, step_resource, step_resource, step_bulk};
    /* One sweep may load a chain of new dependencies for each resource that there is. */
    for (int i = 0; i < MODEL_STEPS && world->left && world->model.count < MODEL_ENTRIES / 2; i++) {
        world->failures = world->heap->fault.failures;
        size_t step = choose(world, COUNT_OF(steps));
        steps[step](world, choose(world, 3) == 1 ? STAGING : MAIN);
        if (steps[step] != step_poll)
            note_change(&world->model);
        settle_loan(&world->model);
        compare(world);
    }
}

void model_run(const char *folder, const uint8_t *script, size_t size, struct test_heap *heap)
{
    static struct world world;
    world = (struct world){
        .folder = folder, .script = script, .left = size, .heap = heap, .epochs = {1, 1}};
    world.in_archive = choose(&world, 2);
    for (int i = 0; i < MODEL_FILES; i++)
        world.model.files[i] = (struct model_file){.state = FILE_SOUND, .value = i + 1};
    write_files(&world, nullptr);

    ReloadRegistryOptions options = {.listener = listen,
                                     .listener_context = &world,
                                     .files_per_poll = 2,
                                     .document.allocator = test_allocator(heap)};
    ReloadRegistry registry = Reload_CreateRegistry(&options, nullptr);
    world.registries[MAIN] = registry;
    world.registries[STAGING] = Reload_CreateStagingRegistry(registry, nullptr);
    ReloadStatus status =
        Reload_Mount(registry, path_of(&world, world.in_archive ? "game.rpg" : ""), nullptr);
    if (status == RELOAD_OK && Reload_IsRegistry(world.registries[STAGING]))
        run_steps(&world);
    else
        REQUIRE(heap->fault.failures);

    size_t expected = 0, held;
    FOR_LIVING (entry, &world.model)
        expected += entry->references || entry->unsaved;
    Reload_FreeRegistry(registry, &held);
    REQUIRE(held == expected && world.still_held == expected);
    REQUIRE(!things.alive && !heap->blocks && Reload_Shutdown() == 0);
}
