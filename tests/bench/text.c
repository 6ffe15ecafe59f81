/* The text form in and out, beside pugixml with the same tree as XML. */
#include "bench.h"

#include <stdlib.h>

static void write_text(const struct bench_input *input, FILE *file)
{
    ReloadDoc doc = bench_open(input->path);
    ReloadWriter writer = bench_file_writer(file);
    ReloadError error;
    bench_require(Reload_PrintText(Reload_DocumentRoot(doc), &writer, nullptr, &error), &error);
    Reload_FreeDocument(doc);
}

static const struct bench_format text_form = {"kdl", write_text};

static uint64_t print_document(ReloadDoc doc)
{
    uint64_t size = 0;
    ReloadWriter writer = bench_counting_writer(&size);
    ReloadError error;
    bench_require(Reload_PrintText(Reload_DocumentRoot(doc), &writer, nullptr, &error), &error);
    return 0;
}

static uint64_t print_loaded(struct bench_trial *trial)
{
    return print_document(trial->doc);
}

static uint64_t print_streaming(struct bench_trial *trial)
{
    ReloadDoc doc = bench_open(trial->path);
    print_document(doc);
    Reload_FreeDocument(doc);
    return 0;
}

static uint64_t parse(struct bench_trial *trial)
{
    size_t size;
    char *text = bench_read_file(trial->path, &size);
    ReloadError error;
    ReloadDoc doc = Reload_ParseText(text, size, nullptr, &error);
    bench_require(Reload_DocumentStatus(doc, nullptr), &error);
    free(text);
    Reload_FreeDocument(doc);
    return 0;
}

BENCH_WORKLOADS({"text-out",
                 "Print a loaded tree, indented, to nowhere. The streaming case also "
                 "opens, reads and checks the file.",
                 .inputs = "real 1mb 50mb"},
                {"text-in",
                 "Read a text file, build its whole tree and free it. pugixml's XML has "
                 "no indents, and it leaves numbers and base64 as text.",
                 .inputs = "real 1mb 50mb"})

BENCH_CASES({"text-out", "libreload", BENCH_OURS, .run = print_loaded,
             .prepare = bench_load_document},
            {"text-out", "streaming", BENCH_OURS, .run = print_streaming},
            {"text-out", "pugixml", BENCH_PEER, bench_pugixml_print, &bench_xml,
             .prepare = bench_pugixml_load, .release = bench_pugixml_free},
            {"text-in", "libreload", BENCH_OURS, parse, .format = &text_form},
            {"text-in", "pugixml", BENCH_PEER, bench_pugixml_parse, .format = &bench_xml})
