/*
 * usage: survey lazy|windowed|eager <PATHS
 * Prints a line for each document: path, bytes, nodes, checksum and the digests of its bytes and of
 * its text form. All of it passes through the library, for conformance.sh to compare.
 */
#include "support/bytes.h"
#include "support/require.h"
#include "support/sha256.h"

#include <reload/reload.h>

#include <inttypes.h>

struct totals {
    uint64_t nodes, checksum;
};

static struct totals walk(ReloadNode node)
{
    struct totals totals = {};
    while (Reload_IsNode(node)) {
        totals.nodes++;
        totals.checksum += Reload_NodeType(node) == RELOAD_INTEGER
                               ? (uint64_t)Reload_GetInteger(node)
                               : Reload_StringSize(node);
        ReloadNode next = Reload_GetFirstChild(node);
        for (; !Reload_IsNode(next) && Reload_IsNode(node); node = Reload_NodeParent(node))
            next = Reload_NextSibling(node);
        node = next;
    }
    return totals;
}

static struct bytes print(ReloadDoc doc, bool exact)
{
    struct bytes text = {};
    ReloadWriter writer = bytes_writer(&text);
    ReloadPrintOptions options = {.exact = exact};
    REQUIRE(Reload_PrintText(Reload_DocumentRoot(doc), &writer, &options, nullptr) == RELOAD_OK);
    return text;
}

static struct bytes save(ReloadDoc doc)
{
    struct bytes saved = {};
    ReloadWriter writer = bytes_writer(&saved);
    REQUIRE(Reload_SaveDocumentToWriter(doc, &writer, nullptr, nullptr) == RELOAD_OK);
    return saved;
}

static struct bytes save_through_text(ReloadDoc doc)
{
    struct bytes text = print(doc, true);
    ReloadDoc parsed = Reload_ParseText(text.data, text.size, nullptr, nullptr);
    struct bytes saved = save(parsed);
    Reload_FreeDocument(parsed);
    bytes_free(&text);
    return saved;
}

static void survey(const char *path, const ReloadOptions *options)
{
    ReloadDoc doc = Reload_LoadDocument(path, options, nullptr);
    struct bytes text = print(doc, false);
    struct bytes saved = options->no_delay ? save_through_text(doc) : save(doc);
    struct totals totals = walk(Reload_DocumentRoot(doc));
    REQUIRE(Reload_DocumentStatus(doc, nullptr) == RELOAD_OK);

    printf("%s\t%zu\t%" PRIu64 "\t%" PRId64 "\t%s\t%s\n", path, saved.size, totals.nodes,
           (int64_t)totals.checksum, sha256_of(saved.data, saved.size).hex,
           sha256_of(text.data, text.size).hex);
    bytes_free(&saved);
    bytes_free(&text);
    Reload_FreeDocument(doc);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    ReloadOptions options = {.no_delay = strcmp(argv[1], "eager") == 0};
    if (strcmp(argv[1], "windowed") == 0)
        options = (ReloadOptions){.whole_read_limit = RELOAD_NO_WHOLE_READS, .window_size = 512};

    char path[1024];
    while (fgets(path, sizeof path, stdin)) {
        path[strcspn(path, "\n")] = '\0';
        survey(path, &options);
    }
    return 0;
}
