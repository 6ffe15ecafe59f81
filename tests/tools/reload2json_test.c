#include "convert_support.h"

SCRATCH_SUITE(reload2json);

#define assert_json(sketch, part) assert_contains(convert_sketch("reload2json", sketch), part)

Test(reload2json, gives_each_node_a_line_with_name_type_value_and_children)
{
    assert_text(convert_sketch("reload2json", "a{b=-12{c='8'} b=10.0 _}"),
                "{\"name\":\"a\",\"type\":\"null\",\"value\":null,\"children\":[\n"
                "\t{\"name\":\"b\",\"type\":\"integer\",\"value\":-12,\"children\":[\n"
                "\t\t{\"name\":\"c\",\"type\":\"string\",\"value\":\"8\",\"children\":[]}\n"
                "\t]},\n"
                "\t{\"name\":\"b\",\"type\":\"float\",\"value\":10.0,\"children\":[]},\n"
                "\t{\"name\":\"\",\"type\":\"null\",\"value\":null,\"children\":[]}\n"
                "]}\n");
}

Test(reload2json, spells_out_the_integers_that_readers_round)
{
    assert_json("a=9007199254740991", ":9007199254740991,\"children\"");
    assert_json("a=9007199254740992", ":9007199254740992,\"exact\":\"9007199254740992\"");
    assert_json("a=-9223372036854775808", ",\"exact\":\"-9223372036854775808\"");
    assert_json("a=9223372036854775807", ",\"exact\":\"9223372036854775807\"");
}

Test(reload2json, prints_integers_of_every_length)
{
    struct builder builder = {};
    struct bytes expected = {};
    enum { POWERS = 16, AROUND = 3 };
    builder_add(&builder, "a", Reload_Null(), POWERS * AROUND * 2);
    int64_t power = 1;
    for (int count = 0; count < POWERS; count++, power *= 10) {
        for (int64_t integer = power - 1; integer < power - 1 + AROUND; integer++) {
            builder_add(&builder, "b", Reload_Integer(integer), 0);
            builder_add(&builder, "b", Reload_Integer(-integer), 0);
            bytes_print(&expected, "%lld\n%lld\n", (long long)integer, (long long)-integer);
        }
    }
    write_and_free("in.reld", builder_finish(&builder));
    assert_text(assert_success(run_shell("reload2json in.reld | grep -oE -- '-?[0-9]+'")),
                expected.data);
    bytes_free(&expected);
}

Test(reload2json, keeps_special_floats_out_of_the_value)
{
    write_single_node("in.reld", (ReloadValue){RELOAD_FLOAT, .integer = 0x7FF0000000000000});
    assert_contains(assert_success(RUN("reload2json", "in.reld")), ":null,\"exact\":\"#inf\"");
    write_single_node("in.reld", (ReloadValue){RELOAD_FLOAT, .integer = 0x7FF0000000000001});
    assert_contains(assert_success(RUN("reload2json", "in.reld")),
                    "\"(f64bits)0x7ff0000000000001\"");
}

Test(reload2json, says_how_a_string_is_stored)
{
    assert_json("a='Zo%EB'", ":\"Zoë\",\"children\"");
    assert_json("a='Zo%C3%AB'", ":\"Zoë\",\"encoding\":\"utf8\"");
    assert_json("a='a%00b'", ":\"YQBi\",\"encoding\":\"base64\"");
    assert_json("%C3%AB", "{\"name\":\"ë\",\"name_encoding\":\"utf8\"");
}

Test(reload2json, escapes_quotes_and_control_codes)
{
    assert_json("a='%22%5C%0A%0D%09%7F%9B'", "\"\\\"\\\\\\n\\r\\t\\u007f\\u009b\"");
    assert_json("a='%E2%80%AE'", "\"\\u202e\"");
    assert_json("%1B%22", "{\"name\":\"\\u001b\\\"\",");
}

Test(reload2json, finds_a_quote_at_any_place_in_a_string)
{
    enum { SIZE = 40 };
    struct builder builder = {};
    builder_add(&builder, "a", Reload_Null(), SIZE);
    for (size_t place = 0; place < SIZE; place++) {
        char text[SIZE];
        memset(text, 'x', SIZE);
        text[place] = '"';
        builder_add(&builder, "s", Reload_Bytes(text, SIZE), 0);
    }
    write_and_free("in.reld", builder_finish(&builder));
    assert_text(assert_success(run_shell("reload2json in.reld | grep -c '\\\\\"'")), "40\n");
}

Test(reload2json, gives_jq_every_node_of_the_corpus)
{
    skip_without_data();
    if (RUN("jq", "--version").status != 0)
        cr_skip_test("jq is not installed");
    struct bytes expected = {};
    struct corpus_document document;
    for (size_t index = 0; index < CORPUS_DOCUMENTS; index++) {
        REQUIRE(corpus_document(index, &document));
        assert_success(run_shell("reload2json '%s' >>all.json", document.path));
        bytes_print(&expected, "%zu\n", document.nodes);
    }
    assert_text(assert_success(RUN("jq", "[recurse(.children[])] | length", "all.json")),
                expected.data);
    bytes_free(&expected);
}
