#include "reloadtool/changes.h"
#include "reloadtool/commands.h"
#include "reloadtool/select.h"
#include "reloadtool/versions.h"

#include "common/common.h"

static int diff_files(char **paths, const ReloadDiffOptions *options)
{
    struct input inputs[2] = {};
    bool differs = false, is_complete = true;
    ReloadError error;
    ReloadStatus status = open_versions(inputs, paths, 2, &error);
    if (status == RELOAD_OK && inputs[0].kind == RELOAD_FILE_ARCHIVE)
        is_complete =
            print_game_changes(nullptr, inputs[0].archive, inputs[1].archive, options, &differs);
    else if (status == RELOAD_OK)
        status = print_document_changes(nullptr, Reload_DocumentRoot(inputs[0].document),
                                        Reload_DocumentRoot(inputs[1].document), options, &differs,
                                        &error);
    close_versions(inputs, 2);
    if (report_status(status, &error) != EXIT_SUCCESS || !is_complete)
        return EXIT_TROUBLE;
    return differs ? EXIT_DIFFERENT : EXIT_SUCCESS;
}

int run_diff(int argc, char **argv)
{
    ReloadDiffOptions rules = {};
    struct words ignored = {};
    const struct tool_option options[] = {
        {"ignore", 0, "PATH", "leave out these branches; may be repeated", .list = &ignored},
        {"ignore-order", 0, nullptr, "a move among siblings is no change",
         .flag = &rules.ignore_order},
        {},
    };
    const struct command command = {
        .name = "diff",
        .operands = "A B",
        .min_operands = 2,
        .max_operands = 2,
        .summary = "List what changed from A to B, two documents or two games, one change a line.",
        .details = "The exit status is 0 if nothing did, 1 if something did, and 2 on trouble.",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    struct path_list paths = parse_path_list(&command, ignored);
    rules.ignore = (const ReloadPath *const *)paths.items;
    rules.ignore_count = paths.count;
    int exit_status = diff_files(operands.items, &rules);
    free_path_list(&paths);
    return exit_status;
}
