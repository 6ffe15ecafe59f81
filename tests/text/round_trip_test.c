#include "fixture.h"

/* Prints a document with its name table, and requires the text to give the same bytes. */
static void assert_comes_back(struct bytes original, bool ascii)
{
    ReloadDoc doc = Reload_LoadDocumentFromMemory(original.data, original.size, nullptr, nullptr);
    const ReloadPrintOptions options = {.exact = true, .ascii = ascii};
    ReloadDoc copy = parse(text_of(Reload_DocumentRoot(doc), &options));
    struct bytes saved = saved_bytes(copy, nullptr);
    cr_assert(bytes_equal(saved, original.data, original.size));
    Reload_FreeDocument(copy);
    Reload_FreeDocument(doc);
    bytes_free(&saved);
    bytes_free(&original);
}

/* From pieces that each mean something to the printer or the parser. Some strings are long. */
static struct bytes random_string(struct random *random)
{
    static const char *const pieces[] = {"a",
                                         "name",
                                         "true",
                                         "inf",
                                         "-",
                                         ".",
                                         "1",
                                         " ",
                                         "\"",
                                         "\\",
                                         "#",
                                         "{",
                                         "}",
                                         "/",
                                         "=",
                                         "@",
                                         "\n",
                                         "\r",
                                         "\t",
                                         "\x7F",
                                         "é",
                                         "日",
                                         "😀",
                                         "\xC2\x85",
                                         "\xE2\x80\xA8",
                                         "\xEF\xBB\xBF",
                                         "\xE9",
                                         "\xA0",
                                         "\x1B"};
    size_t kinds = 1 + random_below(random, COUNT_OF(pieces));
    size_t count = random_below(random, random_below(random, 100) ? 5 : 30000);
    struct bytes string = {};
    bytes_append(&string, "", 0);
    for (size_t i = 0; i < count; i++) {
        const char *piece = pieces[random_below(random, kinds)];
        bytes_append(&string, piece, strlen(piece));
    }
    return string;
}

static void add_random_node(struct builder *builder, struct random *random, size_t child_count)
{
    struct bytes name = random_string(random);
    struct bytes string = random_string(random);
    int64_t bits = (int64_t)random_next(random);
    const ReloadValue values[] = {Reload_Null(),
                                  Reload_Integer(bits / ((int64_t)1 << random_below(random, 63))),
                                  {.type = RELOAD_FLOAT, .integer = bits},
                                  Reload_Bytes(string.data, string.size),
                                  Reload_Bytes(&bits, random_below(random, sizeof bits))};
    builder_add(builder, name.data, values[random_below(random, 5)], child_count);
    bytes_free(&name);
    bytes_free(&string);
}

Test(round_trip, random_trees_come_back_byte_for_byte)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct random random = {seed};
        struct builder builder = {};
        for (size_t made = 0, promised = 1; made < promised; made++) {
            size_t child_count = promised < 500 ? random_below(&random, 4) : 0;
            add_random_node(&builder, &random, child_count);
            promised += child_count;
        }
        assert_comes_back(builder_finish(&builder), seed % 2);
    }
}

Test(round_trip, a_parsed_tree_is_linked_both_ways_and_can_be_edited)
{
    struct bytes text = {};
    bytes_print(&text, "a {\n  b {\n    c 1\n    d \"x\"\n  }\n  e\n  f\n}%80s", "");
    ReloadDoc doc = parse(text.data);
    ReloadNode root = Reload_DocumentRoot(doc);
    ReloadNode e = Reload_PrevSibling(Reload_GetLastChild(root));
    ReloadNode b = Reload_PrevSibling(e);
    assert_ok(Reload_AddChild(e, Reload_GetLastChild(b)));
    assert_ok(Reload_SetString(Reload_GetFirstChild(e), "a_longer_string_than_before",
                               RELOAD_TERMINATED));
    assert_ok(Reload_FreeNode(Reload_GetFirstChild(b)));
    Reload_AppendChildNode(b, "g", Reload_Null());
    assert_tree(root, "a{b{g} e{d='a_longer_string_than_before'} f}");
    Reload_FreeDocument(doc);
    bytes_free(&text);
}

Test(round_trip, the_deepest_and_very_wide_trees_come_back)
{
    assert_comes_back(build_chain(RELOAD_DEFAULT_MAX_DEPTH), false);
    assert_comes_back(build_list(1000000), false);
}

Test(round_trip, the_corpus_comes_back_byte_for_byte)
{
    skip_without_data();
    struct corpus_document document;
    size_t count = 0;
    for (; corpus_document(count, &document); count++)
        assert_comes_back(test_read_file_or_lump(document.path), count % 2);
    cr_assert_eq(count, CORPUS_DOCUMENTS);
}

Test(round_trip, the_corpus_prints_as_listed_in_every_loading_mode)
{
    skip_without_data();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++) {
        struct bytes first = {};
        for (size_t mode = 0; mode < LOAD_MODES; mode++) {
            ReloadDoc doc = load_in_mode(&load_modes[mode], document.path, nullptr, nullptr);
            const char *text = text_of(Reload_DocumentRoot(doc), nullptr);
            if (!mode)
                bytes_append(&first, text, strlen(text));
            cr_assert(bytes_equal(first, text, strlen(text)), "%s, %s", document.name,
                      load_modes[mode].name);
            Reload_FreeDocument(doc);
        }
        struct sha256 digest = sha256_of(first.data, first.size);
        cr_assert_str_eq(digest.hex, document.text_sha256, "%s", document.name);
        bytes_free(&first);
    }
}

static void check_edge_case(const char *text_path)
{
    char path[DATA_PATH_CAPACITY];
    (void)snprintf(path, sizeof path, "%.*s.reld", (int)(strlen(text_path) - strlen(".kdl")),
                   text_path);
    struct bytes expected = test_read_file(text_path);
    ReloadDoc doc = Reload_LoadDocument(path, nullptr, nullptr);
    assert_text(text_of(Reload_DocumentRoot(doc), nullptr), expected.data);

    ReloadDoc parsed = parse(expected.data);
    assert_text(text_of(Reload_DocumentRoot(parsed), nullptr), expected.data);
    Reload_FreeDocument(parsed);
    Reload_FreeDocument(doc);
    bytes_free(&expected);
}

Test(round_trip, the_edge_cases_print_and_parse_as_expected)
{
    skip_without_data();
    cr_assert_geq(for_each_data_file("cases/good/*.kdl", check_edge_case), 15);
}
