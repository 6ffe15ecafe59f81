/* Opening an archive or a folder, which lists its lumps, and closing it. */
#include "source/archive.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/slots.h"
#include "source/identify.h"
#include "source/location.h"
#include "source/lumps.h"
#include "source/options.h"

#include <errno.h>
#include <stdlib.h>

static void destroy_archive(void *object)
{
    struct archive *archive = object;
    struct memory *memory = &archive->memory;
    if (archive->slot)
        slot_release(archive->slot, archive->slot->tag);
    input_close(&archive->input);
    pool_free(&archive->strings);
    memory_free(memory, archive->entries, archive->capacity * sizeof *archive->entries);
    memory_free(memory, archive->buckets, archive->count * sizeof *archive->buckets);
    memory_free(memory, archive, sizeof *archive);
}

static const char *keep_string(struct archive *archive, const char *string)
{
    return pool_copy(&archive->strings, string, (uint32_t)strlen(string));
}

static bool add_entry(struct archive *archive, const char *name, uint64_t offset, uint64_t size)
{
    struct archive_entry *entries =
        memory_grow(&archive->memory, archive->entries, &archive->capacity, archive->count + 1,
                    sizeof *entries);
    if (!entries)
        return false;
    archive->entries = entries;
    const char *kept = keep_string(archive, name);
    if (kept)
        entries[archive->count++] = (struct archive_entry){kept, offset, size, 0};
    return kept;
}

static ReloadStatus add_lump(void *context, const struct lump *lump, ReloadError *error)
{
    struct archive *archive = context;
    return add_entry(archive, lump->name, lump->offset, lump->size)
               ? RELOAD_OK
               : memory_failure(&archive->memory, error);
}

static ReloadStatus list_lumps(struct archive *archive, const ReloadOptions *options,
                               ReloadError *error)
{
    ReloadStatus status = input_as_archive(&archive->input, options, error);
    if (status != RELOAD_OK)
        return status;
    status = lumps_scan(&archive->input, &archive->memory, add_lump, archive, error);
    if (status != RELOAD_ERROR_CORRUPT || !options->salvage)
        return status;
    error_report(&archive->damage, error, archive->name);
    return RELOAD_OK;
}

static int add_file(void *context, const char *name)
{
    struct archive *archive = context;
    char path[OS_PATH_CAPACITY];
    struct os_stamp stamp;
    if (is_temporary_name(name))
        return 0;
    int code = join_path(archive->location, name, path);
    if (!code)
        code = os_look_at(path, &stamp);
    if (code || stamp.kind != OS_REGULAR)
        return code == ELOOP ? 0 : code;
    return add_entry(archive, name, 0, stamp.size) ? 0 : ENOMEM;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct archive_entry *)a)->name, ((const struct archive_entry *)b)->name);
}

static ReloadStatus list_files(struct archive *archive, ReloadError *error)
{
    int code = os_list_folder(archive->name, add_file, archive);
    if (code == ENOMEM)
        return memory_failure(&archive->memory, error);
    if (code)
        return error_from_system(error, code, "list the folder");
    if (archive->count)
        qsort(archive->entries, archive->count, sizeof *archive->entries, compare_entries);
    return RELOAD_OK;
}

size_t archive_bucket(const struct archive *archive, const char *name)
{
    char folded[RELOAD_MAX_LUMP_NAME];
    size_t size = 0;
    for (; size < sizeof folded && name[size]; size++)
        folded[size] = to_lower_case(name[size]);
    return (size_t)(hash_bytes(folded, size) % archive->count);
}

static ReloadStatus index_entries(struct archive *archive, ReloadError *error)
{
    if (!archive->count)
        return RELOAD_OK;
    archive->buckets =
        memory_allocate_zeroed(&archive->memory, archive->count * sizeof *archive->buckets);
    if (!archive->buckets)
        return memory_failure(&archive->memory, error);
    for (size_t i = 0; i < archive->count; i++) {
        size_t *bucket = &archive->buckets[archive_bucket(archive, archive->entries[i].name)];
        archive->entries[i].same_bucket = *bucket;
        *bucket = i + 1;
    }
    return RELOAD_OK;
}

static ReloadStatus fill_archive(struct archive *archive, const char *path,
                                 const ReloadOptions *options, ReloadError *error)
{
    char location[OS_PATH_CAPACITY];
    int code = path ? os_absolute_path(path, location) : 0;
    if (code)
        return error_from_system(error, code, "open");
    archive->name = keep_string(archive, path ? path : options->name);
    archive->location = path ? keep_string(archive, location) : nullptr;
    if (!archive->name || (path && !archive->location))
        return memory_failure(&archive->memory, error);

    ReloadStatus status =
        archive->input.source ? list_lumps(archive, options, error) : list_files(archive, error);
    if (status == RELOAD_OK)
        status = index_entries(archive, error);
    if (status != RELOAD_OK)
        return status;
    archive->slot = slot_acquire(SLOT_ARCHIVE, archive, destroy_archive);
    return error_from_status(error, archive->slot ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY);
}

static ReloadArchive refuse(ReloadError *error, ReloadError *failure, const char *place)
{
    return (ReloadArchive){failed_handle(error_report(error, failure, place))};
}

/* Takes over `input`, which is closed for a folder. */
static ReloadArchive open_archive(struct input input, const char *path,
                                  const ReloadOptions *options, ReloadError *error)
{
    ReloadError failure;
    struct memory memory = memory_for(options);
    struct archive *archive = memory_allocate_zeroed(&memory, sizeof *archive);
    if (archive) {
        archive->memory = memory;
        archive->strings.memory = &archive->memory;
        archive->input = input;
        if (fill_archive(archive, path, options, &failure) == RELOAD_OK)
            return (ReloadArchive){slot_handle(archive->slot)};
        destroy_archive(archive);
    } else {
        input_close(&input);
        memory_failure(&memory, &failure);
    }
    return refuse(error, &failure, path ? path : options->name);
}

ReloadArchive Reload_OpenArchive(const char *path, const ReloadOptions *options, ReloadError *error)
{
    ReloadOptions settings = options_or_defaults(options);
    ReloadError failure;
    struct input input = {};
    bool is_folder;
    if (path_is_folder(path, &is_folder, &failure) != RELOAD_OK ||
        (!is_folder && input_open(&input, path, &settings, &failure) != RELOAD_OK))
        return (ReloadArchive){failed_handle(error_copy(error, &failure))};
    return open_archive(input, path, &settings, error);
}

ReloadArchive Reload_OpenArchiveFromMemory(const void *bytes, size_t size,
                                           const ReloadOptions *options, ReloadError *error)
{
    ReloadOptions settings = options_or_defaults(options);
    ReloadError failure;
    struct memory memory = memory_for(&settings);
    struct input input = {};
    struct image copy = {};
    ReloadStatus status = input_from_memory(&input, bytes, size, &settings, &failure);
    if (status == RELOAD_OK)
        status = input_to_image(&input, &memory, &copy, &failure);
    input_close(&input);
    if (status != RELOAD_OK || input_from_image(&input, copy, &settings, &failure) != RELOAD_OK)
        return refuse(error, &failure, settings.name);
    return open_archive(input, nullptr, &settings, error);
}

ReloadArchive Reload_OpenArchiveFromReader(const ReloadReader *reader, const ReloadOptions *options,
                                           ReloadError *error)
{
    ReloadOptions settings = options_or_defaults(options);
    ReloadError failure;
    struct input input = {};
    if (input_from_reader(&input, reader, &settings, &failure) != RELOAD_OK)
        return refuse(error, &failure, settings.name);
    return open_archive(input, nullptr, &settings, error);
}

ReloadStatus Reload_CloseArchive(ReloadArchive archive)
{
    struct archive *object = slot_object(archive.opaque, SLOT_ARCHIVE);
    if (!object)
        return handle_failure(archive.opaque);
    destroy_archive(object);
    return RELOAD_OK;
}
