#include "tables.h"

static void fill_sample()
{
    fill_from("r{i8=-5 i16=-300 i32=-70000 u32=4000000000 single=0.5 at{x=2} point=1{x=4} "
              "lines{line='a'}}");
}

TestSuite(variable, .init = fill_sample, .fini = free_everything);

static ReloadValue get(const char *name)
{
    ReloadValue value;
    assert_ok(Reload_GetVariable(everything_table, &all, name, &value, nullptr, nullptr));
    return value;
}

static void set(const char *name, ReloadValue value)
{
    assert_ok(Reload_SetVariable(everything_table, &all, name, value, nullptr));
}

static void assert_not_set(const char *name, ReloadValue value, ReloadStatus status,
                           const char *message)
{
    ReloadError error;
    assert_status(Reload_SetVariable(everything_table, &all, name, value, &error), status);
    assert_contains(error.message, message);
}

Test(variable, names_reach_members_elements_and_counts)
{
    cr_assert(get("i8").integer == -5 && get("i16").integer == -300);
    cr_assert(get("i32").integer == -70000 && get("u32").integer == 4000000000);
    cr_assert(get("single").real == 0.5 && get("at.x").integer == 2);
    cr_assert(get("counted[1].x").integer == 4 && get("keyed[3]").integer == 9);
    cr_assert(get("counted.count").integer == 2 && get("keyed.count").integer == 4);
    cr_assert_eq(get("volume").integer, 3);
    assert_text(get("listed[0]").string, "a");
}

Test(variable, setting_changes_the_c_value_at_once)
{
    set("counted[1].y", Reload_Integer(-8));
    set("keyed[2]", Reload_String("12"));
    set("flag", Reload_Integer(-1));
    set("volume", Reload_Float(200));
    set("chars", Reload_Bytes("Zoë and more", 4));
    set("listed[0]", Reload_Integer(15));
    cr_assert(all.counted[1].y == -8 && all.keyed[2] == 12 && all.flag && all.hidden_volume == 200);
    assert_text(all.chars, "Zoë");
    assert_text(all.listed[0], "15");
}

Test(variable, a_string_may_be_set_to_a_part_of_itself)
{
    set("string", Reload_String(get("string").string + 1));
    set("chars", Reload_String(get("chars").string + 1));
    assert_text(all.string, "ext");
    assert_text(all.chars, "one");
}

Test(variable, a_value_that_does_not_fit_changes_nothing)
{
    assert_not_set("i8", Reload_Integer(128), RELOAD_ERROR_RANGE,
                   "i8: 128 is not an integer from -128 to 127");
    assert_not_set("i8", Reload_String("fast"), RELOAD_ERROR_TYPE, "a number is needed");
    assert_not_set("volume", Reload_Integer(-1), RELOAD_ERROR_RANGE, "from 0 to 255");
    assert_not_set("string", Reload_String("Zoë’s"), RELOAD_ERROR_ENCODING, "’");
    assert_not_set("string", Reload_String("Zo\xEB"), RELOAD_ERROR_ENCODING, "UTF-8");
    assert_not_set("fixed", Reload_Integer(1), RELOAD_ERROR_ARGUMENT, "read-only");
    assert_not_set("counted.count", Reload_Integer(1), RELOAD_ERROR_ARGUMENT, "read-only");
    cr_assert(all.i8 == -5 && all.hidden_volume == 3 && all.fixed == 0);
    assert_text(all.string, "text");
}

Test(variable, a_name_that_is_no_single_value_is_refused)
{
    static const char *const unknown[] = {"",        "i",         "i80",     "i8.x",     "i8[0]",
                                          "at.",     "at.z",      "at[0]",   "keyed.x",  "keyed[",
                                          "keyed[]", "keyed[-1]", "keyed[1", "keyed[1]x"};
    for (size_t i = 0; i < sizeof unknown / sizeof unknown[0]; i++)
        assert_not_set(unknown[i], Reload_Integer(1), RELOAD_NOT_FOUND, unknown[i]);
    assert_not_set("counted[2].x", Reload_Integer(1), RELOAD_ERROR_RANGE, "below the count, 2");
    assert_not_set("keyed[18446744073709551617]", Reload_Integer(1), RELOAD_ERROR_RANGE, "count");
    assert_not_set("at", Reload_Integer(1), RELOAD_ERROR_TYPE, "a whole struct");
    assert_not_set("keyed", Reload_Integer(1), RELOAD_ERROR_TYPE, "a whole array");
    assert_not_set(nullptr, Reload_Integer(1), RELOAD_ERROR_ARGUMENT, "a name");
}

Test(variable, the_start_of_a_compound_name_is_a_whole_for_scripts_to_step_into)
{
    struct player {
        struct point position;
        int stats[2];
    } player = {{4, 5}, {6, 7}};
    RELOAD_TABLE(table, struct player,
                 RELOAD_BIND(RELOAD_MEMBER(struct player, position.x), "x", 0),
                 RELOAD_BIND(RELOAD_MEMBER(struct player, stats[1]), "mp", 0));
    ReloadValue value;
    assert_status(Reload_GetVariable(&table, &player, "position", &value, nullptr, nullptr),
                  RELOAD_ERROR_TYPE);
    assert_status(Reload_GetVariable(&table, &player, "stats", &value, nullptr, nullptr),
                  RELOAD_ERROR_TYPE);
    assert_status(Reload_GetVariable(&table, &player, "stat", &value, nullptr, nullptr),
                  RELOAD_NOT_FOUND);
    assert_ok(Reload_GetVariable(&table, &player, "stats[1]", &value, nullptr, nullptr));
    cr_assert_eq(value.integer, 7);
}
