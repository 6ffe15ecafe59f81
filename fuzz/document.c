/* Any bytes as a document: every way of loading agrees, and every accessor answers the same. */
#include "target.h"

#include "support/calls.h"
#include "support/support.h"

enum { NODES_PROBED = 6 };

static void require_same_answers(ReloadNode lazy, ReloadNode loaded, size_t first_call, bool sound)
{
    for (size_t i = 0; i < READING_CALLS; i++) {
        size_t call = (first_call + i) % READING_CALLS;
        SCOPED struct bytes one = {};
        SCOPED struct bytes other = {};
        ReloadStatus status = call_on_node(call, lazy, lazy, &one);
        REQUIRE(!sound || call_on_node(call, loaded, loaded, &other) == status);
        REQUIRE(!sound || bytes_equal(one, other.data, other.size));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size > 0 && bytes[0] == 0x1F)
        return 0; /* gzip is the archive target's */

    /* The choices come from a checksum, so that any document is a seed as it is. */
    struct random random = {Reload_Crc32(0, bytes, size)};
    size_t window_size = 1 + random_below(&random, (size_t)2 << random_below(&random, 12));
    bool sound = require_agreement(bytes, size, window_size);

    struct test_input input = {.data = bytes, .size = size};
    ReloadReader reader = test_reader(&input);
    ReloadOptions options = {.whole_read_limit = RELOAD_NO_WHOLE_READS, .window_size = window_size};
    ReloadDoc lazy_doc = Reload_LoadDocumentFromReader(&reader, &options, nullptr);
    ReloadDoc loaded_doc =
        Reload_LoadDocumentFromMemory(bytes, size, &(ReloadOptions){.no_delay = true}, nullptr);
    ReloadNode lazy = Reload_DocumentRoot(lazy_doc);
    ReloadNode loaded = Reload_DocumentRoot(loaded_doc);
    for (int i = 0; i < NODES_PROBED && Reload_IsNode(lazy); i++) {
        if (random_below(&random, 2) || !Reload_NumChildren(lazy))
            require_same_answers(lazy, loaded, random_below(&random, READING_CALLS), sound);
        size_t index = random_below(&random, Reload_NumChildren(lazy) + !Reload_NumChildren(lazy));
        lazy = Reload_ChildByIndex(lazy, index);
        loaded = Reload_ChildByIndex(loaded, index);
    }
    Reload_FreeDocument(lazy_doc);
    Reload_FreeDocument(loaded_doc);
    return 0;
}
