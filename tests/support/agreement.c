#include "support/support.h"

#include <unistd.h>

static void require_verdict(struct tally found, struct tally expected)
{
    REQUIRE(expected.status == RELOAD_OK ? tallies_match(found, expected)
                                         : found.status > RELOAD_NOT_FOUND);
}

static struct tally tally_by_saving(ReloadDoc doc)
{
    SCOPED struct bytes saved = {};
    ReloadWriter writer = bytes_writer(&saved);
    ReloadStatus status =
        Reload_SaveDocumentToWriter(doc, &writer, &(ReloadSaveOptions){.force = true}, nullptr);
    if (status != RELOAD_OK) {
        REQUIRE(saved.size == 0);
        return (struct tally){.status = status};
    }
    struct tally tally = tally_by_decoding(saved.data, saved.size);
    REQUIRE(tally.status == RELOAD_OK);
    return tally;
}

static void require_of_document(ReloadDoc doc, enum mode_extent extent, struct tally expected)
{
    ReloadNode root = Reload_DocumentRoot(doc);
    if (extent == MODE_LAZY) {
        require_verdict(tally_by_visiting(root), expected);
        require_verdict(tally_by_saving(doc), expected);
    } else if (extent == MODE_BRANCH) {
        Reload_LoadBranch(Reload_GetLastChild(root));
        Reload_GetFirstChildEx(root, RELOAD_LOAD_BRANCH);
    } else if (extent == MODE_LOAD_ALL) {
        Reload_LoadAllAndClose(doc);
    }
    REQUIRE((Reload_DocumentStatus(doc, nullptr) == RELOAD_OK) == (expected.status == RELOAD_OK));
    require_verdict(tally_by_walking(root), expected);
}

static void require_frugal(const struct test_heap *heap, size_t size)
{
    REQUIRE(heap->blocks == 0 && heap->peak_size < (1 << 20) + 128 * size);
}

bool require_agreement(const void *bytes, size_t size, size_t window_size)
{
    struct tally expected = tally_by_decoding(bytes, size);
    for (int windowed = 0; windowed < 2; windowed++) {
        for (enum mode_extent extent = MODE_LAZY; extent <= MODE_NO_DELAY; extent++) {
            struct test_heap heap = {};
            struct test_input input = {.data = bytes, .size = size};
            ReloadReader reader = test_reader(&input);
            ReloadOptions options = {.no_delay = extent == MODE_NO_DELAY,
                                     .whole_read_limit = RELOAD_NO_WHOLE_READS,
                                     .window_size = window_size,
                                     .allocator = test_allocator(&heap)};
            ReloadDoc doc = windowed
                                ? Reload_LoadDocumentFromReader(&reader, &options, nullptr)
                                : Reload_LoadDocumentFromMemory(bytes, size, &options, nullptr);
            require_of_document(doc, extent, expected);
            Reload_FreeDocument(doc);
            REQUIRE(input.closes == (size_t)windowed);
            require_frugal(&heap, size);
        }
    }
    return expected.status == RELOAD_OK;
}

bool require_agreement_in_every_mode(const void *bytes, size_t size)
{
    static const char path[] = "agreement.reld";
    struct tally expected = tally_by_decoding(bytes, size);
    test_write_at(path, 0, bytes, size); /* much cheaper than a new file each time */
    REQUIRE(truncate(path, (off_t)size) == 0);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        /* require_agreement has these, with a stricter reader. */
        if (mode->source == FROM_MEMORY || (mode->source == FROM_CALLBACKS && mode->tiny_window))
            continue;
        struct test_heap heap = {};
        ReloadOptions options = {.allocator = test_allocator(&heap)};
        ReloadDoc doc = load_in_mode(mode, path, &options, nullptr);
        require_of_document(doc, mode->extent, expected);
        Reload_FreeDocument(doc);
        require_frugal(&heap, size);
    }
    return require_agreement(bytes, size, TINY_WINDOW);
}
