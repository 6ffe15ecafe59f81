/* The registry's three costs that a game pays in every frame. */
#define RELOAD_INLINE
#include "bench.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USES = 1000, POLLS = 100, NAME_CAPACITY = 32 };

struct sprite {
    uint64_t width, height, frames, palette;
};

static ReloadStatus load_sprite(void *block, const ReloadSource *source, ReloadError *)
{
    ((struct sprite *)block)->width = source->size;
    return RELOAD_OK;
}

static const ReloadResourceType sprite_type = {"sprite", sizeof(struct sprite),
                                               .reload = load_sprite};

RELOAD_RESOURCE_ACCESSOR(sprite_of, struct sprite, &sprite_type)

/* A registry, an array with the same contents, and three ways to name the same scattered few. */
struct scene {
    ReloadRegistry registry;
    struct sprite *array;
    ReloadResource handles[USES];
    size_t indexes[USES], turn;
    char names[USES][NAME_CAPACITY];
};

static size_t count_of(const struct bench_trial *trial)
{
    return *(const size_t *)trial->context;
}

static const char *name_of(size_t index, char name[NAME_CAPACITY])
{
    (void)snprintf(name, NAME_CAPACITY, "sprite-%06zu", index);
    return name;
}

static struct scene *begin_scene(struct bench_trial *trial)
{
    struct scene *scene = trial->state = bench_allocate(sizeof *scene);
    scene->registry = Reload_CreateRegistry(nullptr, nullptr);
    return scene;
}

static void add_sprites(struct bench_trial *trial)
{
    struct scene *scene = begin_scene(trial);
    char name[NAME_CAPACITY];
    size_t count = count_of(trial);
    if (!count)
        bench_fail("a scene needs sprites");
    scene->array = bench_allocate(count * sizeof *scene->array);
    for (size_t i = 0; i < count; i++) {
        scene->array[i].width = i;
        Reload_AddResource(scene->registry, &sprite_type, name_of(i, name), &scene->array[i],
                           nullptr, nullptr);
    }
    for (size_t i = 0; i < USES; i++) {
        scene->indexes[i] = i * 7919 % count;
        scene->handles[i] = Reload_FindResource(scene->registry, &sprite_type,
                                                name_of(scene->indexes[i], scene->names[i]));
        bench_require(Reload_ResourceStatus(scene->handles[i]), nullptr);
    }
}

static void end_scene(struct bench_trial *trial)
{
    struct scene *scene = trial->state;
    Reload_FreeRegistry(scene->registry, nullptr);
    free(scene->array);
    free(scene);
}

static uint64_t through_handles(struct bench_trial *trial)
{
    const struct scene *scene = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < USES; i++) {
        const struct sprite *sprite = sprite_of(scene->handles[i]);
        if (sprite)
            sum += sprite->width;
    }
    return sum;
}

static uint64_t through_indexes(struct bench_trial *trial)
{
    const struct scene *scene = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < USES; i++)
        sum += scene->array[scene->indexes[i]].width;
    return sum;
}

static uint64_t acquire_and_release(struct bench_trial *trial)
{
    const struct scene *scene = trial->state;
    uint64_t released = 0;
    for (size_t i = 0; i < USES; i++)
        released += Reload_Release(Reload_Acquire(scene->registry, &sprite_type, scene->names[i],
                                                  nullptr, nullptr)) == RELOAD_OK;
    return released;
}

static const char *path_of(const struct bench_trial *trial, size_t index)
{
    static char path[4096];
    char name[NAME_CAPACITY];
    (void)snprintf(path, sizeof path, "%s/%s", trial->output, name_of(index, name));
    return path;
}

static void load_files(struct bench_trial *trial)
{
    struct scene *scene = begin_scene(trial);
    char name[NAME_CAPACITY];
    ReloadError error;
    mkdir(trial->output, 0777);
    for (size_t i = 0; i < count_of(trial); i++)
        bench_write_file(path_of(trial, i), "pixels", 6);
    usleep(100000); /* a file that has only just been written is not idle yet */
    bench_require(Reload_Mount(scene->registry, trial->output, &error), &error);
    for (size_t i = 0; i < count_of(trial); i++)
        bench_require(Reload_ResourceStatus(Reload_Acquire(scene->registry, &sprite_type,
                                                           name_of(i, name), nullptr, &error)),
                      &error);
}

static void remove_files(struct bench_trial *trial)
{
    end_scene(trial);
    for (size_t i = 0; i < count_of(trial); i++)
        unlink(path_of(trial, i));
    rmdir(trial->output);
}

static uint64_t poll_idly(struct bench_trial *trial)
{
    const struct scene *scene = trial->state;
    size_t total = 0;
    for (size_t i = 0, reloaded; i < POLLS; i++) {
        bench_require(Reload_PollRegistry(scene->registry, &reloaded), nullptr);
        total += reloaded;
    }
    return total;
}

/* The system's share of those polls, whose caches make a large folder slower than a small one. */
static uint64_t stat_only(struct bench_trial *trial)
{
    struct scene *scene = trial->state;
    struct stat status;
    for (size_t i = 0; i < POLLS * RELOAD_DEFAULT_FILES_PER_POLL; i++)
        stat(path_of(trial, scene->turn++ % count_of(trial)), &status);
    return 0;
}

/* Every row makes its own resources, and reads nothing of the input that it is filed under. */
BENCH_WORKLOADS({"resource-get", "Read a field through each of 1,000 handles to 100 resources.",
                 .inputs = "siblings"},
                {"resource-get-100k", "The same, with the handles spread over 100,000 resources.",
                 .inputs = "siblings"},
                {"resource-acquire",
                 "Acquire and release 1,000 loaded names, in registries of three sizes.",
                 .inputs = "siblings"},
                {"resource-poll",
                 "Poll 100 times while nothing changes, with a file for each resource.",
                 .inputs = "siblings"})

static const size_t few = 100, many = 10000, most = 100000;

#define IN_MEMORY(count) .prepare = add_sprites, .release = end_scene, .context = &(count)
#define ON_DISK(count) .prepare = load_files, .release = remove_files, .context = &(count)

BENCH_CASES({"resource-get", "libreload", BENCH_OURS, through_handles, IN_MEMORY(few)},
            {"resource-get", "array", BENCH_FLOOR, through_indexes, IN_MEMORY(few)},
            {"resource-get-100k", "libreload", BENCH_OURS, through_handles, IN_MEMORY(most)},
            {"resource-get-100k", "array", BENCH_FLOOR, through_indexes, IN_MEMORY(most)},
            {"resource-acquire", "100,000", BENCH_OURS, acquire_and_release, IN_MEMORY(most)},
            {"resource-acquire", "10,000", BENCH_OURS, acquire_and_release, IN_MEMORY(many)},
            {"resource-acquire", "100", BENCH_FLOOR, acquire_and_release, IN_MEMORY(few)},
            {"resource-poll", "10,000", BENCH_OURS, poll_idly, ON_DISK(many)},
            {"resource-poll", "100", BENCH_FLOOR, poll_idly, ON_DISK(few)},
            {"resource-poll", "stat among 10,000", BENCH_FLOOR, stat_only, ON_DISK(many)})
