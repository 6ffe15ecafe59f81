/* Any bytes as an archive or as gzip: what is listed must add up to the input, and must load. */
#include "target.h"

#include "support/support.h"

enum { MAX_INFLATED = 1 << 18, LUMPS_LOADED = 4 };

static struct tally tally_and_free(ReloadDoc doc)
{
    struct tally tally = tally_by_walking(Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
    return tally;
}

static void require_same(struct tally a, struct tally b)
{
    REQUIRE(tallies_match(a, b) || (a.status != RELOAD_OK && b.status != RELOAD_OK));
}

/* Writes the archive out again from what it lists. */
static struct bytes repack(ReloadArchive archive, const ReloadOptions *options)
{
    struct bytes packed = {};
    ReloadWriter writer = bytes_writer(&packed);
    for (size_t i = 0; i < Reload_NumLumps(archive); i++) {
        ReloadLump lump;
        size_t last = 0;
        bool is_document = false;
        REQUIRE(Reload_GetLump(archive, i, &lump) == RELOAD_OK);
        REQUIRE(Reload_FindLump(archive, lump.name, &last) == RELOAD_OK && last >= i);
        REQUIRE(Reload_WriteLumpHeader(&writer, lump.name, lump.size, nullptr) == RELOAD_OK);
        REQUIRE(Reload_CopyLump(archive, i, &writer, nullptr) == RELOAD_OK);
        REQUIRE(Reload_IsDocumentLump(archive, i, &is_document, nullptr) == RELOAD_OK);
        if (i < LUMPS_LOADED) {
            const char *data = packed.data + packed.size - lump.size;
            struct tally loaded = tally_and_free(Reload_LoadLump(archive, i, options, nullptr));
            if (data[0] != 0x1F) {
                require_same(loaded, tally_by_decoding(data, (size_t)lump.size));
                REQUIRE(is_document || loaded.status != RELOAD_OK);
            }
        }
    }
    return packed;
}

static void check_as_archive(const uint8_t *bytes, size_t size, ReloadOptions options,
                             ReloadFileKind kind)
{
    struct test_input input = {.data = bytes, .size = size};
    ReloadReader reader = test_reader(&input);
    ReloadArchive strict = Reload_OpenArchiveFromMemory(bytes, size, &options, nullptr);
    options.salvage = true;
    ReloadArchive salvaged = Reload_OpenArchiveFromReader(&reader, &options, nullptr);
    REQUIRE(Reload_ArchiveStatus(salvaged, nullptr) == Reload_ArchiveStatus(strict, nullptr));
    REQUIRE(!Reload_IsArchive(strict) || kind == RELOAD_FILE_ARCHIVE);

    SCOPED struct bytes packed = repack(salvaged, &options);
    if (packed.size > 0 && bytes[0] != 0x1F) {
        REQUIRE(packed.size <= size && memcmp(packed.data, bytes, packed.size) == 0);
        REQUIRE((packed.size == size) == Reload_IsArchive(strict));
    }
    Reload_CloseArchive(strict);
    Reload_CloseArchive(salvaged);
    REQUIRE(input.closes == 1);
}

static void check_input(const uint8_t *bytes, size_t size, size_t window_size)
{
    struct test_heap heap = {};
    ReloadOptions options = {.max_inflated = MAX_INFLATED,
                             .whole_read_limit = RELOAD_NO_WHOLE_READS,
                             .window_size = window_size,
                             .allocator = test_allocator(&heap)};
    struct test_input input = {.data = bytes, .size = size};
    ReloadReader reader = test_reader(&input);
    ReloadFileKind kind = 0;
    Reload_IdentifyReader(&reader, &options, &kind, nullptr);
    check_as_archive(bytes, size, options, kind);

    struct tally document =
        tally_and_free(Reload_LoadDocumentFromReader(&reader, &options, nullptr));
    require_same(document,
                 tally_and_free(Reload_LoadDocumentFromMemory(bytes, size, &options, nullptr)));
    REQUIRE(document.status != RELOAD_OK || kind == RELOAD_FILE_DOCUMENT);
    REQUIRE(heap.blocks == 0 && heap.peak_size < 32 * (MAX_INFLATED + size));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    size_t window_size = 1 + Reload_Crc32(0, bytes, size) % 256;
    check_input(bytes, size, window_size);

    /* A mutation rarely keeps a CRC right, so also put a sound wrapper round the bytes. */
    SCOPED struct bytes gzip = build_gzip(bytes, size);
    check_input((const uint8_t *)gzip.data, gzip.size, window_size);
    return 0;
}
