#include "fixture.h"

#define HEROES "a{hero=0{name='Al'} hero=1{name='Bo'} note}"

static void assert_applies(const char *text, const char *expected)
{
    ReloadDoc doc = sketch_load(HEROES);
    cr_assert(Reload_IsBranchText(text, RELOAD_TERMINATED));
    assert_ok(Reload_ApplyText(doc, text, RELOAD_TERMINATED, nullptr, nullptr));
    assert_tree(Reload_DocumentRoot(doc), expected);
    cr_assert(Reload_HasUnsavedEdits(doc));
    Reload_FreeDocument(doc);
}

static void assert_changes_nothing(const char *text, ReloadStatus status, const char *message)
{
    ReloadDoc doc = sketch_load(HEROES);
    ReloadError error;
    assert_status(Reload_ApplyText(doc, text, RELOAD_TERMINATED, nullptr, &error), status);
    assert_contains(error.message, message);
    assert_tree(Reload_DocumentRoot(doc), HEROES);
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    Reload_FreeDocument(doc);
}

Test(apply, replaces_only_the_named_branch_in_its_place)
{
    assert_applies("// edited\n(reload)names x\n(reload)branch \"/hero[0]\"\nvillain 9 { x }",
                   "a{villain=9{x} hero=1{name='Bo'} note}");
    assert_applies("(reload)branch \"/\"\nb 1", "b=1");
}

Test(apply, finds_every_path_before_it_changes_a_key)
{
    assert_applies("(reload)branch \"/hero[0]\"\nhero 1\n(reload)branch \"/hero[1]\"\nhero 0",
                   "a{hero=1 hero=0 note}");
}

Test(apply, changes_nothing_unless_every_branch_has_one_place_of_its_own)
{
#define SOUND "(reload)branch \"/hero[0]\"\nhero 5\n"
    static const char *const cases[][2] = {
        {SOUND "(reload)branch \"/hero[2]\"\nhero", "has no node at /hero[2]"},
        {SOUND "(reload)branch \"/hero\"\nhero", "has several nodes at /hero"},
        {SOUND "(reload)branch \"/hero[0]/name\"\nx",
         "3:1: this branch overlaps the one on line 1"},
        {SOUND SOUND, "this branch overlaps"},
        {SOUND "hero 6", "3:1: this node has no (reload)branch line"},
        {SOUND "(reload)branch \"/note\"", "3:1: no node follows"},
        {SOUND "(reload)branch\nnote", "3:1: (reload)branch needs a path"},
        {SOUND "(reload)branch note note\nnote", "3:21: (reload)branch takes one path"},
        {"(reload)branch note\n" SOUND, "2:1: one node cannot have two"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_changes_nothing(cases[i][0], RELOAD_ERROR_STRUCTURE, cases[i][1]);
    assert_changes_nothing(SOUND "(reload)branch \"hero[\"\nx", RELOAD_ERROR_SYNTAX, "3:1: ");
    assert_changes_nothing(SOUND "(reload)branch note\nnote (omitted)x", RELOAD_ERROR_INCOMPLETE,
                           "4:6: (omitted)");
}

Test(apply, a_branch_too_deep_for_its_place_undoes_the_others)
{
    struct bytes bytes = sketch_build("a{b c}");
    ReloadOptions shallow = {.max_depth = 2};
    ReloadDoc doc = Reload_LoadDocumentFromMemory(bytes.data, bytes.size, &shallow, nullptr);
    assert_status(Reload_ApplyText(doc, "(reload)branch b; b 1; (reload)branch c; c { c { c } }",
                                   RELOAD_TERMINATED, nullptr, nullptr),
                  RELOAD_ERROR_LIMIT);
    assert_tree(Reload_DocumentRoot(doc), "a{b c}");
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    Reload_FreeDocument(doc);
    bytes_free(&bytes);
}

Test(apply, the_dump_of_a_branch_with_an_odd_path_finds_its_way_back)
{
    ReloadDoc doc = sketch_load("a{%E9\"{%C3%A9 %C3%A9=1.5}}");
    ReloadNode root = Reload_DocumentRoot(doc);
    ReloadNode node = Reload_GetLastChild(Reload_GetFirstChild(root));
    const char *text = text_of(node, &(ReloadPrintOptions){.ascii = true, .exact = true});
    assert_ok(Reload_SetInteger(node, 3));
    assert_ok(Reload_ApplyText(doc, text, RELOAD_TERMINATED, nullptr, nullptr));
    assert_tree(root, "a{%E9\"{%C3%A9 %C3%A9=1.5}}");
    assert_status(Reload_NodeStatus(node), RELOAD_ERROR_STALE_HANDLE);
    Reload_FreeDocument(doc);
}

Test(apply, a_branch_becomes_a_document_only_when_asked)
{
    const ReloadParseOptions as_root = {.as_root = true};
    assert_refused(SOUND, RELOAD_ERROR_INCOMPLETE, "1:1: this is the dump of one branch");
    ReloadDoc doc = Reload_ParseText(SOUND, RELOAD_TERMINATED, &as_root, nullptr);
    assert_tree(Reload_DocumentRoot(doc), "hero=5");
    Reload_FreeDocument(doc);

    doc = Reload_ParseText(SOUND SOUND, RELOAD_TERMINATED, &as_root, nullptr);
    assert_status(Reload_DocumentStatus(doc, nullptr), RELOAD_ERROR_STRUCTURE);
    assert_status(Reload_ApplyText(doc, SOUND, RELOAD_TERMINATED, nullptr, nullptr),
                  RELOAD_ERROR_STRUCTURE);
}

Test(apply, a_whole_document_is_not_taken_for_a_branch)
{
    cr_assert_not(Reload_IsBranchText("", 0));
    cr_assert_not(Reload_IsBranchText("/-(reload)branch x\nbranch x", RELOAD_TERMINATED));
    cr_assert_not(Reload_IsBranchText("(reload)names a\na\n" SOUND, RELOAD_TERMINATED));
}
