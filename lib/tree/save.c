/* Saving one document: to a path, to memory or through a callback. */
#include "tree/save.h"

#include "base/error.h"
#include "tree/origin.h"

#include <stdlib.h>

void begin_saving_for(struct saving *saving, ReloadDoc doc, const ReloadSaveOptions *options)
{
    const struct document *document = document_of(doc);
    ReloadOptions reading = {};
    if (document) {
        reading.allocator = document->memory.allocator;
        reading.max_inflated = document->max_inflated;
    }
    saving_begin(saving, options, &reading);
}

ReloadStatus encode_for_saving(struct saving *saving, ReloadDoc doc, struct encoding *encoding)
{
    ReloadError *error = &saving->error;
    struct document *document = document_of(doc);
    *encoding = (struct encoding){};
    if (!document)
        return error_set(error, handle_failure(doc.opaque), "nothing to save: %s",
                         Reload_StatusText(handle_failure(doc.opaque)));
    if (document->failed && !saving->options.force)
        return error_set(
            error, RELOAD_ERROR_INCOMPLETE,
            "not saved, because a default may stand for data that could not be read: %s",
            document->failure.message);
    if (!document->root) {
        error_set(error, RELOAD_ERROR_STRUCTURE, "the document has no root to save");
        return error_report(nullptr, error, document->name);
    }
    ReloadStatus status =
        encoding_begin(encoding, document, saving->options.compact_names, &saving->memory, error);
    if (status != RELOAD_OK)
        encoding_end(encoding);
    return status;
}

ReloadStatus Reload_SaveDocument(ReloadDoc doc, const char *path, const ReloadSaveOptions *options,
                                 ReloadError *error)
{
    if (!path)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path is NULL");
    struct saving saving;
    struct delivery delivery;
    begin_saving_for(&saving, doc, options);
    if (encode_for_saving(&saving, doc, &delivery.encoding) != RELOAD_OK)
        return error_copy(error, &saving.error);

    struct location location;
    int code = locate(path, &location);
    ReloadStatus status = code ? error_from_system(&saving.error, code, "save")
                               : store(&saving, &location, delivery_content(&delivery, &location));
    if (!code && was_stored(status))
        delivery_complete(&delivery);
    encoding_end(&delivery.encoding);
    return status == RELOAD_OK ? status : error_report(error, &saving.error, path);
}

static ReloadStatus write_out(struct saving *saving, struct encoding *encoding,
                              const ReloadWriter *writer, ReloadError *error)
{
    bool gzip = saving->options.gzip && !saving->options.no_gzip;
    if (output_run(saving, encoding_write, encoding, gzip, writer) == RELOAD_OK)
        return RELOAD_OK;
    return error_report(error, &saving->error, encoding->document->name);
}

ReloadStatus Reload_SaveDocumentToWriter(ReloadDoc doc, const ReloadWriter *writer,
                                         const ReloadSaveOptions *options, ReloadError *error)
{
    if (!writer || !writer->write)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    struct saving saving;
    struct encoding encoding;
    begin_saving_for(&saving, doc, options);
    if (encode_for_saving(&saving, doc, &encoding) != RELOAD_OK)
        return error_copy(error, &saving.error);
    ReloadStatus status = write_out(&saving, &encoding, writer, error);
    encoding_end(&encoding);
    return status;
}

static ReloadStatus gather(struct saving *saving, struct encoding *encoding, struct buffer *result,
                           ReloadError *error)
{
    if (!encoding->splice_count && !saving->options.gzip && !saving->memory.allocator.reallocate) {
        *result = encoding->buffer;
        encoding->buffer = (struct buffer){.memory = result->memory};
        return RELOAD_OK;
    }
    if (!saving->options.gzip && buffer_reserve(result, (size_t)encoding_size(encoding)))
        memory_will_fill(result->memory, result->bytes, result->capacity);
    return write_out(saving, encoding, &(ReloadWriter){buffer_write, result}, error);
}

ReloadStatus Reload_SaveDocumentToMemory(ReloadDoc doc, void **bytes, size_t *size,
                                         const ReloadSaveOptions *options, ReloadError *error)
{
    if (!bytes || !size)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    *bytes = nullptr;
    *size = 0;
    struct saving saving;
    struct encoding encoding;
    begin_saving_for(&saving, doc, options);
    if (encode_for_saving(&saving, doc, &encoding) != RELOAD_OK)
        return error_copy(error, &saving.error);

    struct memory heap = {};
    struct buffer result = {.memory = &heap};
    ReloadStatus status = gather(&saving, &encoding, &result, error);
    encoding_end(&encoding);
    if (status != RELOAD_OK)
        buffer_free(&result);
    *bytes = result.bytes;
    *size = result.size;
    return status;
}

void Reload_FreeBytes(void *bytes)
{
    free(bytes);
}
