#include "tables.h"

#include <math.h>

TestSuite(store, .fini = free_everything);

static void assert_stored(ReloadNode root, const char *sketch)
{
    ReloadError error;
    cr_assert_eq(Reload_StoreStruct(root, everything_table, &all, &error), RELOAD_OK, "%s",
                 error.message);
    assert_tree(root, sketch);
}

static void assert_refused(ReloadNode root, ReloadStatus status, const char *message)
{
    ReloadError error;
    char *before = strdup(sketch_of(root));
    size_t names = Reload_NumNames(Reload_GetDocument(root));
    all.i8 = 5;
    assert_status(Reload_StoreStruct(root, everything_table, &all, &error), status);
    assert_contains(error.message, message);
    cr_assert_not(Reload_HasUnsavedEdits(Reload_GetDocument(root)));
    cr_assert_eq(Reload_NumNames(Reload_GetDocument(root)), names);
    assert_tree(root, before);
    free(before);
}

Test(store, defaults_make_no_nodes)
{
    assert_stored(fill_from("r{unknown=1}"), "r{unknown=1}");
}

Test(store, a_node_that_would_fill_the_same_is_not_touched)
{
    const char *sketch = "r{i8 u8='12' i16=3.0 truth=-1 single=0.3 real=1 chars=42 "
                         "string='%E2%80%99' flags{flag=0} point=1{x=0} stats{stat=0{value=9}}}";
    ReloadNode root = fill_from(sketch);
    assert_ok(Reload_StoreStruct(root, everything_table, &all, nullptr));
    cr_assert_not(Reload_HasUnsavedEdits(Reload_GetDocument(root)));
}

Test(store, changed_values_keep_their_place_and_their_children)
{
    ReloadNode root = fill_from("r{first chars='a'{maxlen=5} u8=1 last}");
    snprintf(all.chars, sizeof all.chars, "Zoë");
    all.u8 = 0;
    assert_stored(root, "r{first chars='Zo%EB'{maxlen=5} u8=0 last}");
}

Test(store, what_is_missing_is_made_along_its_path)
{
    ReloadNode root = fill_from("r{a{other}}");
    all.i8 = 0;
    all.truth = false;
    all.flag = true;
    all.deep = -2;
    all.picked = 6;
    all.at.y = 1;
    all.hidden_volume = 4;
    assert_stored(root, "r{a{other b{deep=-2}} i8=0 truth=0 flags{flag} slot=3{level=6} "
                        "at{x=0 y=1} volume=4}");
}

Test(store, a_cleared_flag_removes_every_node_that_would_set_it)
{
    ReloadNode root = fill_from("r{flags{flag other flag} flags{flag}}");
    all.flag = false;
    assert_stored(root, "r{flags{other} flags}");
}

Test(store, a_keyed_array_gets_nodes_only_for_what_differs)
{
    ReloadNode root = fill_from("r");
    all.keyed[2] = 0;
    assert_stored(root, "r{stats{stat=2{value=0}}}");
    all.keyed[0] = 1;
    all.keyed[2] = 9;
    assert_stored(root, "r{stats{stat=2{value=9} stat=0{value=1}}}");
}

Test(store, a_count_is_kept_by_the_last_key)
{
    ReloadNode root = fill_from("r{point=2{x=1 note} point=0{x=5}}");
    all.counted_count = 2;
    assert_stored(root, "r{point=0{x=5} point=1{x=0}}");
    all.counted_count = 0;
    assert_stored(root, "r");
}

Test(store, the_index_is_the_key_even_if_a_field_reads_that_value)
{
    static struct point points[3];
    RELOAD_TABLE(point_table, struct point, RELOAD_BIND(RELOAD_MEMBER(struct point, x), "/", 0),
                 RELOAD_BIND(RELOAD_MEMBER(struct point, y), "y", 0));
    RELOAD_TABLE(table, void,
                 RELOAD_BIND_STRUCTS(RELOAD_VARIABLE(points), RELOAD_BY_KEY, point_table, "p"));
    ReloadNode root = Reload_DocumentRoot(sketch_load("r{p=1}"));
    assert_ok(Reload_FillStruct(root, &table, nullptr, nullptr));
    cr_assert_eq(points[1].x, 1);
    points[2].y = 5;
    assert_ok(Reload_StoreStruct(root, &table, nullptr, nullptr));
    assert_tree(root, "r{p=1 p=2{y=5}}");
}

Test(store, a_list_grows_and_shrinks_at_its_end)
{
    ReloadNode root = fill_from("r{lines{line='a'{bold} note}}");
    all.listed[2] = strdup("c");
    all.listed_count = 3;
    assert_stored(root, "r{lines{line='a'{bold} note line='' line='c'}}");
    all.listed_count = 1;
    assert_stored(root, "r{lines{line='a'{bold} note}}");
}

Test(store, floats_are_compared_by_their_bits)
{
    ReloadNode root = fill_from("r{real=0.0}");
    all.real = -0.0;
    assert_ok(Reload_StoreStruct(root, everything_table, &all, nullptr));
    cr_assert(signbit(Reload_GetChildNodeFloat(root, "real", 1)));
}

Test(store, what_could_not_be_read_back_is_refused_and_changes_nothing)
{
    ReloadNode root = fill_from("r{string='a'}");
    all.listed_count = -1;
    assert_refused(root, RELOAD_ERROR_RANGE, "listed: the count -1 is not from 0 to 3");
    all.percent = 101;
    assert_refused(root, RELOAD_ERROR_RANGE, "percent: 101 is not an integer from 0 to 100");
    free(all.string);
    all.string = strdup("Zoë’s");
    assert_refused(root, RELOAD_ERROR_ENCODING, "’");
    assert_refused(root, RELOAD_ERROR_ENCODING, "in /string: ");
    memset(all.chars, 'x', sizeof all.chars);
    assert_refused(root, RELOAD_ERROR_RANGE, "only 5 fit");
    all.u64 = UINT64_MAX;
    assert_refused(root, RELOAD_ERROR_RANGE, "u64: 18446744073709551615 is too large");
}

Test(store, a_limit_of_the_document_that_is_met_late_changes_nothing)
{
    struct bytes file = sketch_build("r{string='a' flags{flag} gone{x y z}}");
    ReloadNode root = Reload_DocumentRoot(Reload_LoadDocumentFromMemory(
        file.data, file.size, &(ReloadOptions){.max_depth = 2}, nullptr));
    bytes_free(&file);
    /* New nodes then reuse records. */
    assert_ok(Reload_LoadBranch(root));
    assert_ok(Reload_FreeChildNode(root, "gone"));
    assert_ok(Reload_MarkSaved(Reload_GetDocument(root)));
    const char *string = Reload_GetChildNodeStr(root, "string", nullptr);
    fill_from("r{string='b' slot=3{level=1} a{b{deep=1}}}");
    assert_refused(root, RELOAD_ERROR_LIMIT, "deep: ");
    cr_assert_eq(Reload_GetChildNodeStr(root, "string", nullptr), string);
}

static ReloadVisitAction store_to(void *root, const ReloadEntry *)
{
    assert_refused(*(ReloadNode *)root, RELOAD_ERROR_BUSY, "i8: ");
    return RELOAD_VISIT_STOP;
}

Test(store, a_document_that_is_being_visited_is_not_edited)
{
    ReloadNode root = fill_from("r{i8=1}");
    assert_ok(Reload_Visit(root, &(ReloadVisitor){.enter = store_to}, &root));
}

Test(store, a_node_made_on_the_way_to_one_field_does_not_hide_the_default_of_another)
{
    static int picture, palette;
    RELOAD_TABLE(table, void, RELOAD_BIND(RELOAD_VARIABLE(picture), "portrait", -1),
                 RELOAD_BIND(RELOAD_VARIABLE(palette), "portrait/pal", -1));
    ReloadNode root = Reload_DocumentRoot(sketch_load("r"));
    picture = -1;
    palette = 4;
    assert_ok(Reload_StoreStruct(root, &table, nullptr, nullptr));
    assert_tree(root, "r{portrait=-1{pal=4}}");
}

Test(store, a_flag_for_an_elements_own_node_adds_and_removes_it_but_never_the_top)
{
    static struct slot {
        bool used;
        char name[8];
    } slots[3];
    RELOAD_TABLE(slot_table, struct slot, RELOAD_BIND_EXISTS(RELOAD_MEMBER(struct slot, used), "/"),
                 RELOAD_BIND(RELOAD_MEMBER(struct slot, name), "name", ""));
    RELOAD_TABLE(table, void,
                 RELOAD_BIND_STRUCTS(RELOAD_VARIABLE(slots), RELOAD_BY_KEY, slot_table, "slot"));
    ReloadNode root = Reload_DocumentRoot(sketch_load("r{slot=1{name='a'}}"));
    assert_ok(Reload_FillStruct(root, &table, nullptr, nullptr));
    cr_assert(!slots[0].used && slots[1].used);
    slots[1] = (struct slot){false, "b"};
    slots[2].used = true;
    assert_ok(Reload_StoreStruct(root, &table, nullptr, nullptr));
    assert_status(Reload_StoreStruct(root, &slot_table, &slots[0], nullptr), RELOAD_ERROR_ARGUMENT);
    assert_tree(root, "r{slot=2}");
}

Test(store, an_array_starts_at_the_first_match_of_its_path)
{
    static int rest[3], count;
    RELOAD_TABLE(table, void,
                 RELOAD_BIND_VALUES(RELOAD_VARIABLE(rest),
                                    RELOAD_BY_POSITION(RELOAD_VARIABLE(count)), "n[#1]", "/", 0,
                                    .required = true));
    ReloadNode root = Reload_DocumentRoot(sketch_load("r{n=1 n=2 n=3}"));
    assert_ok(Reload_FillStruct(root, &table, nullptr, nullptr));
    rest[1]++;
    assert_ok(Reload_StoreStruct(root, &table, nullptr, nullptr));
    count = 0;
    assert_status(Reload_StoreStruct(root, &table, nullptr, nullptr), RELOAD_ERROR_STRUCTURE);
    assert_tree(root, "r{n=1 n=2 n=4}");
}

static int draw(struct random *random)
{
    static const int likely_defaults[] = {0, 7, 9, 3};
    return likely_defaults[random_below(random, 4)];
}

Test(store, whatever_is_stored_fills_the_same_again)
{
    struct random random = {1};
    ReloadNode root = fill_from("r");
    for (int round = 0; round < 300; round++) {
        all.flag = draw(&random);
        all.at = (struct point){draw(&random), draw(&random)};
        all.counted_count = (uint8_t)random_below(&random, 5);
        for (size_t i = 0; i < 4; i++) {
            all.keyed[i] = (short)draw(&random);
            all.counted[i] = (struct point){draw(&random), draw(&random)};
        }
        if (round % 3 == 0)
            assert_ok(Reload_FreeChildren(root));
        assert_ok(Reload_StoreStruct(root, everything_table, &all, nullptr));
        struct everything back = {};
        assert_ok(Reload_FillStruct(root, everything_table, &back, nullptr));
        Reload_FreeStructStrings(everything_table, &back);
        cr_assert(back.flag == all.flag && back.at.x == all.at.x && back.at.y == all.at.y);
        cr_assert_eq(back.counted_count, all.counted_count);
        cr_assert_arr_eq(back.keyed, all.keyed, sizeof all.keyed);
        cr_assert_arr_eq(back.counted, all.counted, all.counted_count * sizeof all.counted[0]);
    }
}
