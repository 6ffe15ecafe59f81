#include "tables.h"

TestSuite(fill, .fini = free_everything);

static ReloadNode root_of(const char *sketch)
{
    return Reload_DocumentRoot(sketch_load(sketch));
}

static void assert_refused(const char *sketch, ReloadStatus status, const char *message)
{
    fill_from("r{u8=5 string='old' volume=8 lines{line='kept'} point=1{x=4}}");
    char before[sizeof all];
    memcpy(before, &all, sizeof all);
    ReloadError error;
    ReloadNode root = root_of(sketch);
    assert_status(Reload_FillStruct(root, everything_table, &all, &error), status);
    assert_contains(error.message, message);
    cr_assert_eq(error.status, status);
    assert_status(Reload_FillStruct(root, everything_table, &all, nullptr), status);
    cr_assert_arr_eq(before, (char *)&all, sizeof all, "%s changed the struct", sketch);
    assert_text(all.string, "old");
}

Test(fill, missing_nodes_give_the_defaults)
{
    all.flag = true;
    all.counted_count = 3;
    fill_from("r");
    cr_assert(all.i8 == -1 && all.truth && !all.flag && all.single == (float)0.1 && all.real == 2);
    cr_assert(all.at.y == 7 && all.keyed[3] == 9 && all.counted_count == 0);
    cr_assert_eq(all.hidden_volume, 3);
    assert_text(all.chars, "none");
    assert_text(all.string, "text");
}

Test(fill, each_integer_width_takes_its_extremes)
{
    fill_from("r{i8=-128 u8=255 i16=-32768 u16=65535 i32=-2147483648 u32=4294967295 "
              "i64=-9223372036854775808 u64=9223372036854775807}");
    cr_assert(all.i8 == INT8_MIN && all.u8 == UINT8_MAX && all.i16 == INT16_MIN);
    cr_assert(all.u16 == UINT16_MAX && all.i32 == INT32_MIN && all.u32 == UINT32_MAX);
    cr_assert(all.i64 == INT64_MIN && all.u64 == INT64_MAX);
}

Test(fill, one_past_each_extreme_is_refused)
{
    static const char *const sketches[] = {
        "r{i8=-129}",   "r{i8=128}",         "r{u8=-1}",          "r{i16=32768}",
        "r{u16=65536}", "r{i32=2147483648}", "r{u32=4294967296}", "r{u64=-1}",
        "r{i64=1e19}",  "r{percent=-1}",     "r{volume=256}",     "r{i32=0.5}",
    };
    for (size_t i = 0; i < sizeof sketches / sizeof sketches[0]; i++)
        assert_refused(sketches[i], RELOAD_ERROR_RANGE, "is not an integer from");
    assert_refused("r{i8=1 u8=256}", RELOAD_ERROR_RANGE,
                   "in /u8: 256 is not an integer from 0 to 255");
    assert_refused("r{percent=101}", RELOAD_ERROR_RANGE, "101 is not an integer from 0 to 100");
    assert_refused("r{single=1e39}", RELOAD_ERROR_RANGE, "1e+39 is too large for a float");
}

Test(fill, a_null_node_is_zero_and_not_the_default)
{
    fill_from("r{i8 truth real chars string flags{flag}}");
    cr_assert(all.i8 == 0 && !all.truth && all.real == 0 && all.flag);
    assert_text(all.chars, "");
    assert_text(all.string, "");
}

Test(fill, values_of_another_type_convert_if_nothing_is_lost)
{
    fill_from("r{i8=3.0 u8='12' real='0.25' single=2 chars=42 truth=-1 flags{flag=0}}");
    cr_assert(all.i8 == 3 && all.u8 == 12 && all.real == 0.25 && all.single == 2);
    cr_assert(all.truth && all.flag);
    assert_text(all.chars, "42");
    assert_refused("r{u8='12abc'}", RELOAD_ERROR_TYPE, "in /u8: a number is needed");
    assert_refused("r{real=''}", RELOAD_ERROR_TYPE, "in /real: a number is needed");
    assert_refused("r{i64='9007199254740993'}", RELOAD_ERROR_TYPE, "in /i64: so large");
}

Test(fill, text_arrives_as_utf8_and_is_never_cut)
{
    fill_from("r{chars='Zo%EBy' string='Zo%EB' title='%C9mile'}");
    assert_text(all.chars, "Zoëy");
    assert_text(all.string, "Zoë");
    assert_text(all.hidden_title, "Émile");
    assert_refused("r{chars='Zo%EB%EB'}", RELOAD_ERROR_RANGE, "6 bytes as UTF-8, and only 5 fit");
    assert_refused("r{string='a%00b'}", RELOAD_ERROR_RANGE, "in /string: a C string cannot hold");
}

Test(fill, a_path_finds_what_node_by_path_finds)
{
    fill_from("r{u8x=1 u=2 u8=3 u8=4 a{b{x}} a{b{deep=5} b{deep=6}} slot=2{level=1} "
              "slot%5B3%5D{level=2} slot=3{level=8}}");
    cr_assert(all.u8 == 3 && all.deep == 5 && all.picked == 8);
}

Test(fill, a_required_node_is_needed_only_where_its_struct_exists)
{
    fill_from("r{at{x=2}}");
    cr_assert(all.at.x == 2 && all.at.y == 7);
    assert_refused("r{at{y=1}}", RELOAD_ERROR_STRUCTURE, "in /at: x is missing");
    assert_refused("r{point=0{x=1} point=2}", RELOAD_ERROR_STRUCTURE, "in /point[2]: x is missing");
}

Test(fill, keys_may_have_gaps_any_order_and_repeats)
{
    fill_from("r{stats{stat=2{value=20} other stat=0{value=5} stat=2{value=21} stat=0{value=6}} "
              "point=2{x=1 y=2}}");
    cr_assert(all.keyed[0] == 5 && all.keyed[1] == 9 && all.keyed[2] == 20 && all.keyed[3] == 9);
    cr_assert(all.counted_count == 3 && all.counted[1].y == 7 && all.counted[2].y == 2);
}

Test(fill, a_bad_key_or_one_element_too_many_is_refused)
{
    assert_refused("r{volume=1 string='new' stats{stat=4}}", RELOAD_ERROR_RANGE,
                   "the key 4 is not from 0 to 3");
    assert_refused("r{point=0{x=1} point=-1{x=1}}", RELOAD_ERROR_RANGE,
                   "in /point[-1]: the key -1 is not from 0 to 3");
    assert_refused("r{point{x=1}}", RELOAD_ERROR_TYPE, "the key is not an integer");
    assert_refused("r{lines{line='a' line='b' line='c' line='d'}}", RELOAD_ERROR_RANGE,
                   "in /lines/line[#3]: only 3 of these fit in listed");
}

Test(fill, a_list_takes_its_nodes_in_order)
{
    fill_from("r{lines{line='a' note line='b'}}");
    cr_assert_eq(all.listed_count, 2);
    assert_text(all.listed[0], "a");
    assert_text(all.listed[1], "b");
}

Test(fill, bad_handles_and_arguments_are_refused)
{
    ReloadNode root = root_of("r");
    assert_status(Reload_FillStruct(root, nullptr, &all, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_FillStruct(root, everything_table, nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_FillStruct(Reload_GetFirstChild(root), everything_table, &all, nullptr),
                  RELOAD_NOT_FOUND);
    Reload_FreeDocument(Reload_GetDocument(root));
    assert_status(Reload_FillStruct(root, everything_table, &all, nullptr),
                  RELOAD_ERROR_STALE_HANDLE);
    cr_assert_eq(all.i8, 0);
}

static int speed;
static uint8_t levels[300], level_count;

Test(fill, variables_need_no_struct_and_a_count_never_wraps)
{
    RELOAD_TABLE(table, void, RELOAD_BIND(RELOAD_VARIABLE(speed), "/", 0),
                 RELOAD_BIND_VALUES(RELOAD_VARIABLE(levels),
                                    RELOAD_BY_KEY_COUNTED(RELOAD_VARIABLE(level_count)), "l", "v",
                                    1));
    assert_ok(Reload_FillStruct(root_of("r=4{l=254{v=2}}"), &table, nullptr, nullptr));
    assert_status(Reload_FillStruct(root_of("r=5{l=0{v=3} l=255}"), &table, nullptr, nullptr),
                  RELOAD_ERROR_RANGE);
    cr_assert(speed == 4 && level_count == 255 && levels[0] == 1 && levels[254] == 2);
}

Test(fill, a_fault_in_the_table_is_named)
{
    RELOAD_TABLE(bad_path, void, RELOAD_BIND(RELOAD_VARIABLE(speed), "a[", 0));
    RELOAD_TABLE(bad_default, void, RELOAD_BIND(RELOAD_VARIABLE(level_count), "a", 300));
    ReloadError error;
    assert_status(Reload_FillStruct(root_of("r"), &bad_path, nullptr, &error), RELOAD_ERROR_SYNTAX);
    assert_contains(error.message, "speed: column 3 of the path");
    assert_status(Reload_FillStruct(root_of("r"), &bad_default, nullptr, &error),
                  RELOAD_ERROR_RANGE);
    assert_contains(error.message, "level_count: 300 is not");
}

Test(fill, a_table_may_have_more_than_64_bindings)
{
    enum { FIELDS = 130 };
    static char names[FIELDS][16];
    static ReloadBinding bindings[FIELDS];
    static int values[FIELDS];
    ReloadNode root = root_of("r");
    for (int i = 0; i < FIELDS; i++) {
        snprintf(names[i], sizeof names[i], "n%d", i);
        bindings[i] = (ReloadBinding){names[i], names[i],
                                      .field = {RELOAD_FIELD_SIGNED, sizeof i, &values[i], 0}};
        Reload_AppendChildNode(root, names[i], Reload_Integer(i + 1));
    }
    assert_ok(Reload_FillStruct(root, &(ReloadTable){bindings, FIELDS}, nullptr, nullptr));
    for (int i = 0; i < FIELDS; i++)
        cr_assert_eq(values[i], i + 1);
}

Test(fill, a_failure_also_puts_back_a_variable_that_a_nested_table_names)
{
    static struct point point;
    RELOAD_TABLE(inner, struct point, RELOAD_BIND(RELOAD_VARIABLE(speed), "speed", 0),
                 RELOAD_BIND(RELOAD_MEMBER(struct point, x), "x", 0));
    RELOAD_TABLE(outer, void, RELOAD_BIND_STRUCT(RELOAD_VARIABLE(point), inner, "at"));
    assert_status(Reload_FillStruct(root_of("r{at{speed=4 x='?'}}"), &outer, nullptr, nullptr),
                  RELOAD_ERROR_TYPE);
    cr_assert_eq(speed, 0);
}

typedef char nickname[4];
static nickname kept;

static ReloadValue get_kept(const void *)
{
    return Reload_String(kept);
}

static void set_kept(void *, ReloadValue value)
{
    snprintf(kept, sizeof kept, "%s", value.string);
}

Test(fill, a_setter_of_a_char_array_gets_a_string_that_fits_and_is_still_there)
{
    RELOAD_TABLE(table, void, RELOAD_BIND_ACCESSORS("kept", nickname, get_kept, set_kept, "a", ""),
                 RELOAD_BIND(RELOAD_VARIABLE(speed), "speed", 0));
    assert_ok(Reload_FillStruct(root_of("r{a=123 speed=0.0}"), &table, nullptr, nullptr));
    assert_status(Reload_FillStruct(root_of("r{a='abcd'}"), &table, nullptr, nullptr),
                  RELOAD_ERROR_RANGE);
    assert_status(Reload_FillStruct(root_of("r{a='abc' speed='?'}"), &table, nullptr, nullptr),
                  RELOAD_ERROR_TYPE);
    assert_text(kept, "123");
}
