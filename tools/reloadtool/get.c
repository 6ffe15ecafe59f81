#include "reloadtool/cell.h"
#include "reloadtool/commands.h"
#include "reloadtool/select.h"

#include "common/common.h"

static ReloadStatus print_as_text(ReloadNode node, ReloadValue value, ReloadError *error)
{
    struct blob line = {};
    if (value.type == RELOAD_STRING &&
        Reload_ClassifyString(value.string, value.size) != RELOAD_STRING_BINARY) {
        append_argument_text(&line, Reload_GetText(node, nullptr));
    } else if (value.type != RELOAD_NULL) {
        append_value(&line, value);
    }
    append_text(&line, "\n");
    ReloadStatus status = Reload_DocumentStatus(Reload_GetDocument(node), error);
    if (status == RELOAD_OK)
        print_and_clear(&line);
    free(line.data);
    return status;
}

static ReloadStatus print_value(ReloadDoc document, const char *path, bool raw, ReloadError *error)
{
    ReloadNode node;
    ReloadValue value;
    ReloadStatus status = select_one(document, path, &node, error);
    if (status == RELOAD_OK)
        status = read_value(node, &value, error);
    if (status != RELOAD_OK)
        return status;
    if (!raw)
        return print_as_text(node, value, error);
    size_t size;
    const char *bytes = Reload_GetString(node, &size);
    standard_output.write(standard_output.context, bytes, size);
    return RELOAD_OK;
}

int run_get(int argc, char **argv)
{
    bool raw = false;
    const struct tool_option options[] = {
        {"raw", 'r', nullptr, "write the stored bytes, and no line end", .flag = &raw},
        {},
    };
    const struct command command = {
        .name = "get",
        .operands = "FILE PATH",
        .min_operands = 2,
        .max_operands = 2,
        .summary = "Print the value of the one node that PATH selects, as UTF-8 text.",
        .details = "Example: reloadtool get game.rpg/heroes.reld 'hero[0]/name'",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    const char *path = operands.items[1];
    Reload_FreePath(parse_path_argument(&command, path));

    struct input input;
    ReloadError error;
    ReloadStatus status = input_open_document(&input, operands.items[0], nullptr, &error);
    if (status == RELOAD_OK)
        status = print_value(input.document, path, raw, &error);
    input_release(&input);
    return report_status(status, &error);
}
