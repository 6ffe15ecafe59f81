/* Storing whole files: one at any path, or several in a game's folder. */
#include "source/store.h"

#include "base/buffer.h"
#include "base/error.h"
#include "source/identify.h"
#include "source/lumps.h"
#include "source/replace.h"

#include <stdlib.h>

struct file_change {
    struct replacement replacement;
    const struct content *content;
    struct os_stamp stamp;

    bool gzip;
    bool keeps_gzip; /* compress if the old file is compressed */
};

ReloadStatus produce_bytes(void *context, const ReloadWriter *writer, ReloadError *)
{
    const struct bytes *bytes = context;
    return writer->write(writer->context, bytes->data, bytes->size);
}

static ReloadStatus prepare(struct saving *saving, struct file_change *change)
{
    struct replacement *replacement = &change->replacement;
    const struct content *content = change->content;
    if (!content->produce)
        return RELOAD_OK;
    if (replacement->appends && content->verify)
        return error_set(&saving->error, RELOAD_ERROR_ARGUMENT,
                         "not saved, because it would land behind what this descriptor's file "
                         "holds: name the file");
    ReloadStatus status = replacement_lock(replacement);
    if (status == RELOAD_OK && replacement->old.source && content->verify)
        status = content->verify(content->context, &replacement->old, saving);
    if (status == RELOAD_OK && replacement->old.source && change->keeps_gzip && !change->gzip)
        status = input_is_gzip(&replacement->old, &change->gzip, &saving->error);
    if (status == RELOAD_OK)
        status = replacement_write(replacement, content->produce, content->context, change->gzip);
    return status;
}

static bool share_a_folder(const struct file_change *a, const struct file_change *b)
{
    size_t size = folder_prefix(a->replacement.target);
    return size == folder_prefix(b->replacement.target) &&
           memcmp(a->replacement.target, b->replacement.target, size) == 0;
}

/* Everything that can go wrong in the ordinary way comes before the first rename. */
static ReloadStatus apply(struct saving *saving, struct file_change *changes, size_t count)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; i < count && status == RELOAD_OK; i++)
        status = prepare(saving, &changes[i]);
    for (size_t i = 0; i < count && status == RELOAD_OK; i++)
        status = replacement_check(&changes[i].replacement);
    for (size_t i = 0; i < count && status == RELOAD_OK; i++)
        status = replacement_commit(&changes[i].replacement);
    for (size_t i = 0; i < count && status == RELOAD_OK; i++) {
        if (!i || !share_a_folder(&changes[i - 1], &changes[i]))
            status = replacement_sync(&changes[i].replacement);
    }
    return status;
}

ReloadStatus store(struct saving *saving, const struct location *location, struct content content)
{
    if (location->kind == LOCATION_ARCHIVE_LUMP) {
        content.lump = location->lump;
        ReloadStatus status = lump_check_name(content.lump, &saving->error);
        return status == RELOAD_OK ? store_in_archive(saving, location->file, &content, 1) : status;
    }

    struct file_change change;
    const char *path = location->file;
    change.content = &content;
    change.keeps_gzip = location->kind == LOCATION_FILE && !saving->options.no_gzip;
    change.gzip = change.keeps_gzip &&
                  (saving->options.gzip || ends_ignoring_case(path, strlen(path), ".gz"));
    ReloadStatus status = replacement_begin(&change.replacement, saving, path);
    if (status == RELOAD_OK)
        status = apply(saving, &change, 1);
    replacement_end(&change.replacement);
    return status;
}

static int compare_targets(const void *a, const void *b)
{
    return strcmp(((const struct file_change *)a)->replacement.target,
                  ((const struct file_change *)b)->replacement.target);
}

/* Savers that lock in one order cannot wait for each other, nor one for itself. */
static ReloadStatus order_for_locking(struct saving *saving, struct file_change *changes,
                                      size_t count)
{
    qsort(changes, count, sizeof *changes, compare_targets);
    for (size_t i = 0; i < count; i++) {
        int code = os_look_at(changes[i].replacement.target, &changes[i].stamp);
        if (code)
            return error_from_system(&saving->error, code, "save");
        for (size_t j = 0; j < i; j++) {
            if (os_same_file(&changes[i].stamp, &changes[j].stamp))
                return error_set(&saving->error, RELOAD_ERROR_ARGUMENT,
                                 "the lumps %s and %s are links to one file",
                                 changes[j].content->lump, changes[i].content->lump);
        }
    }
    return RELOAD_OK;
}

static ReloadStatus begin_in_folder(struct saving *saving, const char *folder,
                                    struct file_change *change)
{
    const char *lump = change->content->lump;
    struct location location;
    int code = locate_in_folder(folder, lump, &location);
    if (code)
        return error_from_system(&saving->error, code, "list the folder");
    if (!change->content->produce)
        return replacement_begin_removal(&change->replacement, saving, location.file);
    if (is_temporary_name(lump))
        return error_set(&saving->error, RELOAD_ERROR_ARGUMENT,
                         "a folder cannot hold the lump %s: *.tmp is no part of a game", lump);
    return replacement_begin(&change->replacement, saving, location.file);
}

ReloadStatus store_in_folder(struct saving *saving, const char *path,
                             const struct content *contents, size_t count)
{
    size_t capacity = 0;
    struct file_change *changes =
        memory_grow(&saving->memory, nullptr, &capacity, count, sizeof *changes);
    if (!changes)
        return memory_failure(&saving->memory, &saving->error);

    ReloadStatus status = RELOAD_OK;
    size_t begun = 0;
    while (begun < count && status == RELOAD_OK) {
        changes[begun] = (struct file_change){.content = &contents[begun]};
        status = begin_in_folder(saving, path, &changes[begun++]);
    }
    if (status == RELOAD_OK)
        status = order_for_locking(saving, changes, count);
    if (status == RELOAD_OK)
        status = apply(saving, changes, count);
    for (size_t i = 0; i < begun; i++)
        replacement_end(&changes[i].replacement);
    memory_free(&saving->memory, changes, capacity * sizeof *changes);
    return status;
}

/* A producer's own errors come with the place that it sees fit, so tell them from ours. */
struct caller_producer {
    ReloadProducer produce;
    void *context;
    bool failed;
};

static ReloadStatus run_caller_producer(void *context, const ReloadWriter *writer,
                                        ReloadError *error)
{
    struct caller_producer *producer = context;
    ReloadStatus status = producer->produce(producer->context, writer, error);
    bool writer_failed = writer->write(writer->context, "", 0) != RELOAD_OK;
    producer->failed = status != RELOAD_OK && error->status == status && !writer_failed;
    return status;
}

/* A lump's size precedes its bytes, so they are gathered first. */
static ReloadStatus store_gathered(struct saving *saving, const struct location *location,
                                   struct content content)
{
    struct buffer buffer = {.memory = &saving->memory};
    ReloadStatus status = output_run(saving, content.produce, content.context, false,
                                     &(ReloadWriter){buffer_write, &buffer});
    struct bytes bytes = {buffer.bytes, buffer.size};
    content = (struct content){.produce = produce_bytes, .context = &bytes, .size = bytes.size};
    if (status == RELOAD_OK)
        status = store(saving, location, content);
    buffer_free(&buffer);
    return status;
}

ReloadStatus Reload_WriteFile(const char *path, ReloadProducer produce, void *context,
                              const ReloadSaveOptions *options, ReloadError *error)
{
    if (!path || !produce)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    struct saving saving;
    saving_begin(&saving, options, nullptr);
    struct caller_producer producer = {.produce = produce, .context = context};
    struct content content = {.produce = run_caller_producer, .context = &producer};

    struct location location;
    int code = locate(path, &location);
    ReloadStatus status;
    if (code)
        status = error_from_system(&saving.error, code, "save");
    else if (location.kind == LOCATION_ARCHIVE_LUMP)
        status = store_gathered(&saving, &location, content);
    else
        status = store(&saving, &location, content);
    if (status == RELOAD_OK)
        return status;
    return producer.failed ? error_copy(error, &saving.error)
                           : error_report(error, &saving.error, location.file);
}
