#include "reloadtool/edit.h"

#include "reloadtool/cell.h"
#include "reloadtool/changes.h"
#include "reloadtool/select.h"

#include "common/common.h"
#include "common/platform.h"

ReloadStatus change_value(ReloadNode node, ReloadValue value, struct blob *report,
                          ReloadError *error)
{
    ReloadValue old;
    ReloadStatus status = read_value(node, &old, error);
    if (status != RELOAD_OK)
        return status;
    append_shown_value(report, old);
    append_text(report, " -> ");
    append_shown_value(report, value);
    append_text(report, "\n");
    status = same_value(old, value) ? RELOAD_OK : Reload_SetContent(node, value);
    return status == RELOAD_OK ? status : explain_status(node, status, error);
}

ReloadStatus refuse_pipe(const char *file, ReloadError *error)
{
    if (is_standard_stream(file) || !platform_is_stream(file))
        return RELOAD_OK;
    return fail(error, RELOAD_ERROR_ARGUMENT, "%s: a pipe or device cannot be edited in place",
                file);
}

ReloadStatus save_in_place(const char *file, ReloadDoc document, ReloadError *error)
{
    if (!is_standard_stream(file) && !Reload_HasUnsavedEdits(document))
        return RELOAD_OK;
    return output_document(file, document, nullptr, error);
}

void print_report(struct blob *report, const char *file)
{
    if (!is_standard_stream(file))
        print_and_clear(report);
    else if (report->size > 0)
        (void)fputs(report->data, stderr);
}

int edit_file(const char *file, bool dry_run, editor edit, void *context)
{
    struct input input = {};
    struct blob report = {};
    ReloadError error;
    ReloadStatus status = refuse_pipe(file, &error);
    if (status == RELOAD_OK)
        status = input_open_document(&input, file, nullptr, &error);
    if (status == RELOAD_OK)
        status = edit(context, input.document, &report, &error);
    if (status == RELOAD_OK && !dry_run)
        status = save_in_place(file, input.document, &error);
    if (status == RELOAD_OK)
        print_report(&report, file);
    free(report.data);
    input_release(&input);
    return report_status(status, &error);
}
