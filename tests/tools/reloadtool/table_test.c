/* The way from find, through an editor or a spreadsheet, to set --from. */
#include "fixture.h"

static struct run set_from(const char *table)
{
    run_write("table", table, SIZE_MAX);
    return TOOL("set", "--from", "table");
}

Test(reloadtool_table, guards_what_a_spreadsheet_would_change_and_nothing_else)
{
    static const char *const cases[][2] = {
        {"'=1+1'", "\\&=1+1"},
        {"'007'", "\\&007"},
        {"'-x'", "\\&-x"},
        {"'@a'", "\\&@a"},
        {"'%27tis'", "\\&'tis"},
        {"'%22q%22'", "\\&\"q\""},
        {"' a '", "\\& a \\&"},
        {"'True'", "\\&True"},
        {"'1/2'", "\\&1/2"},
        {"'May 5'", "\\&May 5"},
        {"'1e5'", "\\&1e5"},
        {"'$5'", "\\&$5"},
        {"'(utf8)x'", "\\&(utf8)x"},
        {"2147483647", "\\&2147483647"},
        {"0.30000000000000004", "\\&0.30000000000000004"},
        {"-0.0", "\\&-0.0"},
        {"-5", "-5"},
        {"0.25", "0.25"},
        {"'100 gold'", "100 gold"},
        {"'May'", "May"},
        {"'%5C&%86'", "\\\\&\\u{86}"},
        {"'%C3%AB'", "(utf8)\"ë\""},
        {"'%00'", "(base64)\"AA==\""},
        {"''", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char sketch[64], row[64];
        snprintf(sketch, sizeof sketch, "r{v=%s}", cases[i][0]);
        snprintf(row, sizeof row, "a\t\t/v\t%s\n", cases[i][1]);
        write_document("a", sketch);
        assert_text(assert_success(TOOL("find", "v", "a")), row);
        assert_text(assert_success(set_from(row)), "");
    }
}

Test(reloadtool_table, gives_each_value_the_type_of_its_node)
{
    write_document("a", "r{s='' t='' i=0 f=0.5 n}");
    assert_success(set_from("a\t\ts\t=1+1\na\t\tt\t007\na\t\ti\t007\na\t\tf\t−3\na\t\tn\t\n"));
    assert_text(sketch_of_file("a"), "r{s='=1+1' t='007' i=7 f=-3.0 n}");
}

Test(reloadtool_table, reads_the_same_however_it_was_saved)
{
    static const char *const tables[] = {
        "g\tl\t/\"\"/s\tZoë, \"a\"\\nb\ng\tl\t/e\t\n",
        "g\tl\t/\"\"/s\tZoë, \"a\"\\nb\r\ng\tl\t/e\t\r\n",
        "g\tl\t/\"\"/s\tZoë, \"a\"\\nb\rg\tl\t/e\t",
        "\xef\xbb\xbfg\tl\t/\"\"/s\tZoë, \"a\"\\nb\ng\tl\t/e\n",
        "\n  \ng\tL\t/\"\"/s\tZoë, \"a\"\\nb \t\t\n\t\t\t\n g\t l\t /e \n\n",
        "File\tLump\tPath\tValue\ng\tl\t\"/\"\"\"\"/s\"\t\"Zoë, \"\"a\"\"\\nb\"\n",
        "\"g\"\t\"l\"\t\"/e\"\t\"\"\r\n\"g\"\tl\t/\"\"/s\t\"Zoë, \"\"a\"\"\r\nb\"\r\n",
        "g,l,\"/\"\"\"\"/s\",\"Zoë, \"\"a\"\"\nb\"\r\ng,l,/e,\r\n",
        "\n\"g\";l;/e;\ng;l;/\"\"/s;Zoë, \"a\"\\nb\n;;;\n",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        WRITE_GAME("g", "L", "r{_{s='old'} e=''}");
        assert_text(assert_success(set_from(tables[i])),
                    "g/l: /\"\"/s: \"old\" -> \"Zoë, \\\"a\\\"\\nb\"\n");
        assert_text(assert_success(TOOL("get", "-r", "g/l", "*/s")), "Zo\xeb, \"a\"\nb");
    }
}

Test(reloadtool_table, reads_utf16_and_a_named_encoding)
{
    write_document("a", "r{s=''}");
    run_write("wide",
              "\xff\xfe"
              "a\0\t\0\t\0s\0\t\0\xeb\0\r\0\n",
              18);
    struct run run = TOOL("set", "--from", "wide");
    if (strstr(run.errors, "iconv"))
        cr_skip_test("built without iconv");
    assert_text(assert_success(run), "a: s: \"\" -> \"ë\"\n");
    run_write("marked",
              "\xef\xbb\xbf"
              "a\t\ts\të",
              SIZE_MAX);
    assert_text(assert_success(TOOL("set", "--from", "marked", "--encoding", "windows-1252")), "");
    assert_failure(set_from("\na\t\ts\t\xe9\n"), 1, "line 2: byte 0xe9 is not UTF-8");
    assert_text(assert_success(TOOL("set", "--from", "table", "--encoding", "windows-1252")),
                "a: s: \"ë\" -> \"é\"\n");
}

Test(reloadtool_table, keeps_quotes_that_someone_typed_and_the_rows_between_them)
{
    write_document("a", "r{s='' t='' u=''}");
    assert_success(set_from("a\t\ts\t\"Hi,\" I said\na\t\tt\t\"Open\na\t\tu\tShut\"\n"));
    assert_text(assert_success(run_shell("for n in s t u; do reloadtool get a $n; done")),
                "\"Hi,\" I said\n\"Open\nShut\"\n");
}

Test(reloadtool_table, saves_no_file_if_any_row_is_bad)
{
    static const char *const cases[][2] = {
        {"b\t\ti\t1,000", "not an integer"},
        {"b\t\ti\t1.23457E+11", "not an integer"},
        {"b\t\ts\tZoë’s", "’"},
        {"b\t\ts\tC:\\files", "backslash"},
        {"b\t\ts\tends\\", "backslash"},
        {"b\t\ts", "ends after the path"},
        {"b\t\ts\told\tnew", "fourth column"},
        {"b,,s,new", "tab-separated"},
        {"b\t\t\tnew", "path, is empty"},
        {"\t\ts\tnew", "file, is empty"},
        {"b\t\tq\t1", "nothing matches"},
        {"b\t\t*\t1", "several"},
        {"b\t\t/\t1", "null"},
        {"b\tl\ts\t1", "no lump 'l'"},
        {"c\t\ts\t1", "c: "},
        {"-\t\ts\t1", "standard input"},
    };
    write_document("a", "r{x=1}");
    write_document("b", "r{i=1 s='old'}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char table[64];
        snprintf(table, sizeof table, "a\t\tx\t2\n%s\n", cases[i][0]);
        struct run run = set_from(table);
        assert_failure(run, 1, cases[i][1]);
        assert_contains(run.errors, "table: line 2: ");
        assert_text(run.output, "");
    }
    assert_failure(set_from("\n"), 1, "no rows");
    assert_text(sketch_of_file("a"), "r{x=1}");
    assert_text(sketch_of_file("b"), "r{i=1 s='old'}");
}

Test(reloadtool_table, lists_all_bad_rows_at_once)
{
    write_document("a", "r{x=1}");
    const char *errors = set_from("a\t\tx\tone\na\t\ty\t2\n").errors;
    assert_contains(errors, "line 1: ");
    assert_contains(errors, "line 2: ");
}

Test(reloadtool_table, refuses_two_values_for_one_node_however_it_is_named)
{
    WRITE_GAME("g", "L", "r{x=1}");
    assert_failure(set_from("g\tl\tx\t1\ng\tL\t/x[1]\t2\n"), 1, "line 1: a later line");
    assert_failure(set_from("g\tl\tx\t1\n./g\tl\tx\t2\n"), 1, "line 1: a later line");
    assert_success(set_from("g\tl\tx\t2\ng\tl\tx\t2\n"));
}

Test(reloadtool_table, follows_every_path_before_it_changes_a_key)
{
    write_document("a", "r{h=0{n='a'} h=1{n='b'}}");
    assert_success(set_from("a\t\th[0]\t1\na\t\th[0]/n\tA\na\t\th[1]\t0\na\t\th[1]/n\tB\n"));
    assert_text(sketch_of_file("a"), "r{h=1{n='A'} h=0{n='B'}}");
}

Test(reloadtool_table, changes_no_lump_of_a_game_if_one_cannot_be_saved)
{
    write_document("one", "r{x=1}");
    write_damaged_document("two");
    assert_success(run_shell("mkdir d; mv one two d; reloadtool pack d g; cp g copy"));
    assert_failure(set_from("g\tone\tx\t2\ng\ttwo\tgood\t2\n"), 1, "byte");
    assert_failure(set_from("g/one\t\tx\t2\ng/two\t\tgood\t2\n"), 1, "byte");
    assert_success(RUN("cmp", "g", "copy"));
}

Test(reloadtool_table, takes_rows_of_several_files_in_any_order)
{
    WRITE_GAME("=g", "A", "r{x=1 y=1}", "B", "r{x=2}");
    write_document("d ë", "r{x=3 y=3}");
    assert_success(run_shell("reloadtool find '*' =g d* | sort -t/ -k2 | sed 's/$/0/' >table"));
    const char *planned = assert_success(TOOL("set", "-n", "--from", "table"));
    assert_text(assert_success(run_shell("reloadtool set --from - <table")), planned);
    assert_text(sketch_of_file("=g/a"), "r{x=10 y=10}");
    assert_text(sketch_of_file("=g/b"), "r{x=20}");
    assert_text(sketch_of_file("d ë"), "r{x=30 y=30}");
}

Test(reloadtool_table, holds_every_value_of_real_games_and_edge_cases_exactly)
{
    skip_without_data();
    assert_success(run_shell("reloadtool find '**' '%s' '%s'/* '%s'/*.reld >table",
                             data_path("corpus/games/test.rpg"), data_path("corpus/loose"),
                             data_path("cases/good")));
    assert_text(assert_success(TOOL("set", "--dry-run", "--from", "table")), "");
}
