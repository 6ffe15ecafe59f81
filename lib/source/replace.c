#include "source/replace.h"

#include "base/error.h"
#include "base/hash.h"
#include "source/location.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static ReloadStatus outcome(struct replacement *replacement, int code, const char *action)
{
    return code ? error_from_system(&replacement->saving->error, code, action) : RELOAD_OK;
}

/* Behind these may be a regular file that the shell has opened, perhaps for appending. */
static bool names_a_descriptor(const char *path)
{
    static const char *const prefixes[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/",
                                           "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    }
    return false;
}

static void start(struct replacement *replacement, struct saving *saving)
{
    replacement->saving = saving;
    replacement->old = (struct input){};
    replacement->is_stream = replacement->appends = false;
    replacement->temporary[0] = '\0';
}

ReloadStatus replacement_begin(struct replacement *replacement, struct saving *saving,
                               const char *path)
{
    start(replacement, saving);
    struct os_stamp stamp;
    int code = os_look_at(path, &stamp);
    bool exists = stamp.kind != OS_ABSENT;
    replacement->is_stream = exists && (stamp.kind == OS_STREAM || names_a_descriptor(path));
    replacement->appends = replacement->is_stream && stamp.kind == OS_REGULAR && stamp.size;
    if (replacement->is_stream)
        code = join_path("", path, replacement->target);
    else if (stamp.kind == OS_FOLDER || !path[folder_prefix(path)])
        code = *path ? EISDIR : ENOENT;
    else if (!code)
        code = os_follow_links(path, replacement->target);
    return outcome(replacement, code, "save");
}

ReloadStatus replacement_begin_removal(struct replacement *replacement, struct saving *saving,
                                       const char *path)
{
    start(replacement, saving);
    struct os_stamp stamp = {.kind = OS_ABSENT};
    int code = join_path("", path, replacement->target);
    if (!code)
        code = os_look_at(path, &stamp);
    if (stamp.kind != OS_ABSENT)
        code = stamp.kind == OS_FOLDER ? EISDIR : os_check_writable(path);
    return outcome(replacement, code, "remove");
}

ReloadStatus replacement_lock(struct replacement *replacement)
{
    struct saving *saving = replacement->saving;
    while (!replacement->is_stream) {
        os_file file;
        int code = os_open(replacement->target, &file);
        if (code)
            return code == ENOENT ? RELOAD_OK : outcome(replacement, code, "open");
        do
            code = os_lock_file(file);
        while (code == EINTR && !saving_is_cancelled(saving));
        if (code) {
            os_close(file);
            return code == EINTR ? error_from_status(&saving->error, RELOAD_ERROR_CANCELLED)
                                 : outcome(replacement, code, "lock");
        }
        if (input_from_file(&replacement->old, file, &saving->reading, &saving->error) != RELOAD_OK)
            return saving->error.status;

        /* The saver that we waited for has probably put another file in its place. */
        const struct os_stamp *locked = input_stamp(&replacement->old);
        struct os_stamp now;
        code = os_look_at(replacement->target, &now);
        if (code)
            return outcome(replacement, code, "open");
        if (locked && os_same_file(locked, &now))
            return outcome(replacement, os_check_writable(replacement->target), "write");
        input_close(&replacement->old);
    }
    return RELOAD_OK;
}

/* The name ends in .tmp, which the engine's packer passes over. */
static int create_temporary(struct replacement *replacement, os_file *file)
{
    static atomic_uint attempts;
    char *path = replacement->temporary;
    int code = EEXIST;
    for (int tries = 0; code == EEXIST && tries < 100; tries++) {
        uint32_t number = (uint32_t)hash_pair(os_process_id(), atomic_fetch_add(&attempts, 1));
        int size = snprintf(path, OS_PATH_CAPACITY, "%.*sreload-%08" PRIx32 ".tmp",
                            (int)folder_prefix(replacement->target), replacement->target, number);
        code = size < OS_PATH_CAPACITY ? os_create(path, input_stamp(&replacement->old), file)
                                       : ENAMETOOLONG;
    }
    if (code)
        path[0] = '\0';
    return code;
}

struct file_writer {
    os_file file;
    int code;
};

static ReloadStatus write_to_file(void *context, const void *bytes, size_t size)
{
    struct file_writer *writer = context;
    writer->code = os_write(writer->file, bytes, size);
    return writer->code ? RELOAD_ERROR_IO : RELOAD_OK;
}

ReloadStatus replacement_write(struct replacement *replacement, ReloadProducer produce,
                               void *context, bool gzip)
{
    struct saving *saving = replacement->saving;
    struct file_writer writer = {};
    int code = replacement->is_stream ? os_open_stream(replacement->target, &writer.file)
                                      : create_temporary(replacement, &writer.file);
    if (code)
        return outcome(replacement, code, replacement->is_stream ? "open" : "create a file there");

    ReloadStatus status =
        output_run(saving, produce, context, gzip, &(ReloadWriter){write_to_file, &writer});
    if (status == RELOAD_OK && !replacement->is_stream && !saving->options.no_sync)
        writer.code = os_sync(writer.file);
    code = os_close(writer.file);
    if (writer.code || status == RELOAD_OK)
        return outcome(replacement, writer.code ? writer.code : code, "write");
    return status;
}

ReloadStatus replacement_check(struct replacement *replacement)
{
    struct saving *saving = replacement->saving;
    if (saving_is_cancelled(saving))
        return error_from_status(&saving->error, RELOAD_ERROR_CANCELLED);

    const struct os_stamp *locked = input_stamp(&replacement->old);
    if (!locked || saving->options.force)
        return RELOAD_OK;
    struct os_stamp now;
    int code = os_look_at(replacement->target, &now);
    if (now.kind == OS_ABSENT || os_unchanged(locked, &now))
        return outcome(replacement, code, "save");
    return error_set(&saving->error, RELOAD_ERROR_FILE_CHANGED,
                     "someone else changed the file during the save");
}

ReloadStatus replacement_commit(struct replacement *replacement)
{
    if (replacement->is_stream)
        return RELOAD_OK;
    if (!replacement->temporary[0]) {
        int code = os_remove(replacement->target);
        return outcome(replacement, code == ENOENT ? 0 : code, "remove");
    }
    int code = os_rename(replacement->temporary, replacement->target);
    if (!code)
        replacement->temporary[0] = '\0';
    return outcome(replacement, code, "replace the file");
}

ReloadStatus replacement_sync(struct replacement *replacement)
{
    if (replacement->is_stream || replacement->saving->options.no_sync)
        return RELOAD_OK;
    char folder[OS_PATH_CAPACITY];
    size_t size = folder_prefix(replacement->target);
    memcpy(folder, replacement->target, size);
    folder[size] = '\0';
    int code = os_sync_folder(folder);
    if (!code)
        return RELOAD_OK;

    char reason[128];
    ReloadError *error = &replacement->saving->error;
    os_describe_error(code, reason, sizeof reason);
    error_set(error, RELOAD_ERROR_NOT_DURABLE,
              "saved, not yet durable: cannot flush the folder: %s", reason);
    error->system_error = code;
    return error->status;
}

void replacement_end(struct replacement *replacement)
{
    if (replacement->temporary[0])
        os_remove(replacement->temporary);
    input_close(&replacement->old);
}
