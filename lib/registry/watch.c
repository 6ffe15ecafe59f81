/*
 * File systems keep time in ticks, so a second write of the same size within one tick leaves the
 * stamp as it was. Until its tick has surely passed, a file is therefore judged by its bytes.
 */
#include "registry/watch.h"

#include "base/hash.h"
#include "source/location.h"

#include <reload/archive.h>

#include <string.h>
#include <sys/time.h>

constexpr uint64_t MILLISECOND = 1'000'000;
constexpr uint64_t SECOND = 1000 * MILLISECOND;
/* Above the coarsest timer of Linux, and of Windows. */
constexpr uint64_t FINE_TICK = 50 * MILLISECOND;
constexpr uint64_t COARSE_TICK = 2 * SECOND + FINE_TICK; /* FAT */

/* So little that every poll can afford to read it. */
enum { SMALL_FILE = 64 << 10 };

static uint64_t time_now()
{
    struct timeval now;
    gettimeofday(&now, nullptr);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_usec * 1000;
}

/* When a stamp that was first seen at `now` can be trusted, or 0 if it can already. */
static uint64_t settling_time(const struct os_stamp *stamp, uint64_t now)
{
    uint64_t tick = stamp->modified % SECOND ? FINE_TICK : COARSE_TICK;
    uint64_t written = stamp->changed ? stamp->changed : stamp->modified;
    uint64_t time = MINIMUM(written, now) + tick;
    return time > now ? time : 0;
}

static int take_stamp(const char *path, struct os_stamp *stamp)
{
    int code = os_path_stamp(path, stamp);
    if (code)
        *stamp = (struct os_stamp){};
    return code;
}

/* Unlike the time of the last write, the change time cannot be put back, as `cp -p` would. */
static bool same_stamp(const struct os_stamp *a, const struct os_stamp *b)
{
    return os_unchanged(a, b) && a->changed == b->changed;
}

void close_game(struct family *family)
{
    Reload_CloseArchive(family->game.archive);
    family->game = (struct open_game){};
}

static size_t size_for(const char *path)
{
    return sizeof(struct watched_file) + strlen(path) + 1;
}

static struct watched_file *find_file(const struct family *family, const char *path, uint64_t hash)
{
    for (struct entry *entry = table_chain(&family->files, hash); entry; entry = entry->next) {
        struct watched_file *file = ITEM_OF(entry, struct watched_file, by_path);
        if (entry->hash == hash && strcmp(file->path, path) == 0)
            return file;
    }
    return nullptr;
}

static struct watched_file *add_file(struct family *family, const char *path, uint64_t hash)
{
    if (!table_reserve(&family->files, &family->memory))
        return nullptr;
    struct watched_file *file = memory_allocate_zeroed(&family->memory, size_for(path));
    if (!file)
        return nullptr;
    memcpy(file->path, path, strlen(path) + 1);
    link_init(&file->resources);
    link_init(&file->waiting);
    link_init(&file->in_rotation);
    list_append(&family->rotation, &file->in_rotation);
    table_insert(&family->files, &file->by_path, hash);
    return file;
}

static void free_if_unwatched(struct family *family, struct watched_file *file)
{
    if (!link_is_alone(&file->resources) || !link_is_alone(&file->waiting))
        return;
    if (family->game.file == file)
        close_game(family);
    table_remove(&family->files, &file->by_path);
    link_remove(&file->in_rotation);
    memory_free(&family->memory, file, size_for(file->path));
}

static void stop_watching(struct resource *resource)
{
    link_remove(&resource->origin.of_file);
    if (resource->origin.file)
        free_if_unwatched(family_of(resource), resource->origin.file);
}

bool watch_file(struct resource *resource, const char *path, struct sighting *sighting)
{
    struct family *family = family_of(resource);
    uint64_t now = time_now();
    sighting->code = take_stamp(path, &sighting->stamp);
    uint64_t settles_at = settling_time(&sighting->stamp, now);

    uint64_t hash = hash_bytes(path, strlen(path));
    struct watched_file *file = find_file(family, path, hash);
    if (!file) {
        file = add_file(family, path, hash);
        if (!file)
            return false;
        file->stamp = sighting->stamp;
        file->settles_at = settles_at;
    }
    /* The stamp stays as the last poll left it, since the file's other resources go by it too. */
    if (same_stamp(&file->stamp, &sighting->stamp))
        settles_at = file->settles_at;
    else
        file->suspect = true;
    sighting->settled = now >= settles_at;

    if (resource->origin.file != file) {
        /* To move is itself a change, and the new file's stamp does not show it. */
        file->suspect |= resource->origin.file != nullptr;
        stop_watching(resource);
        resource->origin.file = file;
        list_append(&file->resources, &resource->origin.of_file);
    }
    return true;
}

bool has_moved_on(const struct watched_file *file, const struct sighting *sighting)
{
    struct os_stamp stamp;
    take_stamp(file->path, &stamp);
    return !same_stamp(&stamp, &sighting->stamp);
}

bool await_file(struct resource *resource, struct watched_file *file, uint64_t attempt)
{
    struct awaited_file *awaited = memory_allocate(&family_of(resource)->memory, sizeof *awaited);
    if (!awaited)
        return false;
    *awaited = (struct awaited_file){
        .resource = resource, .file = file, .next = resource->origin.awaited, .attempt = attempt};
    link_init(&awaited->of_file);
    list_append(&file->waiting, &awaited->of_file);
    resource->origin.awaited = awaited;
    return true;
}

void awaited_free(struct awaited_file *awaited)
{
    for (struct awaited_file *next; awaited; awaited = next) {
        struct family *family = family_of(awaited->resource);
        next = awaited->next;
        link_remove(&awaited->of_file);
        free_if_unwatched(family, awaited->file);
        memory_free(&family->memory, awaited, sizeof *awaited);
    }
}

void queue_check(struct resource *resource)
{
    struct family *family = family_of(resource);
    /* A listener's own changes wait for the next poll, or it could keep this one going for ever. */
    bool now = family->polling && family->phase == PHASE_IDLE;
    list_append(now ? &family->due : &family->deferred, &resource->queued);
    resource->origin.refused = 0;
}

void origin_forget(struct resource *resource)
{
    awaited_free(resource->origin.awaited);
    stop_watching(resource);
    link_remove(&resource->queued);
    input_close(&resource->origin.unread);
    memory_free_string(&family_of(resource)->memory, resource->origin.path);
    resource->origin = (struct origin){};
    link_init(&resource->origin.of_file);
}

/* A path that leads nowhere can come back as a lump of an archive, or in another letter case. */
static bool has_come_back_elsewhere(const struct watched_file *file)
{
    struct location location;
    return locate(file->path, &location) == 0 && strcmp(location.file, file->path) != 0;
}

static bool needs_reading(struct watched_file *file, bool thorough)
{
    struct os_stamp stamp;
    bool is_missing = take_stamp(file->path, &stamp) != 0;
    bool suspect = file->suspect || (is_missing && has_come_back_elsewhere(file));
    file->suspect = false;
    if (!same_stamp(&stamp, &file->stamp)) {
        file->stamp = stamp;
        file->settles_at = settling_time(&stamp, time_now());
        return true;
    }
    if (!file->settles_at)
        return suspect;
    if (time_now() >= file->settles_at)
        file->settles_at = 0;
    return suspect || thorough || !file->settles_at || stamp.size <= SMALL_FILE;
}

void watch_next_file(struct family *family, bool thorough)
{
    struct link *next = list_take(&family->rotation);
    if (!next)
        return;
    list_append(&family->rotation, next);
    struct watched_file *file = ITEM_OF(next, struct watched_file, in_rotation);
    if (!needs_reading(file, thorough))
        return;
    close_game(family);
    FOR_EACH (resource, struct resource, origin.of_file, &file->resources)
        list_append(&family->due, &resource->queued);
    FOR_EACH (awaited, struct awaited_file, of_file, &file->waiting)
        queue_check(awaited->resource);
}
