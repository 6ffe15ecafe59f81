/* Opening a document: its header, its name table and its root. */
#include "tree/document.h"

#include "base/error.h"
#include "format/header.h"
#include "source/archive.h"
#include "source/gzip.h"
#include "source/identify.h"
#include "source/location.h"
#include "source/options.h"
#include "tree/load.h"
#include "tree/load_all.h"

struct opening {
    ReloadOptions options;
    const char *name;
    const char *location; /* absolute, or NULL */
    struct input input;
    ReloadError failure;
};

/* Sets the window over the document's plain bytes. */
static ReloadStatus attach(struct document *document, const ReloadOptions *options,
                           ReloadError *error)
{
    /* Past this size, it is worth seeing that a file is a document before reading all of it. */
    enum { READ_UNSEEN = 16 << 20 };
    struct input *input = &document->input;
    size_t whole = MAXIMUM(options->whole_read_limit, options->no_delay ? READ_UNSEEN : 0);
    document->window = window_over_input(input, &document->memory, options->window_size);
    if ((input->size <= whole || input_owns_image(input)) &&
        load_image(document, error) != RELOAD_OK)
        return error->status;
    const uint8_t *start = window_at(&document->window, 0, INPUT_PADDING, error);
    if (!start || !has_gzip_magic(start, input->size))
        return start ? RELOAD_OK : error->status;

    ReloadStatus status = RELOAD_OK;
    if (document->image.bytes) {
        document->memory.used -= document->image.capacity;
        status = input_from_image(input, document->image, options, error);
        document->image = (struct image){};
    }
    if (status == RELOAD_OK)
        status = input_inflate(input, options, error);
    return status == RELOAD_OK ? load_image(document, error) : status;
}

static ReloadStatus read_names(struct document *document, uint32_t size, ReloadError *error)
{
    /* The table lies at the far end. A window of its own leaves the document's on the root. */
    struct window window = document->window;
    if (window.input)
        window = window_over_input(window.input, window.memory, window.largest_read);
    ReloadStatus status = names_decode(&document->names, &document->strings, &window,
                                       document->body_end, size, error);
    window_free(&window);
    document->stored_name_count = document->names.count;
    publish_names(document);
    return status;
}

static ReloadStatus read_document(struct document *document, const struct opening *opening,
                                  uint32_t *failed, ReloadError *error)
{
    if (opening->location) {
        uint32_t size = (uint32_t)strlen(opening->location);
        document->origin.path = pool_copy(&document->strings, opening->location, size);
        if (!document->origin.path)
            return memory_failure(&document->memory, error);
    }
    ReloadStatus status = attach(document, &opening->options, error);
    uint64_t size = document->input.size;
    if (status == RELOAD_OK)
        status = header_decode(&document->window, size, &document->body_end, error);
    if (status == RELOAD_OK)
        status = read_names(document, (uint32_t)size, error);
    if (status == RELOAD_OK)
        status = load_root(document, error);
    if (status == RELOAD_OK && opening->options.no_delay)
        status = load_everything(document, failed, error);
    return status;
}

/* Takes over `opening->input`. */
static ReloadDoc open_document(struct opening *opening, ReloadError *error)
{
    ReloadError *failure = &opening->failure;
    struct document *document = document_new(opening->name, &opening->options, failure);
    if (!document) {
        input_close(&opening->input);
        return (ReloadDoc){failed_handle(error_report(error, failure, opening->name))};
    }
    document->input = opening->input;
    uint32_t failed = 0;
    if (read_document(document, opening, &failed, failure) == RELOAD_OK)
        return (ReloadDoc){slot_handle(document->slot)};
    document_add_place(document, failed, failure);
    document_destroy(document);
    return (ReloadDoc){failed_handle(error_copy(error, failure))};
}

static void begin_opening(struct opening *opening, const ReloadOptions *options)
{
    opening->options = options_or_defaults(options);
    opening->name = opening->options.name;
    opening->location = nullptr;
}

ReloadDoc Reload_LoadDocument(const char *path, const ReloadOptions *options, ReloadError *error)
{
    struct opening opening;
    begin_opening(&opening, options);
    if (input_open(&opening.input, path, &opening.options, &opening.failure) != RELOAD_OK)
        return (ReloadDoc){failed_handle(error_copy(error, &opening.failure))};
    /* Made absolute now, so that a later save knows the file even from another working folder. */
    char location[OS_PATH_CAPACITY];
    opening.name = path;
    opening.location = os_absolute_path(path, location) == 0 ? location : path;
    return open_document(&opening, error);
}

ReloadDoc Reload_LoadDocumentFromMemory(const void *bytes, size_t size,
                                        const ReloadOptions *options, ReloadError *error)
{
    struct opening opening;
    begin_opening(&opening, options);
    opening.options.whole_read_limit = SIZE_MAX; /* that read is the copy */
    if (input_from_memory(&opening.input, bytes, size, &opening.options, &opening.failure) !=
        RELOAD_OK)
        return (ReloadDoc){failed_handle(error_report(error, &opening.failure, opening.name))};
    return open_document(&opening, error);
}

ReloadDoc Reload_LoadDocumentFromReader(const ReloadReader *reader, const ReloadOptions *options,
                                        ReloadError *error)
{
    struct opening opening;
    begin_opening(&opening, options);
    if (input_from_reader(&opening.input, reader, &opening.options, &opening.failure) != RELOAD_OK)
        return (ReloadDoc){failed_handle(error_report(error, &opening.failure, opening.name))};
    return open_document(&opening, error);
}

ReloadDoc Reload_LoadLump(ReloadArchive archive, size_t index, const ReloadOptions *options,
                          ReloadError *error)
{
    struct opening opening;
    struct open_lump lump;
    begin_opening(&opening, options);
    if (archive_open_lump(archive, index, &opening.options, &lump, &opening.failure) != RELOAD_OK)
        return (ReloadDoc){failed_handle(error_copy(error, &opening.failure))};
    opening.input = lump.input;
    opening.name = lump.name;
    opening.location = lump.has_location ? lump.location : nullptr;
    return open_document(&opening, error);
}
