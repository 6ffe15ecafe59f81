/* reload2json: prints a document as JSON. */
#include "common/common.h"
#include "convert/json.h"

#include <stdlib.h>

static ReloadStatus produce(void *context, const ReloadWriter *writer, ReloadError *error)
{
    const struct input *input = context;
    return json_write(Reload_DocumentRoot(input->document), writer, error);
}

int main(int argc, char **argv)
{
    static const struct command command = {
        .operands = "IN [OUT]",
        .min_operands = 1,
        .max_operands = 2,
        .summary = "Write a RELOAD document as JSON, to OUT or standard output.",
        .details = "IN is a file, a lump such as game.rpg/heroes.reld, or - for standard input.\n"
                   "Each node is an object with a name, type, value and children.",
    };
    tool_start("reload2json", &argc, &argv);
    char **paths = parse_command_line(&command, argc, argv).items;

    struct input input;
    ReloadError error;
    ReloadStatus status = input_open_document(&input, paths[0], nullptr, &error);
    if (status == RELOAD_OK)
        status = output_text(paths[1], produce, &input, &error);
    input_release(&input);
    return tool_finish(report_status(status, &error), EXIT_FAILURE);
}
