#include "support/suite.h"

SCRATCH_SUITE(edit);

/* Checks the tree as it saves, before looking at it loads anything, and then as it is. */
static void assert_result(ReloadNode root, const char *sketch)
{
    SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(root), nullptr);
    ReloadDoc again = Reload_LoadDocumentFromMemory(saved.data, saved.size, nullptr, nullptr);
    assert_tree(Reload_DocumentRoot(again), sketch);
    assert_tree(root, sketch);
}

Test(edit, a_new_document_is_built_from_its_root_down)
{
    ReloadDoc doc = Reload_CreateDocument(nullptr, nullptr);
    assert_status(Reload_NodeStatus(Reload_DocumentRoot(doc)), RELOAD_NOT_FOUND);
    assert_ok(Reload_LoadAllAndClose(doc));
    ReloadNode root = Reload_CreateNode(doc, "r");
    assert_ok(Reload_SetRootNode(doc, root));
    ReloadNode hero = Reload_AppendChildNode(root, "hero", Reload_Integer(0));
    Reload_SetChildNode(hero, "name", Reload_String("Pip"));
    Reload_SetChildNode(hero, "name", Reload_String(""));
    Reload_AppendChildNode(root, "hero", Reload_Float(2));
    Reload_GetOrCreateChild(hero, "");
    cr_assert(Reload_SameNode(Reload_GetOrCreateChild(root, "hero"), hero));
    assert_result(root, "r{hero=0{name='' _} hero=2.0}");
}

Test(edit, a_value_of_any_type_replaces_any_other_and_keeps_the_children)
{
    const ReloadValue values[] = {Reload_Null(), Reload_Integer(-1), Reload_Float(0.5),
                                  Reload_Bytes("a\0b", 3)};
    static const char *const results[] = {"r{c}", "r=-1{c}", "r=0.5{c}", "r='a%00b'{c}"};
    static const char *const starts[] = {"r{c}", "r=1{c}", "r=1.5{c}", "r='short'{c}",
                                         "r=#5000{c}"};
    for (size_t start = 0; start < 5; start++) {
        for (size_t i = 0; i < 4; i++) {
            ReloadNode root = open_sketch(starts[start]);
            assert_ok(Reload_SetContent(root, values[i]));
            assert_result(root, results[i]);
            cr_assert_eq(Reload_GetInteger(root), i == 1 ? -1 : 0);
        }
    }
}

Test(edit, a_value_may_be_set_from_a_pointer_into_itself)
{
    ReloadNode root = open_sketch("r{s='abcdefghijklmnopqrstuvwxyz' n=12345 t='Zo%EB'}");
    ReloadNode string = descend(root, "s");
    for (int i = 0; i < 22; i++)
        assert_ok(
            Reload_SetString(string, Reload_GetString(string, nullptr) + 1, RELOAD_TERMINATED));
    ReloadNode number = descend(root, "n");
    assert_ok(Reload_RenameNode(number, Reload_GetString(number, nullptr)));
    assert_ok(Reload_SetString(number, Reload_GetString(number, nullptr) + 1, 3));
    ReloadNode text = descend(root, "t");
    assert_ok(Reload_SetText(text, Reload_GetText(text, nullptr) + 1, RELOAD_TERMINATED, nullptr));
    Reload_SetChildNode(root, "s", Reload_String(Reload_GetString(string, nullptr) + 2));
    assert_result(root, "r{s='yz' 12345='234' t='o%EB'}");
}

Test(edit, text_is_stored_as_latin1_or_refused_by_naming_the_character)
{
    ReloadNode root = open_sketch("r");
    ReloadError error;
    assert_ok(Reload_SetText(root, "Zo\xC3\xAB and the rest", 4, nullptr));
    assert_status(Reload_SetText(root, "Zo\xC3\xAB\xE2\x80\x99s", RELOAD_TERMINATED, &error),
                  RELOAD_ERROR_ENCODING);
    assert_contains(error.message, "\xE2\x80\x99");
    assert_status(Reload_SetText(root, "Zo\xEB", 3, nullptr), RELOAD_ERROR_ENCODING);
    assert_result(root, "r='Zo%EB'");
    assert_ok(Reload_SetText(root, "", 0, nullptr));
    assert_result(root, "r=''");
}

Test(edit, a_resized_string_is_cut_or_padded_with_zeros_and_can_be_written_to)
{
    ReloadNode root = open_sketch("r{s='abcdef' null n=1}");
    char *bytes = nullptr;
    assert_ok(Reload_ResizeZString(descend(root, "s"), 2, nullptr));
    assert_text(Reload_GetChildNodeStr(root, "s", ""), "ab");
    assert_ok(Reload_ResizeZString(descend(root, "s"), 5, &bytes));
    bytes[4] = 'z';
    assert_ok(Reload_ResizeZString(descend(root, "null"), 0, nullptr));
    assert_status(Reload_ResizeZString(descend(root, "n"), 4, nullptr), RELOAD_ERROR_TYPE);
    assert_result(root, "r{s='ab%00%00z' null='' n=1}");
}

Test(edit, writing_to_a_string_of_unchanged_size_reaches_the_save_in_every_mode)
{
    sketch_write("doc.reld", "r{a{s='abc'}}");
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        ReloadNode root = Reload_DocumentRoot(load_in_mode(mode, "doc.reld", nullptr, nullptr));
        char *bytes = nullptr;
        assert_ok(Reload_ResizeZString(descend(root, "a/s"), 3, &bytes));
        bytes[1] = 'X';
        assert_result(root, "r{a{s='aXc'}}");
    }
}

Test(edit, placing_under_an_unloaded_node_keeps_its_children_in_order)
{
    ReloadNode root = open_sketch("r{a{a1 a2} b{b1 b2} c{c1 c2} d{d1{deep} d2} e{e1 e2}}");
    ReloadDoc doc = Reload_GetDocument(root);
    Reload_AppendChildNode(descend(root, "a"), "new", Reload_Null());
    assert_ok(Reload_AddChild(descend(root, "b"), descend(root, "c")));
    assert_ok(Reload_AddSiblingBefore(descend(root, "a/a1"),
                                      Reload_CloneNodeTree(descend(root, "d"), doc)));
    assert_ok(Reload_FreeChildNode(descend(root, "e"), "e1"));
    assert_ok(Reload_AddSiblingAfter(descend(root, "d/d1"), Reload_CreateNode(doc, "mid")));
    assert_result(root,
                  "r{a{d{d1{deep} d2} a1 a2 new} b{b1 b2 c{c1 c2}} d{d1{deep} mid d2} e{e2}}");
}

Test(edit, any_two_siblings_can_be_swapped)
{
    for (size_t first = 0; first < 4; first++) {
        for (size_t second = 0; second < 4; second++) {
            char expected[] = "r{a b c d}";
            ReloadNode root = open_sketch(expected);
            expected[2 + 2 * first] = (char)('a' + second);
            expected[2 + 2 * second] = (char)('a' + first);
            assert_ok(Reload_SwapSiblingNodes(Reload_ChildByIndex(root, first),
                                              Reload_ChildByIndex(root, second)));
            assert_result(root, expected);
            ReloadNode node = Reload_GetLastChild(root);
            for (size_t i = 4; i-- > 0; node = Reload_PrevSibling(node))
                cr_assert_eq(*Reload_NodeName(node), expected[2 + 2 * i]);
        }
    }
}

Test(edit, freeing_a_branch_does_not_read_it)
{
    ReloadNode root = open_sketch("r{a=#9000{x{y}} b{z} c}");
    ReloadNode a = descend(root, "a");
    uint64_t reads = statistics_of(root).reads;
    assert_ok(Reload_FreeNode(a));
    assert_ok(Reload_FreeChildren(descend(root, "b")));
    cr_assert(statistics_of(root).reads == reads && statistics_of(root).nodes == 3);
    assert_status(Reload_FreeChildNode(root, "a"), RELOAD_NOT_FOUND);
    assert_result(root, "r{b c}");
}

Test(edit, a_new_root_leaves_the_old_one_detached_and_alive)
{
    ReloadNode old = open_sketch("r{a{x} b{y}}");
    ReloadDoc doc = Reload_GetDocument(old);
    ReloadNode root = descend(old, "a");
    assert_ok(Reload_SetRootNode(doc, root));
    assert_ok(Reload_SetRootNode(doc, root));
    assert_result(root, "a{x}");
    assert_ok(Reload_AddChild(root, old));
    assert_result(root, "a{x r{b{y}}}");
    assert_ok(Reload_FreeNode(root));
    assert_status(Reload_NodeStatus(Reload_DocumentRoot(doc)), RELOAD_NOT_FOUND);
    cr_assert_neq(Reload_SaveDocument(doc, "out", nullptr, nullptr), RELOAD_OK);
    assert_text(test_list_folder("."), "doc.reld");
}

Test(edit, a_clone_outlives_its_original_and_shares_nothing_with_it)
{
    ReloadNode original = open_sketch(PARTY);
    ReloadNode root = Reload_DocumentRoot(sketch_load("map{gold}"));
    ReloadNode foreign = Reload_CloneNodeTree(original, Reload_GetDocument(root));
    ReloadNode local = Reload_CloneNodeTree(foreign, Reload_GetDocument(root));
    cr_assert_not(Reload_HasUnsavedEdits(Reload_GetDocument(original)));
    assert_ok(Reload_FreeDocument(Reload_GetDocument(original)));
    assert_tree(foreign, PARTY);
    assert_ok(Reload_FreeNode(foreign));
    assert_ok(Reload_AddChild(root, local));
    assert_result(root, "map{gold " PARTY "}");
}

Test(edit, a_provisional_node_is_saved_only_while_it_has_children)
{
    ReloadNode root = open_sketch("r{first=1 unloaded{x} last}");
    ReloadDoc doc = Reload_GetDocument(root);
    for (size_t i = 0; i < 3; i++)
        assert_ok(Reload_MarkProvisional(Reload_ChildByIndex(root, i)));
    assert_ok(Reload_SaveDocument(doc, "out", nullptr, nullptr));
    assert_text(sketch_of_file("out"), "r{unloaded{x}}");

    Reload_AppendChildNode(descend(root, "last"), "y", Reload_Null());
    assert_ok(Reload_FreeChildren(descend(root, "unloaded")));
    assert_ok(Reload_SaveDocument(doc, "out", nullptr, nullptr));
    assert_text(sketch_of_file("out"), "r{last{y}}");
    assert_tree(root, "r{first=1 unloaded last{y}}");
}

Test(edit, a_misplaced_node_is_refused_and_nothing_changes)
{
    ReloadNode root = open_sketch("r{a{b{c}} d}");
    ReloadDoc doc = Reload_GetDocument(root);
    ReloadNode a = descend(root, "a");
    ReloadNode c = descend(a, "b/c");
    ReloadNode loose = Reload_CreateNode(doc, "loose");
    ReloadNode foreign = descend(Reload_DocumentRoot(sketch_load("f{g}")), "g");
    assert_ok(Reload_MarkSaved(doc));
    assert_status(Reload_AddChild(a, a), RELOAD_ERROR_CYCLE);
    assert_status(Reload_AddChild(c, a), RELOAD_ERROR_CYCLE);
    assert_status(Reload_AddSiblingAfter(c, a), RELOAD_ERROR_CYCLE);
    assert_status(Reload_AddChild(a, foreign), RELOAD_ERROR_WRONG_DOCUMENT);
    assert_status(Reload_AddSiblingBefore(foreign, a), RELOAD_ERROR_WRONG_DOCUMENT);
    assert_status(Reload_SwapSiblingNodes(a, foreign), RELOAD_ERROR_WRONG_DOCUMENT);
    assert_status(Reload_SetRootNode(doc, foreign), RELOAD_ERROR_WRONG_DOCUMENT);
    assert_status(Reload_AddChild(loose, root), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_AddSiblingAfter(root, loose), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_AddSiblingBefore(loose, a), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_SwapSiblingNodes(a, c), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_SwapSiblingNodes(root, loose), RELOAD_ERROR_ARGUMENT);
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    assert_result(root, "r{a{b{c}} d}");
}

Test(edit, a_null_pointer_or_unknown_type_is_refused_and_nothing_changes)
{
    ReloadNode root = open_sketch("r=1{a}");
    ReloadDoc doc = Reload_GetDocument(root);
    assert_status(Reload_SetContent(root, (ReloadValue){.type = (ReloadType)9}),
                  RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_SetString(root, nullptr, 3), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_SetText(root, nullptr, 3, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_RenameNode(root, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_AppendName(doc, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_FreeChildNode(root, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_NodeStatus(Reload_SetChildNode(root, nullptr, Reload_Null())),
                  RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_NodeStatus(Reload_CreateNode(doc, nullptr)), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_NodeStatus(Reload_AppendChildNode(root, "b", Reload_Bytes(nullptr, 1))),
                  RELOAD_ERROR_ARGUMENT);
    cr_assert(!Reload_HasUnsavedEdits(doc) && Reload_NumNames(doc) == 2);
    assert_result(root, "r=1{a}");
}

Test(edit, edits_count_as_unsaved_until_they_reach_a_path)
{
    ReloadNode root = open_sketch("r{a}");
    ReloadDoc doc = Reload_GetDocument(root);
    Reload_GetOrCreateChild(root, "a");
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    assert_ok(Reload_SetInteger(root, 1));
    assert_result(root, "r=1{a}");
    cr_assert_neq(Reload_SaveDocument(doc, "absent/out", nullptr, nullptr), RELOAD_OK);
    cr_assert(Reload_HasUnsavedEdits(doc));
    assert_ok(Reload_SaveDocument(doc, "out", nullptr, nullptr));
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    assert_ok(Reload_SetInteger(root, 2));
    assert_ok(Reload_MarkSaved(doc));
    cr_assert_not(Reload_HasUnsavedEdits(doc));
}
