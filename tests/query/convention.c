#include "helpers.h"

#include <math.h>
#include <time.h>

TestSuite(convention, .fini = free_documents);

Test(convention, bits_count_from_the_lowest_of_the_first_byte)
{
    ReloadNode bits = tree("bits='%01%00%80'");
    for (size_t bit = 0; bit < 40; bit++)
        cr_assert_eq(Reload_GetBitset(bits, bit), bit == 0 || bit == 23);
    cr_assert_not(Reload_GetBitset(bits, SIZE_MAX));
    cr_assert_not(Reload_GetBitset(tree("number=1"), 0));
    cr_assert_not(Reload_GetBitset((ReloadNode){}, 0));
}

Test(convention, setting_a_bit_grows_the_string_and_keeps_the_rest)
{
    ReloadNode bits = tree("bits");
    assert_ok(Reload_SetBitset(bits, 23, true));
    assert_ok(Reload_SetBitset(bits, 0, true));
    assert_ok(Reload_SetBitset(bits, 1, true));
    assert_ok(Reload_SetBitset(bits, 0, false));
    assert_tree(bits, "bits='%02%00%80'");
    assert_status(Reload_SetBitset(tree("number=1"), 0, true), RELOAD_ERROR_TYPE);
}

Test(convention, the_first_pair_with_a_key_counts)
{
    ReloadNode root = tree("r{k{int=9} k=1{int=5 s=6} k=1{int=7} k=2 k=2{int=8}}");
    cr_assert_eq(Reload_ReadKeyValueNode(root, "k", 1, -1, nullptr), 5);
    cr_assert_eq(Reload_ReadKeyValueNode(root, "k", 1, -1, "s"), 6);
    cr_assert_eq(Reload_ReadKeyValueNode(root, "k", 2, -1, nullptr), -1);
    cr_assert_eq(Reload_ReadKeyValueNode(root, "k", 0, -1, nullptr), -1);
    assert_tree(Reload_GetKeyValueNode(root, "k", 1, nullptr), "int=5");
    assert_status(Reload_NodeStatus(Reload_GetKeyValueNode(root, "k", 3, nullptr)),
                  RELOAD_NOT_FOUND);
}

Test(convention, setting_a_pair_frees_the_other_children_of_its_key)
{
    ReloadNode root = tree("r{k=1{a int=5{x} b c} k=1{int=7}}");
    assert_tree(Reload_SetKeyValueNode(root, "k", 1, 6, nullptr), "int=6");
    assert_tree(Reload_SetKeyValueNode(root, "k", 2, 8, "v"), "v=8");
    assert_tree(root, "r{k=1{int=6} k=1{int=7} k=2{v=8}}");
}

Test(convention, a_date_is_a_float_with_its_text)
{
    ReloadNode root = tree("r");
    ReloadNode date = Reload_SetChildNodeDate(root, "created", 44496.8533912037);
    cr_assert_eq(Reload_GetFloat(date), 44496.8533912037);
    assert_text(Reload_GetChildNodeStr(date, "str", ""), "2021 Oct 27 20:28:53");

    cr_assert(Reload_SameNode(Reload_SetChildNodeDate(root, "created", 1.9999999), date));
    assert_text(Reload_GetChildNodeStr(date, "str", ""), "1900 Jan 01 00:00:00");
    cr_assert_eq(count_matches(root, "**"), 3);
}

Test(convention, dates_agree_with_the_calendar)
{
    enum { UNIX_EPOCH = 25569 };
    ReloadNode root = tree("r");
    for (int day = 0; day < 2958466; day += day < 80000 ? 1 : 997) {
        time_t time = (time_t)(day - UNIX_EPOCH) * 86400;
        char expected[40];
        REQUIRE(strftime(expected, sizeof expected, "%Y %b %d %H:%M:%S", gmtime(&time)));
        assert_text(Reload_GetChildNodeStr(Reload_SetChildNodeDate(root, "d", day), "str", ""),
                    expected);
    }
}

Test(convention, a_date_out_of_range_changes_nothing)
{
    ReloadNode root = tree("r");
    const double dates[] = {-1, 2958466, INFINITY, NAN};
    for (size_t i = 0; i < sizeof dates / sizeof *dates; i++)
        assert_status(Reload_NodeStatus(Reload_SetChildNodeDate(root, "d", dates[i])),
                      RELOAD_ERROR_RANGE);
    assert_tree(root, "r");
}
