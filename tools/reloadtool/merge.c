#include "reloadtool/merge.h"

#include "reloadtool/commands.h"
#include "reloadtool/edit.h"
#include "reloadtool/files.h"
#include "reloadtool/select.h"
#include "reloadtool/versions.h"

#include "common/common.h"

static ReloadStatus merge_inputs(struct merge *merge, const struct input inputs[SIDE_COUNT],
                                 const char *output, bool in_place, ReloadError *error)
{
    if (inputs[OURS].kind == RELOAD_FILE_ARCHIVE) {
        const ReloadArchive games[] = {inputs[OURS].archive, inputs[THEIRS].archive,
                                       inputs[BASE].archive};
        return merge_games(merge, games, output, in_place, error);
    }
    const ReloadDoc documents[] = {inputs[OURS].document, inputs[THEIRS].document,
                                   inputs[BASE].document};
    ReloadStatus status = merge_documents(merge, nullptr, documents, error);
    return status == RELOAD_OK ? output_document(output, documents[OURS], nullptr, error) : status;
}

/* `output` may be NULL, for OURS. */
static int merge_files(struct merge *merge, char *paths[SIDE_COUNT], const char *output)
{
    bool in_place = !output && !is_standard_stream(paths[OURS]);
    output = output ? output : paths[OURS];
    /* Git gives an empty base when both sides have added the file. */
    size_t count = file_is_empty(paths[BASE]) ? SIDE_COUNT - 1 : SIDE_COUNT;
    struct input inputs[SIDE_COUNT] = {};
    ReloadError error;
    ReloadStatus status = in_place ? refuse_pipe(output, &error) : RELOAD_OK;
    if (status == RELOAD_OK)
        status = open_versions(inputs, paths, count, &error);
    if (status == RELOAD_OK)
        status = merge_inputs(merge, inputs, output, in_place, &error);
    close_versions(inputs, count);
    if (status != RELOAD_OK)
        return report_error(&error);
    int exit_status = merge->conflicts.size > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    print_report(&merge->conflicts, output);
    return exit_status;
}

int run_merge(int argc, char **argv)
{
    struct merge merge = {};
    struct words ignored = {};
    const char *output = nullptr;
    bool ours = false, theirs = false;
    const struct tool_option options[] = {
        {"output", 'o', "FILE", "write the result here, and leave OURS alone", .text = &output},
        {"ours", 0, nullptr, "settle every conflict our way", .flag = &ours},
        {"theirs", 0, nullptr, "settle every conflict their way", .flag = &theirs},
        {"ignore", 0, "PATH", "in these branches ours wins a conflict; may be repeated",
         .list = &ignored},
        {"ignore-order", 0, nullptr, "ours wins a conflict about the order of siblings",
         .flag = &merge.options.ignore_order},
        {},
    };
    const struct command command = {
        .name = "merge",
        .operands = "BASE OURS THEIRS",
        .min_operands = 3,
        .max_operands = 3,
        .summary = "Add to OURS the changes that lead from BASE to THEIRS: three documents, or\n"
                   "three games.",
        .details = "Each conflict is listed with both sides, and makes the exit status 1. The\n"
                   "result then has our version, and any edited branch that one side removed.",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    if (ours && theirs)
        usage_error(&command, "give either --ours or --theirs");
    merge.settles = ours || theirs;
    merge.winner = theirs ? THEIRS : OURS;
    struct path_list paths = parse_path_list(&command, ignored);
    merge.options.ignore = (const ReloadPath *const *)paths.items;
    merge.options.ignore_count = paths.count;

    char *files[] = {
        [BASE] = operands.items[0], [OURS] = operands.items[1], [THEIRS] = operands.items[2]};
    int exit_status = merge_files(&merge, files, output);
    free_path_list(&paths);
    free(merge.conflicts.data);
    return exit_status;
}
