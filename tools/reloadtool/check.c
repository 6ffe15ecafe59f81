#include "reloadtool/buffer.h"
#include "reloadtool/commands.h"
#include "reloadtool/scan.h"
#include "reloadtool/select.h"

#include "common/common.h"

static ReloadStatus check_document(void *, const struct scanned *scanned, ReloadError *error)
{
    const ReloadVisitor visitor = {.skip_strings = true};
    ReloadNode root = Reload_DocumentRoot(scanned->document);
    ReloadStatus status = Reload_Visit(root, &visitor, nullptr);
    return status == RELOAD_OK ? status : explain_status(root, status, error);
}

int run_check(int argc, char **argv)
{
    bool quiet = false;
    const struct tool_option options[] = {
        {"quiet", 'q', nullptr, "print only what is wrong", .flag = &quiet},
        {},
    };
    const struct command command = {
        .name = "check",
        .operands = "FILE...",
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .summary = "Read every node of these documents and games, and name each damaged one.",
        .details = "The exit status is 0 if all are sound, and otherwise 1.",
        .options = options,
    };
    struct scan scan = {.visit = check_document};
    scan_files(&scan, parse_command_line(&command, argc, argv));
    if (!quiet)
        printf("documents: %zu sound, %zu damaged or unreadable\n", scan.sound, scan.damaged);
    return scan.damaged > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
