#include "fixture.h"

#include <glob.h>

const char *text_of(ReloadNode node, const ReloadPrintOptions *options)
{
    static struct bytes text;
    bytes_free(&text);
    ReloadWriter writer = bytes_writer(&text);
    ReloadError error;
    ReloadStatus status = Reload_PrintText(node, &writer, options, &error);
    cr_assert_eq(status, RELOAD_OK, "%s", status == RELOAD_OK ? "" : error.message);
    return text.data;
}

ReloadDoc parse_exactly(const char *text, size_t size, const ReloadParseOptions *options,
                        ReloadError *error)
{
    char *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    memcpy(copy, text ? text : "", size);
    ReloadDoc doc = Reload_ParseText(copy, size, options, error);
    free(copy);
    return doc;
}

ReloadDoc parse(const char *text)
{
    ReloadError error;
    ReloadDoc doc = parse_exactly(text, strlen(text), nullptr, &error);
    if (!Reload_IsDocument(doc))
        cr_assert_fail("%.200s: %s", text, error.message);
    return doc;
}

void assert_parses_as(const char *text, const char *sketch)
{
    ReloadDoc doc = parse(text);
    assert_tree(Reload_DocumentRoot(doc), sketch);
    Reload_FreeDocument(doc);
}

void assert_refused(const char *text, ReloadStatus status, const char *message)
{
    ReloadError error = {};
    ReloadDoc doc = parse_exactly(text, strlen(text), nullptr, &error);
    cr_assert_eq(Reload_DocumentStatus(doc, nullptr), status, "%.200s: %s", text, error.message);
    assert_status(error.status, status);
    assert_contains(error.message, message);
}

size_t for_each_data_file(const char *pattern, void (*check)(const char *path))
{
    glob_t files;
    cr_assert_eq(glob(data_path("%s", pattern), 0, nullptr, &files), 0, "nothing at %s", pattern);
    size_t count = files.gl_pathc;
    for (size_t i = 0; i < count; i++)
        check(files.gl_pathv[i]);
    globfree(&files);
    return count;
}
