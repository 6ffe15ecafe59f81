/* reload2xml: prints a document as XML. */
#include "common/common.h"
#include "convert/xml.h"

#include <stdlib.h>

struct job {
    struct input input;
    bool shorten;
};

static ReloadStatus produce(void *context, const ReloadWriter *writer, ReloadError *error)
{
    const struct job *job = context;
    return xml_write(Reload_DocumentRoot(job->input.document), writer, job->shorten, error);
}

int main(int argc, char **argv)
{
    tool_start("reload2xml", &argc, &argv);
    struct job job = {};
    bool debug;
    const struct tool_option options[] = {
        {"short", .help = "leave out strings over 300 bytes; xml2reload refuses the result",
         .flag = &job.shorten},
        {"debug", .help = "as in the engine: keep every type, which is always done",
         .flag = &debug},
        {},
    };
    const struct command command = {
        .operands = "IN [OUT]",
        .min_operands = 1,
        .max_operands = 2,
        .summary = "Write a RELOAD document as XML, to OUT or standard output.",
        .details = "IN is a file, a lump such as game.rpg/heroes.reld, or - for standard input.",
        .options = options,
    };
    char **paths = parse_command_line(&command, argc, argv).items;

    ReloadError error;
    ReloadStatus status = input_open_document(&job.input, paths[0], nullptr, &error);
    if (status == RELOAD_OK)
        status = output_text(paths[1], produce, &job, &error);
    input_release(&job.input);
    return tool_finish(report_status(status, &error), EXIT_FAILURE);
}
