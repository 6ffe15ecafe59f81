#include "source/identify.h"

#include "base/error.h"
#include "source/gzip.h"
#include "source/lumps.h"
#include "source/options.h"

#include <string.h>

bool has_document_magic(const uint8_t *bytes, uint64_t size)
{
    /* A lump name may start with these letters too, but cannot go on with a version's low byte. */
    return size >= DOCUMENT_MAGIC_SIZE && memcmp(bytes, "RELD", 4) == 0 && bytes[4] < ' ';
}

ReloadStatus identify_bytes(const uint8_t *bytes, size_t size, ReloadFileKind *kind,
                            ReloadError *error)
{
    if (!size)
        return error_at_byte(error, RELOAD_ERROR_NOT_RELOAD, 0, "the file is empty");
    if (size < DOCUMENT_MAGIC_SIZE && memcmp(bytes, "RELD", size) == 0)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, size, "the file ends inside its header");

    struct lump lump;
    *kind = has_document_magic(bytes, size) ? RELOAD_FILE_DOCUMENT : RELOAD_FILE_ARCHIVE;
    if (*kind == RELOAD_FILE_DOCUMENT ||
        lump_decode_header(bytes, size, 0, &lump, error) == RELOAD_OK)
        return RELOAD_OK;
    ReloadError as_archive = *error;
    return error_at_byte(error, RELOAD_ERROR_NOT_RELOAD, 0,
                         "not a RELOAD document (no RELD at the start), nor an archive (%s)",
                         as_archive.message);
}

ReloadStatus input_identify(struct input *input, const ReloadOptions *options, ReloadFileKind *kind,
                            ReloadError *error)
{
    uint8_t start[LUMP_HEADER_CAPACITY];
    size_t size = (size_t)MINIMUM(input->size, sizeof start);
    ReloadStatus status = input_read(input, 0, start, size, error);
    if (status != RELOAD_OK)
        return status;
    if (!has_gzip_magic(start, size))
        return identify_bytes(start, size, kind, error);

    struct memory memory = memory_for(options);
    struct image image = {};
    status = gzip_inflate(input, &memory, options->max_inflated, sizeof start, &image, error);
    if (status == RELOAD_OK)
        status = identify_bytes(image.bytes, image.size, kind, error);
    image_free(&image, &memory);
    return status;
}

ReloadStatus input_is_gzip(struct input *input, bool *is_gzip, ReloadError *error)
{
    uint8_t start[2];
    size_t size = (size_t)MINIMUM(input->size, sizeof start);
    ReloadStatus status = input_read(input, 0, start, size, error);
    *is_gzip = status == RELOAD_OK && has_gzip_magic(start, size);
    return status;
}

ReloadStatus input_inflate(struct input *input, const ReloadOptions *options, ReloadError *error)
{
    bool is_gzip;
    ReloadStatus status = input_is_gzip(input, &is_gzip, error);
    if (!is_gzip)
        return status;

    struct memory memory = memory_for(options);
    struct image image = {};
    status = gzip_inflate(input, &memory, options->max_inflated, SIZE_MAX, &image, error);
    if (status != RELOAD_OK) {
        image_free(&image, &memory);
        return status;
    }
    struct input compressed = *input;
    status = input_from_image(input, image, options, error);
    if (status == RELOAD_OK) {
        input->bytes_read = compressed.bytes_read;
        input->reads = compressed.reads;
        input_close(&compressed);
    }
    return status;
}

ReloadStatus input_as_archive(struct input *input, const ReloadOptions *options, ReloadError *error)
{
    ReloadFileKind kind = RELOAD_FILE_ARCHIVE;
    ReloadStatus status = input_inflate(input, options, error);
    if (status == RELOAD_OK)
        status = input_identify(input, options, &kind, error);
    if (status == RELOAD_OK && kind != RELOAD_FILE_ARCHIVE)
        return error_set(error, RELOAD_ERROR_NOT_RELOAD, "this is a document, not an archive");
    return status;
}

ReloadStatus Reload_IdentifyReader(const ReloadReader *reader, const ReloadOptions *options,
                                   ReloadFileKind *kind, ReloadError *error)
{
    if (!reader || !kind)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    ReloadOptions settings = options_or_defaults(options);
    ReloadReader borrowed = *reader;
    borrowed.close = nullptr;

    ReloadError failure;
    struct input input = {};
    ReloadStatus status = input_from_reader(&input, &borrowed, &settings, &failure);
    if (status == RELOAD_OK)
        status = input_identify(&input, &settings, kind, &failure);
    input_close(&input);
    return status == RELOAD_OK ? status : error_report(error, &failure, settings.name);
}
