#include "common/saved_file.h"

#include "common/blob.h"
#include "common/input.h"
#include "common/platform.h"
#include "common/report.h"
#include "common/transcode.h"

#include <reload/encoding.h>

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef HAVE_ZLIB
#include <zlib.h>
#endif

enum { READ_SIZE = 1 << 16 };

/* So that an endless pipe ends in a message, not in a machine without memory. */
constexpr uint64_t MAX_PIPED = (uint64_t)2 << 30;

static ReloadStatus read_descriptor(int descriptor, const char *name, struct blob *bytes,
                                    ReloadError *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_system(error, name, errno);
    bool is_file = S_ISREG(status.st_mode);
    if (is_file && !blob_reserve(bytes, (size_t)status.st_size + READ_SIZE))
        return fail_system(error, name, ENOMEM);
    while (is_file || bytes->size <= MAX_PIPED) {
        if (!blob_reserve(bytes, READ_SIZE))
            return fail_system(error, name, ENOMEM);
        ssize_t count = read(descriptor, bytes->data + bytes->size, READ_SIZE);
        if (count <= 0)
            return count == 0 ? RELOAD_OK : fail_system(error, name, errno);
        bytes->size += (size_t)count;
    }
    return fail(error, RELOAD_ERROR_LIMIT, "%s: a pipe may hold at most 2 GiB of text", name);
}

/* Tries `path` as "game/lump". Leaves `error` as it is if there is no such lump. */
static ReloadStatus read_lump(const char *path, struct blob *bytes, ReloadError *error)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    if (name == path)
        return error->status;
    if (blob_append(bytes, path, (size_t)(name - 1 - path)) != RELOAD_OK)
        return fail_system(error, path, ENOMEM);
    ReloadArchive game = Reload_OpenArchive(bytes->data, nullptr, nullptr);
    bytes->size = 0;

    size_t index;
    ReloadStatus status = error->status;
    if (Reload_FindLump(game, name, &index) == RELOAD_OK)
        status = Reload_CopyLump(game, index, &(ReloadWriter){blob_append, bytes}, error);
    Reload_CloseArchive(game);
    return status;
}

static ReloadStatus read_path(const char *path, struct blob *bytes, ReloadError *error)
{
    int descriptor = platform_open(path);
    if (descriptor < 0) {
        ReloadStatus status = fail_system(error, input_name(path), errno);
        return status == RELOAD_ERROR_NO_FILE ? read_lump(path, bytes, error) : status;
    }
    ReloadStatus status = read_descriptor(descriptor, input_name(path), bytes, error);
    close(descriptor);
    return status;
}

/* Gives `bytes` to the file in place of what it had, or frees both after a failure. */
static ReloadStatus adopt(struct saved_file *file, struct blob bytes, ReloadStatus status)
{
    saved_file_free(file);
    if (status != RELOAD_OK) {
        free(bytes.data);
        return status;
    }
    blob_append(&bytes, "", 0); /* for the NUL, which has its room already */
    file->bytes = bytes.data;
    file->size = bytes.size;
    return RELOAD_OK;
}

ReloadStatus saved_file_read_bytes(struct saved_file *file, const char *path, ReloadError *error)
{
    *file = (struct saved_file){.name = input_name(path)};
    struct blob bytes = {};
    ReloadStatus status = read_path(path, &bytes, error);
    return adopt(file, bytes, status);
}

#ifdef HAVE_ZLIB
static ReloadStatus run_inflate(z_stream *stream, const struct saved_file *file, struct blob *text,
                                ReloadError *error)
{
    const Bytef *end = (const Bytef *)file->bytes + file->size;
    while (text->size <= RELOAD_DEFAULT_MAX_INFLATED) {
        if (!blob_reserve(text, READ_SIZE))
            return fail_system(error, file->name, ENOMEM);
        size_t left = (size_t)(end - stream->next_in);
        stream->avail_in = left < READ_SIZE ? (uInt)left : READ_SIZE;
        stream->next_out = (Bytef *)text->data + text->size;
        stream->avail_out = READ_SIZE;
        int result = inflate(stream, Z_NO_FLUSH);
        text->size += READ_SIZE - stream->avail_out;

        if (result == Z_STREAM_END && stream->next_in == end)
            return RELOAD_OK;
        if (result == Z_STREAM_END)
            inflateReset(stream);
        else if (result == Z_MEM_ERROR)
            return fail_system(error, file->name, ENOMEM);
        else if (result != Z_OK)
            return fail(error, RELOAD_ERROR_CORRUPT, "%s: the gzip data is damaged: %s", file->name,
                        stream->msg ? stream->msg : "it is cut short");
    }
    return fail(error, RELOAD_ERROR_LIMIT,
                "%s: the gzip data inflates to more than %zu MiB; unpack it first", file->name,
                RELOAD_DEFAULT_MAX_INFLATED >> 20);
}

static ReloadStatus inflate_file(const struct saved_file *file, struct blob *text,
                                 ReloadError *error)
{
    enum { GZIP_ONLY = 16 };
    z_stream stream = {.next_in = (Bytef *)file->bytes};
    if (inflateInit2(&stream, MAX_WBITS + GZIP_ONLY) != Z_OK)
        return fail_system(error, file->name, ENOMEM);
    ReloadStatus status = run_inflate(&stream, file, text, error);
    inflateEnd(&stream);
    return status;
}
#else
static ReloadStatus inflate_file(const struct saved_file *file, struct blob *, ReloadError *error)
{
    return fail(error, RELOAD_ERROR_UNSUPPORTED, "%s: this build cannot read gzip", file->name);
}
#endif

ReloadStatus saved_file_convert(struct saved_file *file, const char *encoding, ReloadError *error)
{
    struct blob converted = {};
    ReloadStatus status = transcode(file, encoding, &converted, error);
    file->is_unicode = true;
    return adopt(file, converted, status);
}

static bool starts_with(const struct saved_file *file, const char *mark)
{
    return strncmp(file->bytes, mark, strlen(mark)) == 0;
}

bool has_utf16_mark(const struct saved_file *file)
{
    return starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
}

ReloadStatus saved_file_read_text(struct saved_file *file, const char *path, const char *encoding,
                                  ReloadError *error)
{
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    ReloadStatus status = saved_file_read_bytes(file, path, error);
    if (status == RELOAD_OK && starts_with(file, "\x1F\x8B")) {
        struct blob inflated = {};
        status = inflate_file(file, &inflated, error);
        status = adopt(file, inflated, status);
    }
    if (status != RELOAD_OK)
        return status;

    if (!encoding && has_utf16_mark(file))
        encoding = "UTF-16";
    if (encoding && !starts_with(file, utf8_mark))
        status = saved_file_convert(file, encoding, error);
    if (status == RELOAD_OK && starts_with(file, utf8_mark)) {
        file->size -= strlen(utf8_mark);
        memmove(file->bytes, file->bytes + strlen(utf8_mark), file->size + 1);
        file->is_unicode = true;
    }
    return status;
}

ReloadStatus saved_file_check_utf8(const struct saved_file *file, ReloadError *error)
{
    size_t line = 1;
    for (const char *text = file->bytes, *end = text + file->size; text < end;) {
        uint32_t code_point = (unsigned char)*text;
        size_t used =
            code_point < 0x80 ? 1 : Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
        if (used == 0 || code_point == 0)
            return fail(error, RELOAD_ERROR_ENCODING,
                        "%s: line %zu: byte 0x%02x is not UTF-8 text; name the file's encoding, "
                        "as in --encoding %s",
                        file->name, line, (unsigned char)*text, used ? "UTF-16LE" : "windows-1252");
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
        text += used;
    }
    return RELOAD_OK;
}

void saved_file_free(struct saved_file *file)
{
    free(file->bytes);
    file->bytes = nullptr;
    file->size = 0;
}
