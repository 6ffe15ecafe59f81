#include "tree/origin.h"

#include "base/error.h"
#include "source/identify.h"
#include "source/lumps.h"

static ReloadStatus write_to_digest(void *digest, const void *bytes, size_t size)
{
    digest_add(digest, bytes, size);
    return RELOAD_OK;
}

/* Worked out only now, from the image or the old file, so that loading never pays for it. */
static ReloadStatus digest_origin(const struct document *document, struct window *window,
                                  uint64_t *value, ReloadError *error)
{
    *value = document->origin.digest;
    if (document->origin.has_digest)
        return RELOAD_OK;
    struct digest digest = {};
    ReloadStatus status = window_stream(window, 0, document->input.size,
                                        &(ReloadWriter){write_to_digest, &digest}, error);
    *value = digest_value(&digest);
    return status;
}

/* A file that has changed meanwhile leaves the digest of a part, which no document matches. */
ReloadStatus origin_remember(struct document *document, ReloadError *error)
{
    struct document_origin *origin = &document->origin;
    ReloadStatus status = origin->path
                              ? digest_origin(document, &document->window, &origin->digest, error)
                              : RELOAD_OK;
    if (status != RELOAD_OK && status != RELOAD_ERROR_FILE_CHANGED)
        return status;
    origin->has_digest = true;
    return RELOAD_OK;
}

static ReloadStatus digest_target(struct input *old, struct saving *saving, uint64_t *value)
{
    struct digest digest = {};
    struct input plain = input_slice(old, 0, old->size);
    ReloadStatus status = input_inflate(&plain, &saving->reading, &saving->error);
    if (status == RELOAD_OK)
        status = input_stream(&plain, &saving->memory, &(ReloadWriter){write_to_digest, &digest},
                              &saving->error);
    input_close(&plain);
    *value = digest_value(&digest);
    return status;
}

/*
 * While the document holds its file open, no other file can have that inode, and the stamp decides.
 * Otherwise the contents do: a stamp can come round again within one tick of the clock, and an
 * archive's also moves when another lump is saved.
 */
static ReloadStatus check_unchanged(struct encoding *encoding, struct input *old,
                                    struct saving *saving)
{
    const struct document *document = encoding->document;
    const struct os_stamp *loaded = input_stamp(&document->input);
    const struct os_stamp *now = input_stamp(old);
    if (loaded && now && os_unchanged(loaded, now) && !document->origin.has_digest)
        return RELOAD_OK;

    uint64_t expected = 0;
    uint64_t found = 0;
    ReloadStatus status = digest_origin(document, &encoding->window, &expected, &saving->error);
    if (status == RELOAD_OK)
        status = digest_target(old, saving, &found);
    bool changed = status == RELOAD_OK
                       ? found != expected
                       : status == RELOAD_ERROR_FILE_CHANGED || status == RELOAD_ERROR_CORRUPT;
    return changed ? error_set(&saving->error, RELOAD_ERROR_FILE_CHANGED,
                               "not saved, because someone else has changed it since it was loaded")
                   : status;
}

static ReloadStatus refuse_game(void *, const struct lump *, ReloadError *error)
{
    return error_set(error, RELOAD_ERROR_ARGUMENT,
                     "not saved, because this is a whole game: name a lump in it");
}

/*
 * Leaving the lump off "game.rpg/heroes.reld" is one slip of the hand. A damaged game is a game
 * too, but a first header is not enough: UTF-16 text starts with one.
 */
static ReloadStatus check_not_a_game(struct input *old, struct saving *saving)
{
    ReloadFileKind kind = RELOAD_FILE_DOCUMENT;
    struct input archive = input_slice(old, 0, old->size);
    ReloadError *error = &saving->error;
    ReloadStatus status = input_identify(&archive, &saving->reading, &kind, error);
    if (status == RELOAD_OK && kind == RELOAD_FILE_ARCHIVE) {
        status = input_inflate(&archive, &saving->reading, error);
        if (status == RELOAD_ERROR_CORRUPT)
            status = refuse_game(nullptr, nullptr, error);
        else if (status == RELOAD_OK)
            status = lumps_scan(&archive, &saving->memory, refuse_game, nullptr, error);
    }
    input_close(&archive);
    return status == RELOAD_ERROR_NOT_RELOAD || status == RELOAD_ERROR_CORRUPT ? RELOAD_OK : status;
}

static ReloadStatus verify(void *context, struct input *old, struct saving *saving)
{
    struct delivery *delivery = context;
    if (saving->options.force)
        return RELOAD_OK;
    if (delivery->doubt)
        return error_from_system(&saving->error, delivery->doubt,
                                 "tell whether this is the file that was loaded");
    if (delivery->to_origin)
        return check_unchanged(&delivery->encoding, old, saving);
    return delivery->to_whole_file ? check_not_a_game(old, saving) : RELOAD_OK;
}

static ReloadStatus write_and_digest(void *context, const void *bytes, size_t size)
{
    struct delivery *delivery = context;
    digest_add(&delivery->digest, bytes, size);
    return delivery->writer->write(delivery->writer->context, bytes, size);
}

static ReloadStatus produce(void *context, const ReloadWriter *writer, ReloadError *error)
{
    struct delivery *delivery = context;
    ReloadWriter digesting = {write_and_digest, delivery};
    delivery->writer = writer;
    return encoding_write(&delivery->encoding, delivery->to_origin ? &digesting : writer, error);
}

struct content delivery_content(struct delivery *delivery, const struct location *location)
{
    const char *path = delivery->encoding.document->origin.path;
    struct location origin;
    delivery->to_origin = false;
    delivery->doubt = path ? locate(path, &origin) : 0;
    if (path && !delivery->doubt)
        delivery->doubt = same_location(&origin, location, &delivery->to_origin);
    delivery->to_whole_file = location->kind == LOCATION_FILE;
    delivery->digest = (struct digest){};
    return (struct content){.produce = produce,
                            .verify = verify,
                            .context = delivery,
                            .size = encoding_size(&delivery->encoding)};
}

void delivery_complete(struct delivery *delivery)
{
    struct document *document = delivery->encoding.document;
    document->origin.lacks_edits = document->origin.path && !delivery->to_origin &&
                                   (document->edited || document->origin.lacks_edits);
    document->edited = false;
    if (delivery->to_origin) {
        document->origin.has_digest = true;
        document->origin.digest = digest_value(&delivery->digest);
    }
}
