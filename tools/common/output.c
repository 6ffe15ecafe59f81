#include "common/output.h"

#include "common/input.h"
#include "common/interrupt.h"
#include "common/platform.h"
#include "common/report.h"

#include <errno.h>
#include <stdlib.h>

/* Why a write to standard output failed, until that has been described. */
static int lost_output;

static void note_lost_output(int code)
{
    /* As quiet as SIGPIPE, where there is none or it is ignored. */
    if (platform_is_closed_pipe(code) && !interrupted(nullptr))
        _Exit(EXIT_FAILURE);
    if (!lost_output)
        lost_output = code ? code : EIO;
}

static ReloadStatus write_standard_output(void *, const void *bytes, size_t size)
{
    if (size == 0 || fwrite(bytes, 1, size, stdout) == size)
        return RELOAD_OK;
    note_lost_output(errno);
    return RELOAD_ERROR_IO;
}

const ReloadWriter standard_output = {write_standard_output, nullptr};

ReloadStatus output_flush(ReloadError *error)
{
    if (fflush(stdout) != 0 || (ferror(stdout) && !lost_output))
        note_lost_output(errno);
    if (!lost_output)
        return RELOAD_OK;
    ReloadStatus status = fail_system(error, "standard output", lost_output);
    lost_output = 0;
    clearerr(stdout);
    return status;
}

/* A failed write is the cause of whatever its producer went on to say. */
static ReloadStatus finish_standard_output(ReloadStatus status, ReloadError *error)
{
    ReloadStatus flushed = output_flush(error);
    return flushed != RELOAD_OK ? flushed : status;
}

/* A pipe or device is written in place, so a signal may end the tool there and then. */
static bool begin_save(const char *path, const ReloadSaveOptions *options,
                       ReloadSaveOptions *cancellable)
{
    *cancellable = options ? *options : (ReloadSaveOptions){};
    if (platform_is_stream(path))
        return false;
    cancellable->cancelled = interrupted;
    interrupts_defer();
    return true;
}

static ReloadStatus end_save(bool deferred, ReloadStatus status)
{
    if (deferred)
        interrupts_resume();
    return status;
}

static ReloadStatus write_output(const char *path, ReloadProducer produce, void *context,
                                 const ReloadSaveOptions *options, ReloadError *error)
{
    if (is_standard_stream(path))
        return finish_standard_output(produce(context, &standard_output, error), error);
    ReloadSaveOptions cancellable;
    bool deferred = begin_save(path, options, &cancellable);
    return end_save(deferred, Reload_WriteFile(path, produce, context, &cancellable, error));
}

static bool is_terminal(const char *path)
{
    return is_standard_stream(path) ? platform_is_terminal(fileno(stdout))
                                    : platform_is_terminal_path(path);
}

static ReloadStatus refuse_terminal(ReloadError *error)
{
    return fail(error, RELOAD_ERROR_ARGUMENT,
                "binary data is not written to a terminal; name a file or use a pipe");
}

static ReloadStatus refuse_target(const char *path, const char *what, ReloadError *error)
{
    return fail(error, RELOAD_ERROR_ARGUMENT,
                "%s: this is %s, and would be lost; name another output, or remove it first", path,
                what);
}

static bool is_named_as_text(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (strcmp(extension, ".xml") == 0 || strcmp(extension, ".kdl") == 0);
}

/* A damaged game counts, but a first header is not enough: UTF-16 text starts with one. */
static bool is_game(const char *path)
{
    ReloadArchive game = Reload_OpenArchive(path, &(ReloadOptions){.salvage = true}, nullptr);
    bool looks_alike = Reload_IsArchive(game) && !Reload_NumLumps(game) &&
                       Reload_ArchiveStatus(game, nullptr) != RELOAD_OK;
    Reload_CloseArchive(game);
    return !looks_alike;
}

/* One slip, such as `reload2xml *.reld` or a forgotten lump name, must not destroy real data. */
static ReloadStatus check_target(const char *path, bool is_text, ReloadError *error)
{
    if (is_standard_stream(path) || platform_is_stream(path))
        return RELOAD_OK;
    ReloadFileKind kind;
    ReloadStatus status = Reload_IdentifyFile(path, &kind, nullptr);
    if (status == RELOAD_OK && kind == RELOAD_FILE_DOCUMENT)
        return is_text ? refuse_target(path, "a RELOAD document", error) : RELOAD_OK;
    if (!is_text && (status == RELOAD_OK || status == RELOAD_ERROR_NOT_RELOAD) &&
        is_named_as_text(path))
        return refuse_target(path, "a text file", error);

    if (status != RELOAD_OK || !is_game(path))
        return RELOAD_OK;
    return fail(error, RELOAD_ERROR_ARGUMENT,
                "%s: this is a whole game or a folder; name a lump or file in it, as in %s/NAME",
                path, path);
}

ReloadStatus output_text(const char *path, ReloadProducer produce, void *context,
                         ReloadError *error)
{
    ReloadStatus status = check_target(path, true, error);
    return status == RELOAD_OK ? write_output(path, produce, context, nullptr, error) : status;
}

ReloadStatus output_binary(const char *path, ReloadProducer produce, void *context,
                           const ReloadSaveOptions *options, ReloadError *error)
{
    if (is_terminal(path))
        return refuse_terminal(error);
    return write_output(path, produce, context, options, error);
}

ReloadStatus output_game(const char *path, ReloadProducer produce, void *context,
                         ReloadError *error)
{
    ReloadFileKind kind;
    if (!is_standard_stream(path) && !platform_is_stream(path) &&
        Reload_IdentifyFile(path, &kind, nullptr) == RELOAD_OK && kind == RELOAD_FILE_DOCUMENT)
        return refuse_target(path, "a RELOAD document", error);
    return output_binary(path, produce, context, nullptr, error);
}

ReloadStatus output_document(const char *path, ReloadDoc document, const ReloadSaveOptions *options,
                             ReloadError *error)
{
    if (is_terminal(path))
        return refuse_terminal(error);
    if (is_standard_stream(path))
        return finish_standard_output(
            Reload_SaveDocumentToWriter(document, &standard_output, options, error), error);
    if (check_target(path, false, error) != RELOAD_OK)
        return error->status;
    ReloadSaveOptions cancellable;
    bool deferred = begin_save(path, options, &cancellable);
    return end_save(deferred, Reload_SaveDocument(document, path, &cancellable, error));
}

ReloadStatus output_lumps(const char *game, const ReloadLumpChange *changes, size_t count,
                          const ReloadSaveOptions *options, ReloadError *error)
{
    ReloadSaveOptions cancellable;
    bool deferred = begin_save(game, options, &cancellable);
    return end_save(deferred, Reload_SaveLumps(game, changes, count, &cancellable, error));
}
