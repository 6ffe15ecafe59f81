/* XML and JSON: the writers beside pugixml, and the reader beside Expat alone. */
#include "bench.h"

#include "convert/json.h"
#include "convert/xml.h"

#include <expat.h>
#include <stdlib.h>

static void write_xml(ReloadDoc document, const ReloadWriter *writer)
{
    ReloadError error = {};
    bench_require(xml_write(Reload_DocumentRoot(document), writer, false, &error), &error);
}

static uint64_t print_xml(struct bench_trial *trial)
{
    uint64_t size = 0;
    ReloadWriter writer = bench_counting_writer(&size);
    write_xml(trial->doc, &writer);
    return 0;
}

static uint64_t print_json(struct bench_trial *trial)
{
    uint64_t size = 0;
    ReloadWriter writer = bench_counting_writer(&size);
    ReloadError error = {};
    bench_require(json_write(Reload_DocumentRoot(trial->doc), &writer, &error), &error);
    return 0;
}

static void write_xml_file(const struct bench_input *input, FILE *file)
{
    ReloadDoc document = bench_open(input->path);
    ReloadWriter writer = bench_file_writer(file);
    write_xml(document, &writer);
    Reload_FreeDocument(document);
}

static const struct bench_format xml_form = {"dialect.xml", write_xml_file};

static struct saved_file read_file(const char *path)
{
    struct saved_file file;
    ReloadError error;
    bench_require(saved_file_read_text(&file, path, nullptr, &error), &error);
    return file;
}

static uint64_t parse_xml(struct bench_trial *trial)
{
    struct saved_file file = read_file(trial->path);
    ReloadDoc document;
    ReloadError error;
    bench_require(xml_read(&file, &(struct xml_read_options){}, &document, &error), &error);
    saved_file_free(&file);
    Reload_FreeDocument(document);
    return 0;
}

static void ignore_start(void *, const char *, const char **)
{
}

static void ignore_end(void *, const char *)
{
}

static void ignore_text(void *, const char *, int)
{
}

static uint64_t run_expat(struct bench_trial *trial)
{
    struct saved_file file = read_file(trial->path);
    XML_Parser parser = XML_ParserCreate(nullptr);
    XML_SetElementHandler(parser, ignore_start, ignore_end);
    XML_SetCharacterDataHandler(parser, ignore_text);
    if (XML_Parse(parser, file.bytes, (int)file.size, XML_TRUE) != XML_STATUS_OK)
        bench_fail("%s: %s", trial->path, XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    saved_file_free(&file);
    return 0;
}

BENCH_WORKLOADS({"xml-out", "Print a loaded tree as indented XML, to nowhere.",
                 .inputs = "real 1mb 50mb"},
                {"json-out",
                 "Print a loaded tree as indented JSON, to nowhere. pugixml prints XML.",
                 .inputs = "real 1mb 50mb"},
                {"xml-in",
                 "Read an XML file, build its whole tree and free it. The floor is Expat with "
                 "callbacks that do nothing.",
                 .inputs = "real 1mb 50mb"})

BENCH_CASES({"xml-out", "libreload", BENCH_OURS, print_xml, .prepare = bench_load_document},
            {"xml-out", "pugixml", BENCH_PEER, bench_pugixml_print, &bench_xml,
             .prepare = bench_pugixml_load, .release = bench_pugixml_free},
            {"json-out", "libreload", BENCH_OURS, print_json, .prepare = bench_load_document},
            {"json-out", "pugixml", BENCH_PEER, bench_pugixml_print, &bench_xml,
             .prepare = bench_pugixml_load, .release = bench_pugixml_free},
            {"xml-in", "libreload", BENCH_OURS, parse_xml, .format = &xml_form},
            {"xml-in", "Expat alone", BENCH_FLOOR, run_expat, .format = &xml_form})
