#include "convert_support.h"

#include <fcntl.h>
#include <unistd.h>

SCRATCH_SUITE(xml2reload);

#define LATIN1_DECLARATION "<?xml version='1.0' encoding='iso-8859-1'?>"

static struct run convert(const char *xml)
{
    test_write_text("in.xml", xml);
    return RUN("xml2reload", "in.xml", "out.reld");
}

static const char *result_of(struct run run)
{
    assert_success(run);
    return sketch_of_file("out.reld");
}

/* The expected sketch goes through a document, so it may be spelled in any way. */
static void check_result(struct run run, const char *sketch, int line)
{
    sketch_write("expected.reld", sketch);
    char *expected = strdup(sketch_of_file("expected.reld"));
    REQUIRE(expected);
    check_text(result_of(run), expected, true, __FILE__, line);
    free(expected);
}

#define assert_result(run, sketch) check_result(run, sketch, __LINE__)
#define assert_reads(xml, sketch) assert_result(convert(xml), sketch)
#define assert_refuses(xml, phrase) assert_failure(convert(xml), 1, phrase)

Test(xml2reload, makes_numbers_of_text_that_looks_like_one)
{
    assert_reads("<a><b> 7\n</b><b>007</b><b>+7</b><b>0</b><b>-9223372036854775808</b></a>",
                 "a{b=7 b=7 b=7 b=0 b=-9223372036854775808}");
    assert_reads("<a><b>0.0</b><b>-.5</b><b>1.</b><b>1E3</b><b>0.30000000000000004</b></a>",
                 "a{b=0.0 b=-0.5 b=1.0 b=1000.0 b=0.30000000000000004}");
}

Test(xml2reload, keeps_other_text_as_strings)
{
    assert_reads("<a><b>12abc</b><b>1,5</b><b>nan</b><b>0x10</b><b>-</b><b>1e</b><b>.</b></a>",
                 "a{b='12abc' b='1,5' b='nan' b='0x10' b='-' b='1e' b='.'}");
    assert_reads("<a><b>00</b><b>12e4567</b><b>0e12</b></a>", "a{b='00' b='12e4567' b='0e12'}");
}

Test(xml2reload, keeps_wrapped_text_as_it_is)
{
    assert_reads("<a><b><r:ws/></b><b>\n <r:ws> 8 </r:ws>\n <c> </c></b></a>",
                 "a{b='' b='%208%20'{c}}");
}

Test(xml2reload, makes_children_of_attributes)
{
    assert_reads("<a id='7' é='é' no=''>x<b/></a>", "a='x'{%40id=7 %40%E9='%E9' %40no b}");
}

Test(xml2reload, reads_through_comments_cdata_and_instructions)
{
    assert_reads("<!DOCTYPE a><!--c--><a>1<!--c-->2<?pi?><b>x<![CDATA[<&]]></b><!--c--></a>",
                 "a=12{b='x%3C%26'}");
}

Test(xml2reload, reads_base64_on_several_lines)
{
    assert_reads("<a r:encoding='base64'>\r\n  YQ\r\n  Bi\r\n  <b r:encoding='base64'/></a>",
                 "a='a%00b'{b=''}");
}

Test(xml2reload, knows_its_namespace_under_any_prefix)
{
    assert_reads("<a xmlns:ns0=" XML_NAMESPACE "><ns0:_><ns0:ws>1</ns0:ws></ns0:_></a>",
                 "a{_='1'}");
    assert_reads("<a><ws xmlns=" XML_NAMESPACE ">1</ws><ws/></a>", "a='1'{ws}");
    assert_reads("<a><b xmlns:r='other'><r:_/></b><r:_/></a>", "a{b{r%3A_} _}");
}

Test(xml2reload, stores_latin1_and_names_a_character_past_it)
{
    assert_reads("<a>Zoë</a>", "a='Zo%EB'");
    assert_refuses("<a><b>Zoë’s</b></a>",
                   "in.xml:1:12: in /b: Latin-1, the game's encoding, cannot hold ’ (U+2019); ");
    assert_reads("<a>Zoe\u0308</a>", "a='Zo%EB'");
    assert_refuses("<a>Zoe\u0308’s</a>", "(U+2019)");
    assert_refuses("<a>c\u030Cas</a>", "a combining accent");
    assert_refuses("<日/>", "--utf8");
    assert_reads("<a><r:ws r:type='utf8'>ë’</r:ws></a>", "a='%C3%AB%E2%80%99'");
    test_write_text("in.xml", "<日>ë</日>");
    assert_result(RUN("xml2reload", "--utf8", "in.xml", "out.reld"), "%E6%97%A5='%C3%AB'");
}

Test(xml2reload, reads_files_as_people_save_them)
{
    assert_reads("\r\n\r\n<?xml version='1.0'?>\r\n<a>x\r\ny\r\n\r\n  <b/>\r\n</a>\r\n\r\n",
                 "a='x%0Ay'{b}");
    assert_reads(LATIN1_DECLARATION "<a>\xEB</a>", "a='%EB'");
    assert_reads("\xEF\xBB\xBF" LATIN1_DECLARATION "<a>ë</a>", "a='%EB'");
}

#ifdef HAVE_ICONV
Test(xml2reload, reads_utf16_whatever_it_declares)
{
    const char xml[] = LATIN1_DECLARATION "<a>\xEB</a>";
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        struct bytes wide = bytes_from_hex(big_endian ? "FEFF" : "FFFE");
        for (const char *next = xml; *next; next++)
            bytes_append(&wide, big_endian ? (char[]){0, *next} : (char[]){*next, 0}, 2);
        write_and_free("in.xml", wide);
        assert_result(RUN("xml2reload", "in.xml", "out.reld"), "a='%EB'");
    }
}

Test(xml2reload, reads_any_declared_encoding)
{
    assert_reads("<?xml version='1.0' encoding='windows-1252'?>"
                 "<a><r:ws r:type='utf8'>\x80</r:ws></a>",
                 "a='%E2%82%AC'");
    assert_refuses("<?xml version='1.0' encoding='klingon'?><a/>", "unknown encoding 'klingon'");
}

Test(xml2reload, asks_for_the_encoding_if_the_declaration_looks_wrong)
{
    assert_refuses("<a>\xEB</a>", "--encoding");
    assert_failure(RUN("xml2reload", "in.xml", "out.reld", "--encoding"), 2, "needs a value");
    assert_result(RUN("xml2reload", "--encoding=latin1", "in.xml", "out.reld"), "a='%EB'");
    assert_refuses(LATIN1_DECLARATION "<a>ë</a>", "--encoding utf-8");
    assert_result(RUN("xml2reload", "--encoding=utf-8", "in.xml", "out.reld"), "a='%EB'");
    assert_result(RUN("xml2reload", "--encoding=latin1", "in.xml", "out.reld"), "a='%C3%AB'");
}
#endif

Test(xml2reload, gives_the_place_of_an_error_and_leaves_the_output)
{
    assert_reads("<old/>", "old");
    assert_refuses("\n\n<a>\n<b>1</c></a>", "in.xml:4:7: in /b: ill-formed XML: mismatched tag");
    assert_refuses("<a><b>", "in /b: the file ends before");
    assert_refuses("", "in.xml:1:1: the file is empty");
    assert_failure(RUN("xml2reload", "out.reld", "in.xml"), 1, "a RELOAD document, not XML");
    assert_text(sketch_of_file("out.reld"), "old");
}

Test(xml2reload, refuses_what_it_would_have_to_drop)
{
    assert_refuses("<a><b/>x</a>", "stray text");
    assert_refuses("<a><r:ws>x</r:ws>y</a>", "stray text");
    assert_refuses("<a>x<r:ws>y</r:ws></a>", "whole value");
    assert_refuses("<r:ws>x</r:ws>", "whole value");
    assert_refuses("<a><r:ws><b/></r:ws></a>", "only text");
    assert_refuses("<a><r:ws k='1'/></a>", "k=\"1\" has no meaning");
    assert_refuses("<a r:encoding='hex'/>", "r:encoding=\"hex\" has no meaning");
    assert_refuses("<a r:name='b'/>", "r:name=\"b\" has no meaning");
    assert_refuses("<r:other/>", "no element <r:other>");
    assert_refuses("<a r:encoding='base64'>Y!Bi</a>", "base64");
    assert_refuses("<a><r:ws r:type='float'>x</r:ws></a>", "expected a float");
    assert_refuses("<a>9223372036854775808</a>", "64 bits");
    assert_refuses("<a>18446744073709551617</a>", "64 bits");
    assert_refuses("<r:_ r:base64-name='AA=='/>", "NUL");
}

Test(xml2reload, refuses_a_short_dump)
{
    sketch_write("in.reld", "a{b=#400}");
    assert_failure(run_shell("reload2xml --short in.reld | xml2reload - in.reld"), 1, "--short");
    assert_refuses("<a>(## ZSTRING length 1280 hash 3F2A ##)</a>", "--short");
}

static struct run convert_under_a_gigabyte(struct bytes xml)
{
    write_and_free("in.xml", xml);
    return run_shell("%s ulimit -t 10; xml2reload in.xml out.reld",
                     MEMORY_IS_MEASURABLE ? "ulimit -v 1000000;" : "");
}

Test(xml2reload, refuses_entity_bombs_and_external_entities)
{
    struct bytes xml = {};
    bytes_print(&xml, "<!DOCTYPE a [<!ENTITY e0 'ha'>");
    for (int level = 0; level < 40; level++)
        bytes_print(&xml, "<!ENTITY e%d '&e%d;&e%d;'>", level + 1, level, level);
    bytes_print(&xml, "]><a>&e40;</a>");
    assert_failure(convert_under_a_gigabyte(xml), 1, "entities are not read");
    assert_refuses("<!DOCTYPE a SYSTEM 'a.dtd'><a k='&e;'/>", "entities are not read");
}

Test(xml2reload, refuses_deep_nesting)
{
    struct bytes xml = {};
    for (int level = 0; level < 3000000; level++)
        bytes_append(&xml, "<a>", 3);
    assert_failure(convert_under_a_gigabyte(xml), 1, "depth limit of 1024");
}

Test(xml2reload, refuses_more_names_than_the_engine_reads)
{
    struct bytes xml = {};
    bytes_print(&xml, "<a>");
    for (int name = 0; name < RELOAD_MAX_NAMES; name++)
        bytes_print(&xml, "<n%d/>", name);
    assert_failure(convert_under_a_gigabyte(xml), 1, "32767 different names");
}

Test(xml2reload, reports_a_lack_of_memory_wherever_it_strikes)
{
    if (!MEMORY_IS_MEASURABLE)
        cr_skip_test("the sanitizer needs unlimited address space");
    sketch_write("in.reld", "a{b=#3000000}");
    assert_success(RUN("reload2xml", "in.reld", "in.xml"));
    int failures = 0;
    for (int kilobytes = 4000; kilobytes < 100000; kilobytes += 500) {
        if (run_shell("ulimit -v %d; xml2reload --version", kilobytes).status != 0)
            continue;
        struct run run = run_shell("ulimit -v %d; xml2reload in.xml out.reld", kilobytes);
        if (run.status == 0)
            break;
        failures++;
        assert_failure(run, 1, "memory");
        assert_text(test_list_folder("."), "in.reld in.xml");
    }
    cr_assert_gt(failures, 0);
    assert_success(RUN("cmp", "in.reld", "out.reld"));
}

Test(xml2reload, keeps_binary_data_off_a_terminal)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
        cr_skip_test("there are no pseudo-terminals");
    test_write_text("in.xml", "<a/>");
    const char *name = ptsname(terminal);
    assert_failure(run_shell("xml2reload in.xml - >%s", name), 1, "terminal");
    assert_failure(run_shell("xml2reload in.xml %s", name), 1, "terminal");
    assert_failure(run_shell("reload2json - <%s", name), 1, "terminal");
    close(terminal);
}

Test(xml2reload, never_replaces_the_second_of_two_xml_files)
{
    test_write_text("a.xml", "<a/>");
    test_write_text("b.xml", "<b/>");
    assert_failure(run_shell("xml2reload *.xml"), 1, "b.xml: this is a text file");
    cr_assert(test_file_holds("b.xml", "<b/>", 4));
}

Test(xml2reload, saves_a_document_into_a_game_but_never_over_it)
{
    struct bytes game = {};
    build_lump(&game, "B.XML", "<b/>", 4);
    write_and_free("game.rpg", game);
    assert_failure(RUN("xml2reload", "game.rpg/b.xml", "game.rpg"), 1, "a whole game");
    assert_success(RUN("xml2reload", "game.rpg/b.xml", "game.rpg/a.reld"));
    assert_text(sketch_of_file("game.rpg/a.reld"), "b");
    assert_failure(RUN("xml2reload", "game.rpg/none.xml", "out"), 1, "game.rpg/none.xml: ");
}

#ifdef HAVE_ZLIB
Test(xml2reload, inflates_every_member_of_gzipped_text)
{
    write_and_free("first.gz", build_gzip("<a>", 3));
    write_and_free("second.gz", build_gzip("1</a>", 5));
    assert_result(run_shell("cat first.gz second.gz | xml2reload - - >out.reld"), "a=1");
    cr_assert_eq(truncate("first.gz", 20), 0);
    assert_failure(RUN("xml2reload", "first.gz", "out"), 1, "cut short");
}
#endif
