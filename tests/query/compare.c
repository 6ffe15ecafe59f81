#include "helpers.h"

#include <math.h>

TestSuite(compare, .fini = free_documents);

Test(compare, each_mode_overlooks_only_what_it_names)
{
    enum { NEVER, ALWAYS = 0xF, IF_LOOSE = 0xA, IN_ANY_ORDER = 0xC, IF_BOTH = 0x8 };
    static const struct {
        const char *a, *b;
        unsigned equal; /* a bit for each of strict, loose, any order, both */
    } pairs[] = {
        {"r=1{a{b='x'} c=0.5}", "r=1{a{b='x'} c=0.5}", ALWAYS},
        {"r", "s", NEVER},
        {"r{a{b=1} c}", "r{a{b=1} d}", NEVER},
        {"r{a{b} c}", "r{a{b c}}", NEVER},
        {"r{a}", "r{a a}", NEVER},
        {"r{a a b}", "r{a b b}", NEVER},
        {"r{a=1 b=2}", "r{a=2 b=1}", NEVER},
        {"r='a%00b'", "r='a%00c'", NEVER},
        {"r='a%00'", "r='a'", NEVER},
        {"r", "r=0", NEVER},
        {"r=0.0", "r=-0.0", NEVER},
        {"r=8", "r='08'", NEVER},
        {"r{a=8}", "r{a='8'}", IF_LOOSE},
        {"r=0.5", "r='0.5'", IF_LOOSE},
        {"r", "r=''", IF_LOOSE},
        {"r{a{x y} b}", "r{b a{y x}}", IN_ANY_ORDER},
        {"r{a=1 a=1 a=2 a=2 a=3}", "r{a=2 a=3 a=1 a=2 a=1}", IN_ANY_ORDER},
        {"r{a=8{x} a='8'{y}}", "r{a=8{y} a='8'{x}}", IF_BOTH},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        for (unsigned mode = 0; mode < 4; mode++) {
            ReloadCompareOptions options = {.loose = mode & 1, .ignore_order = mode & 2};
            bool expected = pairs[i].equal >> mode & 1;
            cr_assert_eq(are_equal(tree(pairs[i].a), tree(pairs[i].b), &options), expected,
                         "%s and %s in mode %u", pairs[i].a, pairs[i].b, mode);
            cr_assert_eq(are_equal(tree(pairs[i].b), tree(pairs[i].a), &options), expected);
        }
    }
}

Test(compare, a_nan_equals_its_copy)
{
    ReloadNode root = tree("r");
    assert_ok(Reload_SetFloat(root, NAN));
    cr_assert(are_equal(root, copy_of(root), nullptr));
}

Test(compare, the_siblings_of_the_two_nodes_do_not_count)
{
    ReloadNode first = Reload_GetFirstChild(tree("r{a{x} a{x} b}"));
    cr_assert(are_equal(first, Reload_NextSibling(first), nullptr));
}

Test(compare, a_missing_node_gives_no_answer)
{
    ReloadNode root = tree("r");
    ReloadNode missing = Reload_GetFirstChild(root);
    bool equal = true;
    assert_status(Reload_CompareNodes(root, missing, nullptr, &equal, nullptr), RELOAD_NOT_FOUND);
    assert_status(Reload_CompareNodes(missing, root, nullptr, &equal, nullptr), RELOAD_NOT_FOUND);
    cr_assert(equal);
}
