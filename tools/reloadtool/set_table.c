#include "reloadtool/set_table.h"

#include "reloadtool/cell.h"
#include "reloadtool/changes.h"
#include "reloadtool/edit.h"
#include "reloadtool/select.h"
#include "reloadtool/table.h"
#include "reloadtool/workspace.h"

#include "common/common.h"

enum { MOST_FAULTS_SHOWN = 20 };

/* What one row asks for. */
struct request {
    const struct row *row;
    struct open_document place;
    ReloadNode node;
};

struct update {
    const char *table_name;
    struct value_reader values, files, lumps;
    struct workspace workspace;
    struct blob requests;
    size_t faults;
};

static void report_fault(struct update *update, const struct row *row, const ReloadError *error)
{
    if (++update->faults <= MOST_FAULTS_SHOWN)
        report("%s: line %zu: %s", update->table_name, row->line, error->message);
}

static ReloadStatus open_place(struct update *update, const struct row *row,
                               struct open_document *place, ReloadError *error)
{
    ReloadValue file, lump;
    ReloadStatus status = read_cell(&update->files, row->file, RELOAD_STRING, &file, error);
    if (status == RELOAD_OK)
        status = read_cell(&update->lumps, row->lump, RELOAD_STRING, &lump, error);
    if (status != RELOAD_OK)
        return status;
    return workspace_open(&update->workspace, file.string, lump.string, place, error);
}

/* Gives the row's value in the type of its node, and tells whether the node has it already. */
static ReloadStatus read_request(struct update *update, const struct request *request,
                                 ReloadValue *value, bool *is_met, ReloadError *error)
{
    const char *cell = request->row->value;
    ReloadValue old;
    ReloadStatus status = read_value(request->node, &old, error);
    if (status != RELOAD_OK)
        return status;
    /* An editor may trim the tab before an empty value, but a lost value must not erase one. */
    if (!cell && old.type != RELOAD_NULL && !same_value(old, Reload_String("")))
        return fail(error, RELOAD_ERROR_SYNTAX,
                    "the line ends after the path; for empty text, add a tab and \\&");
    status = read_cell(&update->values, cell ? cell : "", old.type, value, error);
    *is_met = status == RELOAD_OK && same_value(old, *value);
    return status;
}

/* All paths are followed before anything is set, as a new key would change what they select. */
static void collect_requests(struct update *update, const struct row *rows, size_t count)
{
    struct request request = {};
    bool is_open = false;
    for (size_t i = 0; i < count; i++) {
        ReloadError error;
        ReloadValue value;
        bool is_met;
        request.row = &rows[i];
        if (i == 0 || strcmp(rows[i].file, rows[i - 1].file) != 0 ||
            strcmp(rows[i].lump, rows[i - 1].lump) != 0) {
            is_open = open_place(update, &rows[i], &request.place, &error) == RELOAD_OK;
            if (!is_open)
                report_fault(update, &rows[i], &error);
        }
        if (!is_open)
            continue;
        if (select_one(request.place.document, rows[i].path, &request.node, &error) == RELOAD_OK &&
            read_request(update, &request, &value, &is_met, &error) == RELOAD_OK)
            append(&update->requests, &request, sizeof request);
        else
            report_fault(update, &rows[i], &error);
    }
}

static ReloadStatus apply_request(struct update *update, const struct request *request,
                                  ReloadError *error)
{
    ReloadValue value = Reload_Null();
    bool is_met = false;
    ReloadStatus status = read_request(update, request, &value, &is_met, error);
    if (status != RELOAD_OK || is_met)
        return status;
    struct blob *report = request->place.report;
    append_label(report, request->place.label);
    append_escaped(report, request->row->path, strlen(request->row->path), "");
    append_text(report, ": ");
    return change_value(request->node, value, report, error);
}

/* Once all rows are applied, one that is not met has been overruled by another. */
static ReloadStatus confirm_request(struct update *update, const struct request *request,
                                    ReloadError *error)
{
    ReloadValue value;
    bool is_met = false;
    ReloadStatus status = read_request(update, request, &value, &is_met, error);
    if (status != RELOAD_OK || is_met)
        return status;
    return fail(error, RELOAD_ERROR_CONFLICT, "a later line gives %s another value",
                request->row->path);
}

static void for_each_request(struct update *update,
                             ReloadStatus (*step)(struct update *, const struct request *,
                                                  ReloadError *))
{
    const struct request *requests = (const struct request *)update->requests.data;
    for (size_t i = 0; i < update->requests.size / sizeof *requests; i++) {
        ReloadError error;
        if (step(update, &requests[i], &error) != RELOAD_OK)
            report_fault(update, requests[i].row, &error);
    }
}

static int apply_rows(const struct table_options *options, const char *table_name,
                      const struct blob *rows)
{
    struct update update = {table_name, .values.utf8 = options->utf8, .files.utf8 = true};
    collect_requests(&update, (const struct row *)rows->data, rows->size / sizeof(struct row));
    if (update.faults == 0)
        for_each_request(&update, apply_request);
    if (update.faults == 0)
        for_each_request(&update, confirm_request);

    int exit_status = EXIT_FAILURE;
    if (update.faults == 0)
        exit_status = workspace_save(&update.workspace, options->dry_run);
    else if (update.faults > 1)
        report("%s: %zu lines have faults, so nothing was changed", table_name, update.faults);
    workspace_close(&update.workspace);
    value_reader_free(&update.values);
    value_reader_free(&update.files);
    value_reader_free(&update.lumps);
    free(update.requests.data);
    return exit_status;
}

int set_from_table(const struct table_options *options)
{
    struct saved_file table;
    struct blob rows = {};
    ReloadError error;
    ReloadStatus status = saved_file_read_text(&table, options->path, options->encoding, &error);
    if (status == RELOAD_OK)
        status = read_table(&table, &rows, &error);
    if (status == RELOAD_OK && rows.size == 0)
        status = fail(&error, RELOAD_ERROR_STRUCTURE, "%s: the table has no rows", table.name);
    int exit_status =
        status == RELOAD_OK ? apply_rows(options, table.name, &rows) : report_error(&error);
    free(rows.data);
    saved_file_free(&table);
    return exit_status;
}
