/* Storing lumps in an archive, by writing a new archive around them. */
#include "source/store.h"

#include "base/error.h"
#include "source/identify.h"
#include "source/lumps.h"
#include "source/replace.h"
#include "source/window.h"

#include <errno.h>
#include <string.h>

struct rewrite {
    struct saving *saving;
    struct input archive; /* inflated */
    const struct content *contents;
    size_t count;
    struct lump *replaced; /* for each content; a lump without a name if it is new */

    const ReloadWriter *writer;
    struct window window;
    uint64_t copied; /* how much of the old archive has been dealt with */
    size_t lumps_written;
};

static size_t find_content(const struct rewrite *rewrite, const char *name)
{
    size_t i = 0;
    while (i < rewrite->count && !same_ignoring_case(rewrite->contents[i].lump, name))
        i++;
    return i;
}

/* Of two lumps with one name, the last is the one that readers see. */
static ReloadStatus note_replaced(void *context, const struct lump *lump, ReloadError *)
{
    struct rewrite *rewrite = context;
    size_t i = find_content(rewrite, lump->name);
    if (i < rewrite->count)
        rewrite->replaced[i] = *lump;
    return RELOAD_OK;
}

static ReloadStatus verify_replaced(struct rewrite *rewrite)
{
    struct saving *saving = rewrite->saving;
    ReloadStatus status =
        lumps_scan(&rewrite->archive, &saving->memory, note_replaced, rewrite, &saving->error);
    for (size_t i = 0; i < rewrite->count && status == RELOAD_OK; i++) {
        const struct content *content = &rewrite->contents[i];
        const struct lump *lump = &rewrite->replaced[i];
        if (lump->name[0] && content->verify) {
            struct input old = input_slice(&rewrite->archive, lump->offset, lump->size);
            status = content->verify(content->context, &old, saving);
            input_close(&old);
        }
    }
    return status;
}

static ReloadStatus copy_up_to(struct rewrite *rewrite, uint64_t end, ReloadError *error)
{
    return window_stream(&rewrite->window, rewrite->copied, end - rewrite->copied, rewrite->writer,
                         error);
}

static ReloadStatus count_lump(struct rewrite *rewrite, const char *name, ReloadError *error)
{
    if (!rewrite->lumps_written++ && has_document_magic((const uint8_t *)name, strlen(name) + 1))
        return error_set(error, RELOAD_ERROR_ARGUMENT,
                         "with %s as its first lump, the archive would be read as a document",
                         name);
    return RELOAD_OK;
}

static ReloadStatus write_lump(struct rewrite *rewrite, const char *name,
                               const struct content *content, ReloadError *error)
{
    ReloadStatus status = count_lump(rewrite, name, error);
    if (status == RELOAD_OK)
        status = Reload_WriteLumpHeader(rewrite->writer, name, content->size, error);
    return status == RELOAD_OK ? content->produce(content->context, rewrite->writer, error)
                               : status;
}

static ReloadStatus rewrite_lump(void *context, const struct lump *lump, ReloadError *error)
{
    struct rewrite *rewrite = context;
    size_t i = find_content(rewrite, lump->name);
    const struct content *content = i < rewrite->count ? &rewrite->contents[i] : nullptr;
    if (!content || (content->produce && rewrite->replaced[i].start != lump->start))
        return count_lump(rewrite, lump->name, error);
    ReloadStatus status = copy_up_to(rewrite, lump->start, error);
    rewrite->copied = lump->offset + lump->size;
    return status == RELOAD_OK && content->produce ? write_lump(rewrite, lump->name, content, error)
                                                   : status;
}

/* The engine spells the names in an archive in upper case. */
static ReloadStatus append_lump(struct rewrite *rewrite, const struct content *content,
                                ReloadError *error)
{
    char name[RELOAD_MAX_LUMP_NAME + 1] = "";
    for (size_t i = 0; content->lump[i]; i++)
        name[i] = to_upper_case(content->lump[i]);
    return write_lump(rewrite, name, content, error);
}

static ReloadStatus produce_archive(void *context, const ReloadWriter *writer, ReloadError *error)
{
    struct rewrite *rewrite = context;
    struct memory *memory = &rewrite->saving->memory;
    rewrite->writer = writer;
    rewrite->window = window_over_input(&rewrite->archive, memory, RELOAD_DEFAULT_WINDOW_SIZE);
    ReloadStatus status = lumps_scan(&rewrite->archive, memory, rewrite_lump, rewrite, error);
    if (status == RELOAD_OK)
        status = copy_up_to(rewrite, rewrite->archive.size, error);
    window_free(&rewrite->window);

    for (size_t i = 0; i < rewrite->count && status == RELOAD_OK; i++) {
        if (!rewrite->replaced[i].name[0] && rewrite->contents[i].produce)
            status = append_lump(rewrite, &rewrite->contents[i], error);
    }
    if (status == RELOAD_OK && !rewrite->lumps_written)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "an archive needs at least one lump");
    return status;
}

static ReloadStatus replace_archive(struct rewrite *rewrite, struct replacement *replacement)
{
    struct saving *saving = rewrite->saving;
    if (!replacement->old.source)
        return error_from_system(&saving->error, ENOENT, "open");
    rewrite->archive = input_slice(&replacement->old, 0, replacement->old.size);

    bool gzip;
    ReloadStatus status = input_is_gzip(&rewrite->archive, &gzip, &saving->error);
    if (status == RELOAD_OK)
        status = input_as_archive(&rewrite->archive, &saving->reading, &saving->error);
    if (status == RELOAD_OK)
        status = verify_replaced(rewrite);
    if (status == RELOAD_OK)
        status = replacement_write(replacement, produce_archive, rewrite, gzip);
    input_close(&rewrite->archive);
    if (status == RELOAD_OK)
        status = replacement_check(replacement);
    if (status == RELOAD_OK)
        status = replacement_commit(replacement);
    return status == RELOAD_OK ? replacement_sync(replacement) : status;
}

ReloadStatus store_in_archive(struct saving *saving, const char *path,
                              const struct content *contents, size_t count)
{
    struct rewrite rewrite = {.saving = saving, .contents = contents, .count = count};
    rewrite.replaced = memory_allocate_zeroed(&saving->memory, count * sizeof *rewrite.replaced);
    if (!rewrite.replaced)
        return memory_failure(&saving->memory, &saving->error);

    struct replacement replacement;
    ReloadStatus status = replacement_begin(&replacement, saving, path);
    if (status == RELOAD_OK)
        status = replacement_lock(&replacement);
    if (status == RELOAD_OK)
        status = replace_archive(&rewrite, &replacement);
    replacement_end(&replacement);
    memory_free(&saving->memory, rewrite.replaced, count * sizeof *rewrite.replaced);
    return status;
}
