#include "convert_support.h"

SCRATCH_SUITE(reload2xml);

#define assert_xml(sketch, part) assert_contains(convert_sketch("reload2xml", sketch), part)

Test(reload2xml, writes_the_engines_layout)
{
    assert_text(convert_sketch("reload2xml", "a{b=1{c='Zo%EB' d} e=10.0 _=-3 f='a%00b'}"),
                "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n"
                "<a xmlns:r=" XML_NAMESPACE ">\n"
                "\t<b>1\n"
                "\t\t<c>Zoë</c>\n"
                "\t\t<d />\n"
                "\t</b>\n"
                "\t<e>10.0</e>\n"
                "\t<r:_>-3</r:_>\n"
                "\t<f r:encoding=\"base64\">YQBi</f>\n"
                "</a>\n");
}

Test(reload2xml, declares_the_namespace_on_a_lone_root)
{
    assert_xml("_", "<r:_ xmlns:r=" XML_NAMESPACE " />\n");
}

Test(reload2xml, wraps_strings_that_a_reader_would_change)
{
    assert_xml("a=''", "<r:ws></r:ws>");
    assert_xml("a='x%20'", "<r:ws>x </r:ws>");
    assert_xml("a='007'", "<r:ws>007</r:ws>");
    assert_xml("a='%26h10'", "<r:ws>&amp;h10</r:ws>");
    assert_xml("a='1d5'", "<r:ws>1d5</r:ws>");
    assert_xml("a='3%20heroes'", ">3 heroes</a>");
}

Test(reload2xml, escapes_markup_and_control_codes)
{
    assert_xml("a='%3C%26]]%3E%22'", ">&lt;&amp;]]&gt;\"<");
    assert_xml("a='x%0D%0A%09%7F%9By'", ">x&#13;\n\t&#127;&#155;y<");
    assert_xml("a='%E2%80%AE'", ">&#8238;<");
}

Test(reload2xml, shows_utf8_as_text_where_the_engine_would_keep_it)
{
    assert_xml("a='%E6%97%A5'", "<r:ws r:type=\"utf8\">日</r:ws>");
    assert_xml("a='%C3%AB'", " r:encoding=\"base64\">w6s=<");
    assert_xml("a='%EF%BF%BF'", " r:encoding=\"base64\">77+/<");
}

Test(reload2xml, gives_odd_names_in_an_attribute)
{
    assert_xml("a{32bit_asset=1}", "<r:_ r:name=\"32bit_asset\">1</r:_>");
    assert_xml("a{%22%0A%E9}", "<r:_ r:name=\"&quot;&#10;é\" />");
    assert_xml("a{%E6%97%A5}", "<r:_ r:utf8-name=\"日\" />");
    assert_xml("a{%1B}", "<r:_ r:base64-name=\"Gw==\" />");
}

Test(reload2xml, makes_attributes_of_leading_at_nodes)
{
    assert_xml("a{b='text'{%40id=7 %40say='%22x%0Ay' c}}",
               "<b id=\"7\" say=\"&quot;x&#10;y\">text\n\t\t<c />\n\t</b>");
    assert_xml("a{b=1{%40id=7} b{%40id}}", "<b id=\"7\">1</b>\n\t<b id=\"\"></b>");
}

Test(reload2xml, keeps_as_elements_the_at_nodes_that_an_attribute_would_damage)
{
    const char *const sketches[] = {"a{b %40k=1}", "a{%40k=1 %40k=2}", "a{%40k{b}}",
                                    "a{%40k='8'}", "a{%40k='%00'}",    "a{%40k=''}"};
    for (size_t index = 0; index < sizeof sketches / sizeof sketches[0]; index++)
        assert_xml(sketches[index], "<r:_ r:name=\"@k\"");
    assert_xml("a{%40xmlns='x'}", "<r:_ r:name=\"@xmlns\"");
}

Test(reload2xml, shortens_only_strings_over_300_bytes)
{
    char text[301];
    memset(text, 'x', sizeof text);
    write_single_node("in.reld", Reload_Bytes(text, 300));
    assert_contains(assert_success(RUN("reload2xml", "--short", "in.reld")), "xxx</a>");

    char expected[64];
    (void)snprintf(expected, sizeof expected, ">(## ZSTRING length 301 hash %08X ##)</a>",
                   Reload_Crc32(0, text, 301));
    write_single_node("in.reld", Reload_Bytes(text, 301));
    assert_contains(assert_success(RUN("reload2xml", "--debug", "--short", "in.reld", "-")),
                    expected);
}

Test(reload2xml, refuses_every_damaged_file_and_leaves_the_output)
{
    skip_without_data();
    test_write_text("out.xml", "old");
    struct run run = run_shell("for file in '%s'/*; do reload2xml \"$file\" out.xml; "
                               "test $? = 1 || echo \"$file\"; done",
                               data_path("cases/bad"));
    assert_text(run.output, "");
    assert_contains(run.errors, "damage-in-second-branch.reld: byte ");
    assert_text(test_list_folder("."), "out.xml");
    cr_assert(test_file_holds("out.xml", "old", 3));
}
