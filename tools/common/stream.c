#include "common/stream.h"

#include "common/platform.h"
#include "common/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 20 };

/* Twice the largest document, so that an endless pipe cannot fill the disk. */
constexpr uint64_t MAX_SPOOLED = (uint64_t)4 << 30;

struct stream {
    int descriptor;
    off_t start;
    struct stat opened;
    char buffer[BUFFER_SIZE];
};

/* Reads `size` bytes, or fewer at the end. Returns 0 or an errno value. */
static int read_fully(int descriptor, char *buffer, size_t size, size_t *got)
{
    for (*got = 0; *got < size;) {
        size_t left = size - *got;
        ssize_t count =
            read(descriptor, buffer + *got, left < BUFFER_SIZE ? (unsigned)left : BUFFER_SIZE);
        if (count < 0)
            return errno;
        if (count == 0)
            break;
        *got += (size_t)count;
    }
    return 0;
}

static int write_fully(int descriptor, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, bytes + done, (unsigned)(size - done));
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

static ReloadStatus read_from_buffer(void *context, uint64_t offset, void *buffer, size_t size)
{
    const struct stream *stream = context;
    memcpy(buffer, stream->buffer + offset, size);
    return RELOAD_OK;
}

static bool has_changed(const struct stat *before, const struct stat *now)
{
#ifdef __linux__
    if (before->st_mtim.tv_nsec != now->st_mtim.tv_nsec)
        return true;
#endif
    return before->st_size != now->st_size || before->st_mtime != now->st_mtime;
}

static ReloadStatus read_from_file(void *context, uint64_t offset, void *buffer, size_t size)
{
    const struct stream *stream = context;
    size_t got;
    struct stat now;
    if (lseek(stream->descriptor, stream->start + (off_t)offset, SEEK_SET) < 0 ||
        read_fully(stream->descriptor, buffer, size, &got) != 0 ||
        fstat(stream->descriptor, &now) != 0)
        return RELOAD_ERROR_IO;
    return got < size || has_changed(&stream->opened, &now) ? RELOAD_ERROR_FILE_CHANGED : RELOAD_OK;
}

static void close_stream(void *context)
{
    struct stream *stream = context;
    if (stream->descriptor >= 0)
        close(stream->descriptor);
    free(stream);
}

static ReloadStatus fail_to_spool(ReloadError *error, const char *name, int code)
{
    return fail(error, RELOAD_ERROR_IO, "%s: cannot keep a copy in the temporary folder: %s", name,
                strerror(code));
}

/* Copies the full buffer, and the rest of the pipe, to `scratch`. */
static ReloadStatus copy_pipe(ReloadReader *reader, int scratch, const char *name,
                              ReloadError *error)
{
    struct stream *stream = reader->context;
    for (size_t size = BUFFER_SIZE; size > 0; reader->size += size) {
        if (reader->size > MAX_SPOOLED)
            return fail(error, RELOAD_ERROR_LIMIT, "%s: a pipe may hold at most 4 GiB", name);
        int code = write_fully(scratch, stream->buffer, size);
        if (code)
            return fail_to_spool(error, name, code);
        code = read_fully(stream->descriptor, stream->buffer, BUFFER_SIZE, &size);
        if (code)
            return fail_system(error, name, code);
    }
    return fstat(scratch, &stream->opened) == 0 ? RELOAD_OK : fail_to_spool(error, name, errno);
}

static ReloadStatus take_pipe(ReloadReader *reader, const ReloadOptions *options,
                              ReloadError *error)
{
    struct stream *stream = reader->context;
    size_t size;
    int code = read_fully(stream->descriptor, stream->buffer, BUFFER_SIZE, &size);
    if (code)
        return fail_system(error, options->name, code);
    reader->read = read_from_buffer;
    reader->size = size;
    if (size < BUFFER_SIZE)
        return RELOAD_OK;

    ReloadFileKind kind;
    if (Reload_IdentifyReader(reader, options, &kind, error) == RELOAD_ERROR_NOT_RELOAD)
        return RELOAD_ERROR_NOT_RELOAD;
    int scratch = platform_open_scratch();
    if (scratch < 0)
        return fail_to_spool(error, options->name, errno);
    ReloadStatus status = copy_pipe(reader, scratch, options->name, error);
    close(stream->descriptor);
    stream->descriptor = scratch;
    reader->read = read_from_file;
    return status;
}

static ReloadStatus take_path(ReloadReader *reader, const char *path, const ReloadOptions *options,
                              ReloadError *error)
{
    struct stream *stream = reader->context;
    stream->descriptor = platform_open(path);
    if (stream->descriptor < 0 || fstat(stream->descriptor, &stream->opened) != 0)
        return fail_system(error, options->name, errno);
    if (platform_is_terminal(stream->descriptor))
        return fail(error, RELOAD_ERROR_ARGUMENT,
                    "%s: binary data cannot come from a terminal; name a file or use a pipe",
                    options->name);
    if (!S_ISREG(stream->opened.st_mode))
        return take_pipe(reader, options, error);

    stream->start = lseek(stream->descriptor, 0, SEEK_CUR);
    if (stream->start < 0)
        return fail_system(error, options->name, errno);
    if (stream->start < stream->opened.st_size)
        reader->size = (uint64_t)(stream->opened.st_size - stream->start);
    return RELOAD_OK;
}

ReloadStatus stream_open(ReloadReader *reader, const char *path, const ReloadOptions *options,
                         ReloadError *error)
{
    struct stream *stream = malloc(sizeof *stream);
    if (!stream)
        return fail_system(error, options->name, ENOMEM);
    stream->descriptor = -1;
    stream->start = 0;
    *reader = (ReloadReader){read_from_file, close_stream, stream, 0};
    ReloadStatus status = take_path(reader, path, options, error);
    if (status != RELOAD_OK)
        close_stream(stream);
    return status;
}
