#include "support/suite.h"

SCRATCH_SUITE(corpus);

static void assert_listed(struct tally tally, const struct corpus_document *listed,
                          const char *mode)
{
    cr_assert(tally.status == RELOAD_OK && tally.nodes == listed->nodes &&
                  tally.checksum == listed->checksum,
              "%s, %s: status %d, %zu nodes", listed->name, mode, tally.status, tally.nodes);
}

static void assert_saves_as(ReloadDoc doc, struct bytes stored, const char *name, const char *mode)
{
    SCOPED struct bytes saved = saved_bytes(doc, nullptr);
    cr_assert(bytes_equal(stored, saved.data, saved.size), "%s, %s", name, mode);
}

Test(corpus, the_fixtures_read_each_document_as_listed)
{
    skip_without_data();
    struct corpus_document listed;
    for (size_t i = 0; corpus_document(i, &listed); i++) {
        SCOPED struct bytes stored = test_read_file_or_lump(listed.path);
        struct sha256 digest = sha256_of(stored.data, stored.size);
        assert_text(digest.hex, listed.sha256);
        assert_listed(tally_by_decoding(stored.data, stored.size), &listed, "decoded");
    }
}

Test(corpus, each_document_has_the_listed_nodes_and_checksum_in_every_mode)
{
    skip_without_data();
    struct corpus_document listed;
    for (size_t i = 0; corpus_document(i, &listed); i++) {
        SCOPED struct bytes stored = test_read_file_or_lump(listed.path);
        struct tally expected = tally_by_decoding(stored.data, stored.size);
        for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
            ReloadDoc doc = load_in_mode(mode, listed.path, nullptr, nullptr);
            struct tally visited = tally_by_visiting(Reload_DocumentRoot(doc));
            struct tally walked = tally_by_walking(Reload_DocumentRoot(doc));
            assert_listed(walked, &listed, mode->name);
            cr_assert(tallies_match(walked, expected) && tallies_match(visited, expected), "%s, %s",
                      listed.name, mode->name);
            cr_assert_eq(statistics_of(Reload_DocumentRoot(doc)).nodes, listed.nodes);
            assert_ok(Reload_FreeDocument(doc));
        }
    }
}

Test(corpus, each_document_saves_byte_for_byte_in_every_mode_however_much_is_loaded)
{
    skip_without_data();
    struct corpus_document listed;
    for (size_t i = 0; corpus_document(i, &listed); i++) {
        SCOPED struct bytes stored = test_read_file_or_lump(listed.path);
        for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
            ReloadDoc doc = load_in_mode(mode, listed.path, nullptr, nullptr);
            assert_saves_as(doc, stored, listed.name, mode->name);
            if (mode->extent == MODE_LAZY) {
                ReloadNode node = Reload_DocumentRoot(doc);
                while (Reload_IsNode(node))
                    node = Reload_ChildByIndex(node, Reload_NumChildren(node) / 2);
                assert_saves_as(doc, stored, listed.name, mode->name);
                assert_ok(tally_by_walking(Reload_DocumentRoot(doc)).status);
                assert_saves_as(doc, stored, listed.name, mode->name);
            }
            assert_ok(Reload_FreeDocument(doc));
        }
    }
}

Test(corpus, each_document_rebuilt_by_edits_saves_to_a_file_byte_for_byte)
{
    skip_without_data();
    struct corpus_document listed;
    for (size_t i = 0; corpus_document(i, &listed); i++) {
        ReloadDoc original = Reload_LoadDocument(listed.path, nullptr, nullptr);
        ReloadDoc copy = Reload_CreateDocument(nullptr, nullptr);
        for (size_t name = 0; name < Reload_NumNames(original); name++)
            assert_ok(Reload_AppendName(copy, Reload_GetName(original, name)));
        assert_ok(
            Reload_SetRootNode(copy, Reload_CloneNodeTree(Reload_DocumentRoot(original), copy)));
        assert_ok(Reload_FreeDocument(original));
        assert_ok(
            Reload_SaveDocument(copy, "copy", &(ReloadSaveOptions){.no_sync = true}, nullptr));
        SCOPED struct bytes stored = test_read_file_or_lump(listed.path);
        cr_assert(test_file_holds("copy", stored.data, stored.size), "%s", listed.name);
        assert_ok(Reload_FreeDocument(copy));
    }
}
