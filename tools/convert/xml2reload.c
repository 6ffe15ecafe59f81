/* xml2reload: builds a document from XML. */
#include "common/common.h"
#include "convert/xml.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    tool_start("xml2reload", &argc, &argv);
    struct xml_read_options read_options = {};
    const char *encoding = nullptr;
    const struct tool_option options[] = {
        ENCODING_OPTION(&encoding),
        {"utf8", .help = "store text as UTF-8, not as the Latin-1 that games display",
         .flag = &read_options.utf8},
        {},
    };
    const struct command command = {
        .operands = "IN OUT",
        .min_operands = 2,
        .max_operands = 2,
        .summary = "Build a RELOAD document from XML, as written by reload2xml or the engine.",
        .details = "OUT is a file or a lump such as game.rpg/heroes.reld. Either may be -.",
        .options = options,
    };
    char **paths = parse_command_line(&command, argc, argv).items;

    struct saved_file file;
    ReloadDoc document = {};
    ReloadError error;
    ReloadStatus status = saved_file_read_text(&file, paths[0], encoding, &error);
    if (status == RELOAD_OK)
        status = xml_read(&file, &read_options, &document, &error);
    saved_file_free(&file);
    if (status == RELOAD_OK)
        status = output_document(paths[1], document, nullptr, &error);
    Reload_FreeDocument(document);
    return tool_finish(report_status(status, &error), EXIT_FAILURE);
}
