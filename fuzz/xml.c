/*
 * Whatever the XML reader accepts, and any document, must survive being written and read again.
 * A failed allocation must be an error that leaks nothing.
 */
#include "target.h"

#include "convert/xml.h"
#include "support/support.h"

static ReloadStatus read_xml(const void *text, size_t size, struct xml_read_options options,
                             ReloadDoc *document)
{
    struct bytes copy = {};
    bytes_append(&copy, text, size);
    struct saved_file file = {.name = "input", .bytes = copy.data, .size = size};
    ReloadError error = {};
    ReloadStatus status = xml_read(&file, &options, document, &error);
    REQUIRE(Reload_IsDocument(*document) == (status == RELOAD_OK));
    REQUIRE(status == RELOAD_OK || (error.status == status && *error.message));
    saved_file_free(&file);
    return status;
}

static void require_same_tree(ReloadDoc a, ReloadDoc b)
{
    bool equal = false;
    REQUIRE(Reload_CompareNodes(Reload_DocumentRoot(a), Reload_DocumentRoot(b), nullptr, &equal,
                                nullptr) == RELOAD_OK);
    REQUIRE(equal);
}

static void check_round_trip(ReloadDoc document)
{
    struct bytes xml = {};
    ReloadWriter writer = bytes_writer(&xml);
    ReloadError error;
    REQUIRE(xml_write(Reload_DocumentRoot(document), &writer, false, &error) == RELOAD_OK);
    ReloadDoc again;
    REQUIRE(read_xml(xml.data, xml.size, (struct xml_read_options){}, &again) == RELOAD_OK);
    require_same_tree(document, again);
    Reload_FreeDocument(again);
    bytes_free(&xml);
}

static void check_failed_allocations(const void *text, size_t size, bool utf8, ReloadDoc expected)
{
    enum { MAX_TRIES = 40 };
    for (size_t at = 1; at <= MAX_TRIES; at++) {
        struct test_heap heap = {.fault = {.at = at}};
        ReloadOptions options = {.allocator = test_allocator(&heap)};
        ReloadDoc document;
        ReloadStatus status =
            read_xml(text, size, (struct xml_read_options){utf8, &options}, &document);
        bool has_failed = heap.fault.failures > 0;
        heap.fault.at = 0;
        if (status == RELOAD_OK)
            require_same_tree(expected, document);
        else
            REQUIRE(status == RELOAD_ERROR_NO_MEMORY && has_failed);
        Reload_FreeDocument(document);
        REQUIRE(heap.blocks == 0);
        if (!has_failed)
            return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bool utf8 = size % 4 == 0;
    ReloadDoc document;
    if (read_xml(bytes, size, (struct xml_read_options){.utf8 = utf8}, &document) == RELOAD_OK)
        check_failed_allocations(bytes, size, utf8, document);
    else
        document =
            Reload_LoadDocumentFromMemory(bytes, size, &(ReloadOptions){.no_delay = true}, nullptr);
    if (Reload_IsDocument(document))
        check_round_trip(document);
    Reload_FreeDocument(document);
    return 0;
}
