#include "support/suite.h"

SCRATCH_SUITE(navigation);

#define NPCS "map{npc=10{x=1} door=1 npc=1{x=2} npc{x=3} npc='0' npc=0.0 npc=0{x=4} _=5 npc=1{x=6}}"

static void assert_missing(ReloadNode node)
{
    assert_status(Reload_NodeStatus(node), RELOAD_NOT_FOUND);
}

static const char *path_of(ReloadNode node)
{
    static char path[256];
    size_t size = Reload_GetNodePath(node, path, sizeof path);
    cr_assert_eq(size, strlen(path));
    return path;
}

Test(navigation, ends_in_a_missing_node_which_is_no_failure)
{
    ReloadNode root = open_sketch("r{a b}");
    assert_missing(Reload_NodeParent(root));
    assert_missing(Reload_NextSibling(root));
    assert_missing(Reload_PrevSibling(root));
    assert_missing(Reload_PrevSibling(Reload_GetFirstChild(root)));
    assert_missing(Reload_NextSibling(Reload_GetLastChild(root)));
    assert_missing(Reload_GetFirstChild(descend(root, "a")));
    assert_missing(Reload_GetLastChild(descend(root, "a")));
    assert_missing(Reload_GetFirstChildEx(descend(root, "a"), RELOAD_LOAD_BRANCH));
    assert_missing(Reload_ChildByIndex(root, 2));
    assert_missing(Reload_ChildByIndex(root, SIZE_MAX));
    assert_missing(Reload_ChildByIndex(root, SIZE_MAX / 2 + 1));
    assert_ok(Reload_DocumentStatus(Reload_GetDocument(root), nullptr));
}

Test(navigation, a_key_matches_only_that_whole_integer_and_the_first_wins)
{
    ReloadNode map = open_sketch(NPCS);
    assert_tree(Reload_GetChildByContent(map, 10, "npc"), "npc=10{x=1}");
    assert_tree(Reload_GetChildByContent(map, 1, "npc"), "npc=1{x=2}");
    assert_tree(Reload_GetChildByContent(map, 0, "npc"), "npc=0{x=4}");
    assert_tree(Reload_GetChildByContent(map, 1, nullptr), "door=1");
    assert_missing(Reload_GetChildByContent(map, 10, "door"));
    assert_missing(Reload_GetChildByContent(map, 1, "absent"));
}

Test(navigation, names_are_compared_exactly_and_null_matches_any)
{
    ReloadNode map = open_sketch(NPCS);
    assert_tree(Reload_GetChildByName(map, nullptr), "npc=10{x=1}");
    assert_tree(Reload_GetChildByName(map, ""), "_=5");
    assert_missing(Reload_GetChildByName(map, "NPC"));
    assert_missing(Reload_GetChildByName(map, "np"));
    assert_missing(Reload_GetChildByName(map, "x"));
    assert_tree(Reload_NamedChildByIndex(map, "npc", 2), "npc{x=3}");
    assert_tree(Reload_NamedChildByIndex(map, nullptr, 1), "door=1");
    assert_missing(Reload_NamedChildByIndex(map, "door", 1));
    assert_missing(Reload_NamedChildByIndex(map, "absent", 0));
    cr_assert(Reload_CountChildren(map, "npc") == 7 && Reload_CountChildren(map, nullptr) == 9);
    cr_assert_eq(Reload_CountChildren(map, "absent"), 0);
}

Test(navigation, siblings_are_found_by_name_in_both_directions)
{
    ReloadNode map = open_sketch(NPCS);
    ReloadNode first = Reload_GetFirstChild(map);
    ReloadNode second = Reload_NextSiblingByName(first, "npc");
    assert_tree(second, "npc=1{x=2}");
    cr_assert(Reload_SameNode(Reload_PrevSiblingByName(second, "npc"), first));
    assert_tree(Reload_NextSiblingByName(first, nullptr), "door=1");
    assert_tree(Reload_PrevSiblingByName(second, nullptr), "door=1");
    assert_missing(Reload_NextSiblingByName(second, "door"));
    assert_missing(Reload_PrevSiblingByName(second, ""));
    assert_missing(Reload_NextSiblingByName(first, "absent"));
}

Test(navigation, descendants_are_searched_depth_first_from_the_node_itself)
{
    ReloadNode root = open_sketch("r{a{b{t=1}} t=2 c{u}}");
    ReloadNode a = descend(root, "a");
    assert_tree(Reload_FindDescendentByName(root, "t"), "t=1");
    assert_tree(Reload_FindDescendentByName(root, "u"), "u");
    cr_assert(Reload_SameNode(Reload_FindDescendentByName(a, "a"), a));
    assert_missing(Reload_FindDescendentByName(a, "u"));
    assert_missing(Reload_FindDescendentByName(root, "absent"));
    cr_assert(Reload_NodeHasAncestor(descend(a, "b/t"), root) && Reload_NodeHasAncestor(a, a));
    cr_assert(!Reload_NodeHasAncestor(root, a) && !Reload_NodeHasAncestor(descend(root, "t"), a));
}

Test(navigation, a_path_selects_one_node_by_name_key_or_position)
{
    ReloadNode root = open_sketch("r{hero=3{stats} hero=4 hero=4 hero two%20words{_} Zo%EB%1B}");
    assert_text(path_of(root), "/");
    assert_text(path_of(descend(root, "hero/stats")), "/hero[3]/stats");
    assert_text(path_of(Reload_ChildByIndex(root, 2)), "/hero[#2]");
    assert_text(path_of(Reload_ChildByIndex(root, 1)), "/hero[#1]");
    assert_text(path_of(Reload_ChildByIndex(root, 3)), "/hero[#3]");
    assert_text(path_of(descend(root, "two words/")), "/\"two words\"/\"\"");
    assert_text(path_of(Reload_GetLastChild(root)), "/\"Zo\xC3\xAB\\u{1b}\"");
}

Test(navigation, a_path_is_cut_to_its_buffer_as_by_snprintf)
{
    ReloadNode node = descend(open_sketch("r{abc{def}}"), "abc/def");
    cr_assert_eq(Reload_GetNodePath(node, nullptr, 0), 8);
    for (size_t capacity = 1; capacity < 12; capacity++) {
        char path[] = "############";
        char expected[] = "############";
        (void)snprintf(expected, capacity, "%s", path_of(node));
        cr_assert_eq(Reload_GetNodePath(node, path, capacity), 8);
        cr_assert_arr_eq(path, expected, sizeof path);
    }
}

Test(navigation, the_name_table_keeps_its_order_and_unused_names)
{
    struct builder builder = {};
    builder_name(&builder, "unused");
    builder_add(&builder, "root", Reload_Null(), 0);
    SCOPED struct bytes stored = builder_finish(&builder);
    ReloadDoc doc = Reload_LoadDocumentFromMemory(stored.data, stored.size, nullptr, nullptr);
    cr_assert_eq(Reload_NumNames(doc), 2);
    assert_text(Reload_GetName(doc, 0), "unused");
    assert_text(Reload_GetName(doc, 1), "root");
    cr_assert(!Reload_GetName(doc, 2) && !Reload_GetName(doc, SIZE_MAX));
}
