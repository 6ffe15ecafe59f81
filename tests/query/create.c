#include "helpers.h"

TestSuite(create, .fini = free_documents);

static const char *after_creating(const char *sketch, const char *path)
{
    ReloadNode root = tree(sketch);
    ReloadNode made = Reload_CreateByPath(root, path, nullptr);
    cr_assert(Reload_SameNode(made, Reload_NodeByPath(root, path)), "%s", path);
    return sketch_of(root);
}

Test(create, a_new_key_goes_beside_the_old_ones)
{
    assert_text(after_creating("r{hero=0{hp=1}}", "/hero[2]/hp"), "r{hero=0{hp=1} hero=2{hp}}");
    assert_text(after_creating("r{hero}", "/hero[0]"), "r{hero hero=0}");
}

Test(create, only_what_is_missing_is_made)
{
    assert_text(after_creating("r{a{b=1}}", "a/b"), "r{a{b=1}}");
    assert_text(after_creating("r{a a{b}}", "a/b/c/d"), "r{a a{b{c{d}}}}");
    assert_text(after_creating("r{a{b{k=1}}}", "**/*[k=1]/c"), "r{a{b{k=1 c}}}");
    assert_text(after_creating("r", "/"), "r");
}

Test(create, conditions_become_children)
{
    assert_text(after_creating("r{f{id=1}}", "f[id=2][t=é]/x"), "r{f{id=1} f{id=2 t='%E9' x}}");
    assert_text(after_creating("r", "f[id=2]/id/x"), "r{f{id=2{x}}}");
}

Test(create, the_next_position_is_appended)
{
    assert_text(after_creating("r{m m n}", "m[#2]/x[#0]"), "r{m m n m{x}}");
}

Test(create, a_step_that_does_not_say_what_to_make_changes_nothing)
{
    const char *paths[] = {"x/*", "**/x", "x/**/y", "m[#2]", "x/y[#1]"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        ReloadNode root = tree("r{m}");
        ReloadError error;
        assert_status(Reload_NodeStatus(Reload_CreateByPath(root, paths[i], &error)),
                      RELOAD_ERROR_ARGUMENT);
        assert_contains(error.message, "column");
        assert_tree(root, "r{m}");
        cr_assert_not(Reload_HasUnsavedEdits(Reload_GetDocument(root)));
    }
}

Test(create, a_path_past_the_depth_limit_changes_nothing)
{
    ReloadNode root = tree_with(sketch_build("r{a{b}}"), (ReloadOptions){.max_depth = 4});
    ReloadError error;
    assert_status(Reload_NodeStatus(Reload_CreateByPath(root, "a/b/c/d/e", &error)),
                  RELOAD_ERROR_LIMIT);
    assert_contains(error.message, "depth");
    assert_tree(root, "r{a{b}}");
    cr_assert_eq(Reload_NumNames(Reload_GetDocument(root)), 3);
    cr_assert_not(Reload_HasUnsavedEdits(Reload_GetDocument(root)));
}
