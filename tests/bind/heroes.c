/* The manual's table of heroes, on the real games. */
#include "../../docs/examples/heroes.h"
#include "support/suite.h"

static struct roster roster, copy;

static void assert_round_trip(const char *path, const struct load_mode *mode)
{
    ReloadError error;
    ReloadDoc doc = load_in_mode(mode, path, nullptr, nullptr);
    ReloadNode root = Reload_DocumentRoot(doc);
    cr_assert_eq(Reload_FillStruct(root, &roster_table, &roster, &error), RELOAD_OK, "%s",
                 error.message);
    cr_assert_eq(roster.count, Reload_NumChildren(root));
    assert_text(roster.heroes[0].name,
                Reload_GetText(Reload_NodeByPath(root, "hero[0]/name"), nullptr));
    assert_ok(Reload_StoreStruct(root, &roster_table, &roster, nullptr));

    void *saved;
    size_t size;
    assert_ok(Reload_SaveDocumentToMemory(doc, &saved, &size, nullptr, nullptr));
    struct bytes original = test_read_file_or_lump(path);
    cr_assert(bytes_equal(original, saved, size), "%s has changed", path);
    bytes_free(&original);
    Reload_FreeBytes(saved);
    Reload_FreeDocument(doc);
}

Test(heroes, filling_and_storing_leaves_every_real_file_byte_for_byte)
{
    skip_without_data();
    struct corpus_document document;
    size_t files = 0;
    for (size_t i = 0; corpus_document(i, &document); i++) {
        if (strcmp(strrchr(document.name, '/'), "/heroes.reld") != 0)
            continue;
        for (size_t mode = 0; mode < LOAD_MODES; mode++)
            assert_round_trip(document.path, &load_modes[mode]);
        files++;
    }
    cr_assert_geq(files, 5);
}

Test(heroes, a_document_stored_from_nothing_fills_the_same_structs)
{
    skip_without_data();
    ReloadDoc doc =
        Reload_LoadDocument(data_path("corpus/games/vikings.rpgdir/heroes.reld"), nullptr, nullptr);
    ReloadNode empty = Reload_DocumentRoot(sketch_load("heroes"));
    assert_ok(Reload_FillStruct(Reload_DocumentRoot(doc), &roster_table, &roster, nullptr));
    assert_ok(Reload_StoreStruct(empty, &roster_table, &roster, nullptr));
    assert_ok(Reload_FillStruct(empty, &roster_table, &copy, nullptr));
    cr_assert_arr_eq((char *)&copy, (char *)&roster, sizeof roster);
    assert_text(copy.heroes[0].name, "Freki");
    cr_assert_eq(copy.heroes[0].last_stats[0], 3310);
    Reload_Shutdown();
}
