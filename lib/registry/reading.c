#include "registry/reading.h"

#include "base/hash.h"
#include "source/archive.h"
#include "source/location.h"
#include "source/options.h"
#include "source/window.h"

#include <string.h>

static bool lies_under(const char *file, const char *folder)
{
    size_t size = strlen(folder);
    while (size && strchr(OS_SEPARATORS, folder[size - 1]))
        size--;
    return strncmp(file, folder, size) == 0 && file[size] && strchr(OS_SEPARATORS, file[size]);
}

static ReloadStatus locate_inside_root(const struct origin *origin, struct location *location,
                                       ReloadError *error)
{
    int code = locate(origin->path, location);
    if (code)
        return error_from_system(error, code, "open");
    /* With no root anything goes, and a root that is an archive has no way out. */
    if (!origin->root_size || strlen(location->file) < origin->root_size)
        return RELOAD_OK;

    char folder[OS_PATH_CAPACITY], real_folder[OS_PATH_CAPACITY], real_file[OS_PATH_CAPACITY];
    memcpy(folder, origin->path, origin->root_size);
    folder[origin->root_size] = '\0';
    code = os_resolve_path(folder, real_folder);
    if (!code)
        code = os_resolve_path(location->file, real_file);
    if (code)
        return error_from_system(error, code, "open");
    if (lies_under(real_file, real_folder))
        return RELOAD_OK;
    return error_set(error, RELOAD_ERROR_ARGUMENT, "a symbolic link leads outside %s", folder);
}

ReloadStatus check_inside_root(const struct origin *origin, ReloadError *error)
{
    struct location location;
    ReloadStatus status = locate_inside_root(origin, &location, error);
    return status == RELOAD_OK ? status : error_report(nullptr, error, origin->path);
}

static ReloadStatus open_game(struct family *family, const struct watched_file *file,
                              const struct sighting *sighting, ReloadError *error)
{
    struct open_game *game = &family->game;
    if (game->file == file && os_unchanged(&game->stamp, &sighting->stamp) &&
        (game->settled || family->polling))
        return RELOAD_OK;
    close_game(family);
    ReloadOptions options = family->options.document;
    options.salvage = true;
    ReloadArchive archive = Reload_OpenArchive(file->path, &options, error);
    if (!Reload_IsArchive(archive))
        return error->status;
    *game = (struct open_game){archive, file, sighting->stamp, sighting->settled};
    return RELOAD_OK;
}

static ReloadStatus open_lump(struct reading *reading, const struct resource *resource,
                              const char *name, struct input *input, ReloadError *error)
{
    struct family *family = family_of(resource);
    ReloadStatus status = open_game(family, resource->origin.file, &reading->sighting, error);
    if (status != RELOAD_OK)
        return status;
    reading->game = family->game.archive;
    if (Reload_FindLump(reading->game, name, &reading->lump) != RELOAD_OK) {
        if (Reload_ArchiveStatus(reading->game, error) != RELOAD_OK)
            return error->status;
        error_from_status(error, RELOAD_ERROR_NO_FILE);
        return error_report(nullptr, error, resource->origin.path);
    }
    struct open_lump lump;
    status = archive_open_lump(reading->game, reading->lump, &reading->options, &lump, error);
    if (status == RELOAD_OK)
        *input = lump.input;
    return status;
}

/* Kept out of line, so that its paths are off the stack before one load starts another. */
static NEVER_INLINE ReloadStatus open_source(struct reading *reading, struct resource *resource,
                                             struct input *input, ReloadError *error)
{
    struct location location;
    ReloadStatus status = locate_inside_root(&resource->origin, &location, error);
    if (!watch_file(resource, location.file, &reading->sighting))
        status = error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    else if (status == RELOAD_OK && reading->sighting.code)
        status = error_from_system(error, reading->sighting.code, "open");
    else if (status == RELOAD_OK && reading->sighting.stamp.kind != OS_REGULAR)
        status = error_set(error, RELOAD_ERROR_ARGUMENT, "this is a folder, pipe or device");
    if (status != RELOAD_OK)
        return error_report(nullptr, error, resource->origin.path);
    return location.lump ? open_lump(reading, resource, location.lump, input, error)
                         : input_open(input, location.file, &reading->options, error);
}

static ReloadStatus add_to_digest(void *digest, const void *bytes, size_t size)
{
    digest_add(digest, bytes, size);
    return RELOAD_OK;
}

static ReloadStatus digest_input(struct input *input, struct memory *memory, struct digest *digest,
                                 ReloadError *error)
{
    return input_stream(input, memory, &(ReloadWriter){add_to_digest, digest}, error);
}

static ReloadStatus read_source(struct reading *reading, bool lazy, bool with_bytes,
                                struct input *input, ReloadError *error)
{
    struct digest digest = {};
    ReloadStatus status = RELOAD_OK;
    reading->source.size = (size_t)MINIMUM(input->size, SIZE_MAX);
    if (lazy && input->size > reading->options.whole_read_limit) {
        const struct os_stamp *stamp = &reading->sighting.stamp;
        uint64_t facts[] = {stamp->device, stamp->inode, stamp->size, stamp->modified,
                            stamp->changed};
        digest_add(&digest, facts, sizeof facts);
        if (Reload_IsArchive(reading->game))
            reading->unread = input_slice(input, 0, input->size);
    } else if (with_bytes && !lazy) {
        status = input_to_image(input, &reading->memory, &reading->image, error);
        reading->source.bytes = reading->image.bytes;
        if (status == RELOAD_OK)
            digest_add(&digest, reading->image.bytes, reading->image.size);
    } else {
        status = digest_input(input, &reading->memory, &digest, error);
    }
    if (status != RELOAD_OK)
        return error_report(nullptr, error, reading->source.path);
    reading->fingerprint = digest_value(&digest);
    return RELOAD_OK;
}

ReloadStatus reading_begin(struct reading *reading, struct resource *resource, bool with_bytes,
                           ReloadError *error)
{
    const ReloadOptions *options = &family_of(resource)->options.document;
    *reading = (struct reading){.source = {.registry = {slot_handle(resource->owner->slot)},
                                           .name = resource->name,
                                           .path = resource->origin.path,
                                           .options = &reading->options},
                                .options = *options,
                                .memory = memory_for(options)};
    reading->options.name = resource->origin.path;
    reading->options.no_delay = !resource->origin.lazy;

    struct input input = {};
    ReloadStatus status = open_source(reading, resource, &input, error);
    if (status == RELOAD_OK)
        status = read_source(reading, resource->origin.lazy, with_bytes, &input, error);
    input_close(&input);
    return status;
}

void reading_end(struct reading *reading)
{
    image_free(&reading->image, &reading->memory);
    input_close(&reading->unread);
}

void note_as_loaded(struct origin *origin, struct reading *reading)
{
    origin->loaded = reading->fingerprint;
    input_close(&origin->unread);
    origin->unread = reading->unread;
    reading->unread = (struct input){};
}

/*
 * An archive's stamp moves when any lump is saved, so a large lazy lump is compared with the one in
 * the replaced archive. If that was written over instead, it fails to read, as the contents would.
 */
bool is_as_loaded(struct origin *origin, struct reading *reading)
{
    if (reading->fingerprint == origin->loaded)
        return true;
    if (!origin->loaded || !reading->unread.source || reading->unread.size != origin->unread.size)
        return false;
    struct digest before = {}, now = {};
    ReloadError ignored;
    if (digest_input(&origin->unread, &reading->memory, &before, &ignored) != RELOAD_OK ||
        digest_input(&reading->unread, &reading->memory, &now, &ignored) != RELOAD_OK ||
        digest_value(&before) != digest_value(&now))
        return false;
    origin->loaded = reading->fingerprint;
    return true;
}

uint64_t attempt_of(const struct reading *reading)
{
    const struct os_stamp *stamp = &reading->sighting.stamp;
    return hash_pair(hash_pair(reading->fingerprint, stamp->modified),
                     hash_pair(stamp->size, stamp->inode));
}
