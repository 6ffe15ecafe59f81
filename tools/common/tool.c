#include "common/tool.h"

#include "common/output.h"
#include "common/platform.h"
#include "common/report.h"

static const char *current_name = "reload";

void tool_start(const char *name, int *argc, char ***argv)
{
    current_name = name;
    platform_start(argc, argv);
}

const char *tool_name()
{
    return current_name;
}

int tool_finish(int exit_status, int failure_status)
{
    ReloadError error;
    if (output_flush(&error) == RELOAD_OK)
        return exit_status;
    report_error(&error);
    return failure_status;
}
