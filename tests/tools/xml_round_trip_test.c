#include "convert_support.h"

#include <glob.h>
#include <math.h>

SCRATCH_SUITE(xml_round_trip);

static void assert_survives(const char *path)
{
    assert_success(RUN("reload2xml", path, "trip.xml"));
    assert_success(RUN("xml2reload", "trip.xml", "trip.reld"));
    ReloadDoc before = Reload_LoadDocument(path, nullptr, nullptr);
    ReloadDoc after = Reload_LoadDocument("trip.reld", nullptr, nullptr);
    bool equal = false;
    assert_ok(Reload_CompareNodes(Reload_DocumentRoot(before), Reload_DocumentRoot(after), nullptr,
                                  &equal, nullptr));
    cr_assert(equal, "%s has changed", path);
    Reload_FreeDocument(before);
    Reload_FreeDocument(after);
}

Test(xml_round_trip, keeps_every_corpus_document)
{
    skip_without_data();
    struct corpus_document document;
    size_t count = 0;
    for (; corpus_document(count, &document); count++)
        assert_survives(document.path);
    cr_assert_eq(count, CORPUS_DOCUMENTS);
}

Test(xml_round_trip, keeps_every_edge_case)
{
    skip_without_data();
    glob_t cases;
    cr_assert_eq(glob(data_path("cases/good/*.reld"), 0, nullptr, &cases), 0);
    for (size_t index = 0; index < cases.gl_pathc; index++)
        assert_survives(cases.gl_pathv[index]);
    globfree(&cases);
}

/* A few pieces that each mean something to XML or to its readers, in any order. */
static struct bytes random_text(struct random *random)
{
    static const char *const pieces[] = {"@",
                                         "@k",
                                         "a",
                                         "xmlns",
                                         "r:",
                                         "ws",
                                         "_",
                                         "0",
                                         "7",
                                         "-",
                                         ".",
                                         "e",
                                         " ",
                                         "\n",
                                         "\r",
                                         "\t",
                                         "&",
                                         "<",
                                         "]]>",
                                         "\"",
                                         "\x01",
                                         "\x7F",
                                         "\x85",
                                         "\xE9",
                                         "é",
                                         "\xE2\x80\xA8",
                                         "\xEF\xBF\xBE",
                                         "(## ZSTRING length 1",
                                         " ##)",
                                         "😀"};
    struct bytes text = {};
    bytes_append(&text, "", 0);
    for (size_t count = random_below(random, 4); count > 0; count--)
        bytes_print(&text, "%s", pieces[random_below(random, sizeof pieces / sizeof pieces[0])]);
    return text;
}

Test(xml_round_trip, keeps_a_random_tree_of_awkward_names_and_values)
{
    enum { RECORDS = 10000 };
    struct random random = {4};
    struct builder builder = {};
    builder_add(&builder, "root", Reload_Null(), RECORDS);
    for (size_t left = RECORDS; left > 0; left--) {
        struct bytes name = random_text(&random);
        struct bytes text = random_text(&random);
        int64_t bits = (int64_t)random_next(&random);
        const ReloadValue values[] = {
            Reload_Null(),
            Reload_Integer(bits / ((int64_t)1 << random_below(&random, 63))),
            {RELOAD_FLOAT, .integer = bits},
            Reload_String(text.data),
            Reload_String(text.data),
        };
        size_t child_count = random_below(&random, 4) == 0 ? 3 : 0;
        builder_add(&builder, random_below(&random, 4) == 0 ? "@k" : name.data,
                    values[random_below(&random, 5)], child_count);
        left += child_count;
        bytes_free(&name);
        bytes_free(&text);
    }
    write_and_free("in.reld", builder_finish(&builder));
    assert_survives("in.reld");
}

Test(xml_round_trip, keeps_a_string_of_64_megabytes)
{
    enum { SIZE = 64 << 20 };
    struct bytes string = bytes_pattern(SIZE);
    write_single_node("in.reld", Reload_Bytes(string.data, SIZE));
    assert_survives("in.reld");
    for (size_t index = 0; index < SIZE; index++)
        string.data[index] = (char)(index % 100 ? 'x' : '&');
    write_single_node("in.reld", Reload_Bytes(string.data, SIZE));
    bytes_free(&string);
    assert_survives("in.reld");
}

Test(xml_round_trip, keeps_the_deepest_tree_and_a_million_siblings)
{
    write_and_free("in.reld", build_chain(RELOAD_DEFAULT_MAX_DEPTH));
    assert_survives("in.reld");
    write_and_free("in.reld", build_list(1000000));
    assert_survives("in.reld");
}

/* The engine prints 16 digits of a float, and a whole one as an integer. */
static bool is_dumped_value(ReloadNode original, ReloadNode read)
{
    if (Reload_NodeType(original) == RELOAD_FLOAT)
        return (Reload_NodeType(read) == RELOAD_FLOAT || Reload_NodeType(read) == RELOAD_INTEGER) &&
               fabs(Reload_GetFloat(original) - Reload_GetFloat(read)) <=
                   fabs(Reload_GetFloat(original)) * 1e-15;
    size_t size;
    size_t read_size;
    const char *text = Reload_GetString(original, &size);
    const char *read_text = Reload_GetString(read, &read_size);
    return Reload_NodeType(original) == Reload_NodeType(read) && size == read_size &&
           memcmp(text, read_text, size) == 0;
}

static void assert_dumped_tree(ReloadNode original, ReloadNode read, const char *dump)
{
    assert_text(Reload_NodeName(read), Reload_NodeName(original));
    cr_expect(is_dumped_value(original, read), "%s: %s differs", dump, Reload_NodeName(read));
    cr_assert_eq(Reload_NumChildren(read), Reload_NumChildren(original), "%s", dump);
    for (size_t index = 0; index < Reload_NumChildren(original); index++)
        assert_dumped_tree(Reload_ChildByIndex(original, index), Reload_ChildByIndex(read, index),
                           dump);
}

/* The dump of "games/a.rpg/b" is "a.rpg--b.xml". */
static const char *engine_dump_of(const struct corpus_document *document)
{
    const char *name = strchr(document->name, '/') + 1;
    int length = (int)strcspn(name, "/");
    if (!name[length])
        return data_path("corpus/engine-xml/%s.xml", name);
    return data_path("corpus/engine-xml/%.*s--%s.xml", length, name, name + length + 1);
}

Test(xml_round_trip, reads_the_engines_dumps_into_the_original_trees)
{
    skip_without_data();
    size_t count = 0;
    struct corpus_document document;
    for (size_t index = 0; corpus_document(index, &document); index++) {
        const char *dump = engine_dump_of(&document);
        if (!test_file_exists(dump))
            continue;
        count++;
        struct run run = RUN("xml2reload", dump, "out.reld");
        if (strstr(dump, "choose_rpg_2018")) {
            assert_failure(run, 1, "ill-formed XML");
            continue;
        }
        assert_success(run);
        ReloadDoc original = Reload_LoadDocument(document.path, nullptr, nullptr);
        ReloadDoc read = Reload_LoadDocument("out.reld", nullptr, nullptr);
        assert_dumped_tree(Reload_DocumentRoot(original), Reload_DocumentRoot(read), dump);
        Reload_FreeDocument(original);
        Reload_FreeDocument(read);
    }
    glob_t dumps;
    cr_assert_eq(glob(data_path("corpus/engine-xml/*.xml"), 0, nullptr, &dumps), 0);
    cr_assert_eq(count, dumps.gl_pathc);
    globfree(&dumps);
}
