/* Finding and reading the lumps of an open archive. */
#include "source/archive.h"

#include "base/error.h"
#include "base/slots.h"
#include "source/identify.h"
#include "source/location.h"
#include "source/lumps.h"
#include "source/options.h"
#include "source/window.h"

#include <inttypes.h>

static struct archive *archive_of(ReloadArchive handle)
{
    return slot_object(handle.opaque, SLOT_ARCHIVE);
}

bool Reload_IsArchive(ReloadArchive archive)
{
    return archive_of(archive) != nullptr;
}

ReloadStatus Reload_ArchiveStatus(ReloadArchive archive, ReloadError *error)
{
    const struct archive *object = archive_of(archive);
    if (!object)
        return error_from_status(error, handle_failure(archive.opaque));
    return object->damage.status == RELOAD_OK ? RELOAD_OK : error_copy(error, &object->damage);
}

size_t Reload_NumLumps(ReloadArchive archive)
{
    const struct archive *object = archive_of(archive);
    return object ? object->count : 0;
}

ReloadStatus Reload_GetLump(ReloadArchive archive, size_t index, ReloadLump *lump)
{
    const struct archive *object = archive_of(archive);
    if (!lump)
        return RELOAD_ERROR_ARGUMENT;
    *lump = (ReloadLump){.name = ""};
    if (!object)
        return handle_failure(archive.opaque);
    if (index >= object->count)
        return RELOAD_ERROR_NO_FILE;
    lump->name = object->entries[index].name;
    lump->size = object->entries[index].size;
    return RELOAD_OK;
}

ReloadStatus Reload_FindLump(ReloadArchive archive, const char *name, size_t *index)
{
    const struct archive *object = archive_of(archive);
    if (!object)
        return handle_failure(archive.opaque);
    if (!name)
        return RELOAD_ERROR_ARGUMENT;

    size_t found = 0;
    size_t next = object->count ? object->buckets[archive_bucket(object, name)] : 0;
    for (; next; next = object->entries[next - 1].same_bucket) {
        const char *candidate = object->entries[next - 1].name;
        bool exact_file = !object->input.source && strcmp(candidate, name) == 0;
        if (exact_file || (!found && same_ignoring_case(candidate, name)))
            found = next;
    }
    if (index)
        *index = found - 1;
    return found ? RELOAD_OK : RELOAD_ERROR_NO_FILE;
}

ReloadStatus archive_open_lump(ReloadArchive handle, size_t index, const ReloadOptions *options,
                               struct open_lump *lump, ReloadError *error)
{
    const struct archive *archive = archive_of(handle);
    if (!archive)
        return error_from_status(error, handle_failure(handle.opaque));
    if (index >= archive->count) {
        error_set(error, RELOAD_ERROR_NO_FILE, "there is no lump number %zu", index);
        return error_report(nullptr, error, archive->name);
    }

    const struct archive_entry *entry = &archive->entries[index];
    int code = join_path(archive->name, entry->name, lump->name);
    lump->has_location = archive->location;
    if (!code && lump->has_location)
        code = join_path(archive->location, entry->name, lump->location);
    if (!code && archive->input.source) {
        lump->input = input_slice(&archive->input, entry->offset, entry->size);
        return RELOAD_OK;
    }

    os_file file = OS_NO_FILE;
    if (!code)
        code = os_open(lump->location, &file);
    ReloadStatus status = code ? error_from_system(error, code, "open")
                               : input_from_file(&lump->input, file, options, error);
    return status == RELOAD_OK ? status : error_report(nullptr, error, lump->name);
}

/* A lump for one call, which gets an account of its own so that threads share nothing. */
struct reading {
    struct open_lump lump;
    struct memory memory;
    ReloadError failure;
};

static ReloadStatus begin_reading(struct reading *reading, ReloadArchive handle, size_t index,
                                  ReloadError *error)
{
    const struct archive *archive = archive_of(handle);
    ReloadOptions options = options_or_defaults(nullptr);
    if (archive)
        options.allocator = archive->memory.allocator;
    reading->memory = memory_for(&options);
    reading->failure.status = RELOAD_OK;
    if (archive_open_lump(handle, index, &options, &reading->lump, &reading->failure) != RELOAD_OK)
        return error_copy(error, &reading->failure);
    /* A folder's file is opened anew, and the caller has been told its size. */
    if (archive && reading->lump.input.size == archive->entries[index].size)
        return RELOAD_OK;
    input_close(&reading->lump.input);
    error_from_status(&reading->failure, RELOAD_ERROR_FILE_CHANGED);
    return error_report(error, &reading->failure, reading->lump.name);
}

static ReloadStatus end_reading(struct reading *reading, ReloadStatus status, ReloadError *error)
{
    input_close(&reading->lump.input);
    if (status == RELOAD_OK)
        return status;
    if (reading->failure.status == RELOAD_OK)
        error_from_status(&reading->failure, status);
    return error_report(error, &reading->failure, reading->lump.name);
}

ReloadStatus Reload_ReadLump(ReloadArchive archive, size_t index, uint64_t offset, void *buffer,
                             size_t size, ReloadError *error)
{
    struct reading reading;
    ReloadStatus status = begin_reading(&reading, archive, index, error);
    if (status != RELOAD_OK)
        return status;
    struct input *input = &reading.lump.input;
    if (!buffer && size)
        status = RELOAD_ERROR_ARGUMENT;
    else if (offset > input->size || size > input->size - offset)
        status = error_set(&reading.failure, RELOAD_ERROR_RANGE,
                           "the read runs past the lump's %" PRIu64 " bytes", input->size);
    else
        status = input_read(input, offset, buffer, size, &reading.failure);
    return end_reading(&reading, status, error);
}

ReloadStatus Reload_CopyLump(ReloadArchive archive, size_t index, const ReloadWriter *writer,
                             ReloadError *error)
{
    struct reading reading;
    ReloadStatus status = begin_reading(&reading, archive, index, error);
    if (status != RELOAD_OK)
        return status;
    status = writer && writer->write
                 ? input_stream(&reading.lump.input, &reading.memory, writer, &reading.failure)
                 : RELOAD_ERROR_ARGUMENT;
    return end_reading(&reading, status, error);
}

ReloadStatus Reload_IsDocumentLump(ReloadArchive archive, size_t index, bool *is_document,
                                   ReloadError *error)
{
    if (!is_document)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    ReloadLump lump;
    Reload_GetLump(archive, index, &lump);
    uint8_t start[DOCUMENT_MAGIC_SIZE];
    size_t size = (size_t)MINIMUM(lump.size, sizeof start);
    ReloadStatus status = Reload_ReadLump(archive, index, 0, start, size, error);
    *is_document = status == RELOAD_OK && has_document_magic(start, size);
    return status;
}
