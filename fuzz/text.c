/* Reads any text. Whatever is accepted must print as text that gives the same document again. */
#include "target.h"

#include "base/buffer.h"

#include <reload/reload.h>

static struct memory heap;

static ReloadStatus append(void *buffer, const void *bytes, size_t size)
{
    buffer_append(buffer, bytes, size);
    return RELOAD_OK;
}

static struct buffer saved(ReloadDoc doc)
{
    struct buffer bytes = {.memory = &heap};
    REQUIRE(Reload_SaveDocumentToWriter(doc, &(ReloadWriter){append, &bytes}, nullptr, nullptr) ==
            RELOAD_OK);
    return bytes;
}

/* Frees the second. */
static void require_same(const struct buffer *expected, struct buffer found)
{
    REQUIRE(found.size == expected->size && memcmp(found.bytes, expected->bytes, found.size) == 0);
    buffer_free(&found);
}

static void require_round_trip(ReloadDoc doc, bool ascii)
{
    struct buffer text = {.memory = &heap};
    ReloadPrintOptions options = {.exact = true, .ascii = ascii};
    REQUIRE(Reload_PrintText(Reload_DocumentRoot(doc), &(ReloadWriter){append, &text}, &options,
                             nullptr) == RELOAD_OK);
    ReloadDoc copy = Reload_ParseText(text.bytes, text.size, nullptr, nullptr);
    struct buffer bytes = saved(doc);
    require_same(&bytes, saved(copy));
    buffer_free(&bytes);
    buffer_free(&text);
    Reload_FreeDocument(copy);
}

static void require_place(const ReloadError *error, size_t size)
{
    REQUIRE(error->line && error->column && error->offset >= 0 && (size_t)error->offset <= size);
}

static void read_as_document(const char *text, size_t size, const ReloadParseOptions *options)
{
    ReloadError error;
    ReloadDoc doc = Reload_ParseText(text, size, options, &error);
    if (Reload_IsDocument(doc))
        require_round_trip(doc, size & 2);
    else
        require_place(&error, size);
    Reload_FreeDocument(doc);
}

static void read_as_branches(const char *text, size_t size, const ReloadParseOptions *options)
{
    ReloadDoc doc = Reload_ParseText("heroes { hero 0 { name Al }; hero 1 { name Bo }; note }",
                                     RELOAD_TERMINATED, nullptr, nullptr);
    struct buffer before = saved(doc);
    ReloadError error;
    if (Reload_ApplyText(doc, text, size, options, &error) == RELOAD_OK) {
        REQUIRE(Reload_IsBranchText(text, size));
        require_round_trip(doc, false);
    } else {
        require_place(&error, size);
        require_same(&before, saved(doc));
    }
    buffer_free(&before);
    Reload_FreeDocument(doc);
}

static void read_as_value(const char *text, size_t size, const ReloadParseOptions *options)
{
    char *storage = malloc(size + 1);
    ReloadValue value, again;
    struct buffer spelled = {.memory = &heap};
    if (Reload_ParseValue(text, size, options, &value, storage, nullptr) == RELOAD_OK) {
        REQUIRE(Reload_PrintValue(value, &(ReloadWriter){append, &spelled}, nullptr) == RELOAD_OK);
        REQUIRE(Reload_ParseValue(spelled.bytes, spelled.size, nullptr, &again, spelled.bytes,
                                  nullptr) == RELOAD_OK);
        REQUIRE(again.type == value.type && again.size == value.size);
        REQUIRE(value.type == RELOAD_STRING ? memcmp(again.string, value.string, value.size) == 0
                                            : again.integer == value.integer);
    }
    buffer_free(&spelled);
    free(storage);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const ReloadParseOptions options = {.utf8 = size & 1, .as_root = true};
    read_as_document((const char *)bytes, size, &options);
    read_as_branches((const char *)bytes, size, &options);
    read_as_value((const char *)bytes, size, &options);
    return 0;
}
