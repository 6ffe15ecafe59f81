/* Saving several lumps of one game together. */
#include "base/error.h"
#include "source/lumps.h"
#include "tree/origin.h"
#include "tree/save.h"

/* What one change needs while it is being stored. */
struct pending {
    bool encoded;
    struct delivery delivery;
    struct bytes bytes;
};

struct game_save {
    struct saving saving;
    const char *game;
    bool is_folder;
    const ReloadLumpChange *changes;
    struct pending *pending;
    struct content *contents;
};

static ReloadStatus check_change(const ReloadLumpChange *changes, size_t index, ReloadError *error)
{
    const ReloadLumpChange *change = &changes[index];
    if (lump_check_name(change->name, error) != RELOAD_OK)
        return error->status;
    for (size_t i = 0; i < index; i++) {
        if (same_ignoring_case(changes[i].name, change->name))
            return error_set(error, RELOAD_ERROR_ARGUMENT, "the lump %s is changed twice",
                             change->name);
    }
    bool lacks_bytes = change->action == RELOAD_LUMP_SAVE_BYTES && !change->bytes && change->size;
    if (lacks_bytes || (unsigned)change->action > RELOAD_LUMP_REMOVE)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the change to the lump %s is not valid",
                         change->name);
    return RELOAD_OK;
}

static ReloadStatus prepare_document(struct game_save *save, size_t index)
{
    const ReloadLumpChange *change = &save->changes[index];
    struct pending *pending = &save->pending[index];
    ReloadError *error = &save->saving.error;
    struct location location = {.kind = LOCATION_ARCHIVE_LUMP, .lump = change->name};
    int code = save->is_folder ? locate_in_folder(save->game, change->name, &location)
                               : join_path("", save->game, location.file);
    if (code) {
        error_from_system(error, code, "save");
        return error_report(nullptr, error, save->game);
    }
    if (encode_for_saving(&save->saving, change->document, &pending->delivery.encoding) !=
        RELOAD_OK)
        return error->status;
    pending->encoded = true;
    save->contents[index] = delivery_content(&pending->delivery, &location);
    return RELOAD_OK;
}

static ReloadStatus prepare(struct game_save *save, size_t index)
{
    const ReloadLumpChange *change = &save->changes[index];
    struct pending *pending = &save->pending[index];
    struct content *content = &save->contents[index];
    if (check_change(save->changes, index, &save->saving.error) != RELOAD_OK)
        return error_report(nullptr, &save->saving.error, save->game);

    ReloadStatus status = RELOAD_OK;
    if (change->action == RELOAD_LUMP_SAVE_DOCUMENT) {
        status = prepare_document(save, index);
    } else if (change->action == RELOAD_LUMP_SAVE_BYTES) {
        pending->bytes = (struct bytes){change->bytes, change->size};
        *content = (struct content){
            .produce = produce_bytes, .context = &pending->bytes, .size = change->size};
    }
    content->lump = change->name;
    return status;
}

static ReloadStatus save_changes(struct game_save *save, size_t count)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; i < count && status == RELOAD_OK; i++)
        status = prepare(save, i);
    if (status == RELOAD_OK) {
        status = save->is_folder
                     ? store_in_folder(&save->saving, save->game, save->contents, count)
                     : store_in_archive(&save->saving, save->game, save->contents, count);
        if (status != RELOAD_OK)
            error_add_place(&save->saving.error, save->game, nullptr);
    }
    for (size_t i = count; i-- > 0;) {
        struct pending *pending = &save->pending[i];
        if (pending->encoded && was_stored(status))
            delivery_complete(&pending->delivery);
        if (pending->encoded)
            encoding_end(&pending->delivery.encoding);
    }
    return status;
}

ReloadStatus Reload_SaveLumps(const char *game, const ReloadLumpChange *changes, size_t count,
                              const ReloadSaveOptions *options, ReloadError *error)
{
    if (!game || (!changes && count) || count > SIZE_MAX / sizeof(struct pending))
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    if (!count)
        return RELOAD_OK;

    struct game_save save = {.game = game, .changes = changes};
    ReloadStatus status = path_is_folder(game, &save.is_folder, error);
    if (status != RELOAD_OK)
        return status;
    bool first_is_document = changes->action == RELOAD_LUMP_SAVE_DOCUMENT;
    begin_saving_for(&save.saving, first_is_document ? changes->document : (ReloadDoc){}, options);

    struct memory *memory = &save.saving.memory;
    save.pending = memory_allocate_zeroed(memory, count * sizeof *save.pending);
    save.contents = memory_allocate_zeroed(memory, count * sizeof *save.contents);
    status = save.pending && save.contents ? save_changes(&save, count)
                                           : memory_failure(memory, &save.saving.error);
    memory_free(memory, save.pending, count * sizeof *save.pending);
    memory_free(memory, save.contents, count * sizeof *save.contents);
    return status == RELOAD_OK ? status : error_copy(error, &save.saving.error);
}
