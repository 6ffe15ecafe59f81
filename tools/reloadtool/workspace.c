#include "reloadtool/workspace.h"

#include "reloadtool/edit.h"
#include "reloadtool/files.h"
#include "reloadtool/lumps.h"

#include "common/common.h"

#include <search.h>

struct open_lump {
    ReloadDoc document;
    char *label;
};

struct open_file {
    char *path;     /* as the table first spells it */
    char *resolved; /* the same for every spelling */
    struct input input;
    struct open_lump *lumps; /* of a game, by index; only those in use are loaded */
    struct blob report;
    struct open_file *next;
};

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct open_file *)a)->resolved, ((const struct open_file *)b)->resolved);
}

static void close_file(struct open_file *file)
{
    for (size_t i = 0; i < Reload_NumLumps(file->input.archive); i++) {
        Reload_FreeDocument(file->lumps[i].document);
        free(file->lumps[i].label);
    }
    input_release(&file->input);
    free(file->lumps);
    free(file->report.data);
    free(file->path);
    free(file->resolved);
    free(file);
}

static ReloadStatus open_input(struct open_file *file, ReloadError *error)
{
    if (is_standard_stream(file->path))
        return fail(error, RELOAD_ERROR_ARGUMENT,
                    "this row came from standard input; put a file's name in the first column");
    ReloadStatus status = refuse_pipe(file->path, error);
    if (status == RELOAD_OK)
        status = input_open_any(&file->input, file->path, nullptr, error);
    file->lumps = or_exit(calloc(Reload_NumLumps(file->input.archive) + 1, sizeof *file->lumps));
    return status;
}

/* The file, which is opened if it is new to the workspace; or NULL. */
static struct open_file *find_file(struct workspace *workspace, const char *path,
                                   ReloadError *error)
{
    struct open_file *file = or_exit(calloc(1, sizeof *file));
    char *resolved = resolve_path(path);
    file->path = or_exit(strdup(path));
    file->resolved = resolved ? resolved : or_exit(strdup(path));
    struct open_file **known = (struct open_file **)tfind(file, &workspace->by_path, compare_paths);
    if (known || open_input(file, error) != RELOAD_OK) {
        close_file(file);
        return known ? *known : nullptr;
    }
    or_exit(tsearch(file, &workspace->by_path, compare_paths));
    *(workspace->last ? &workspace->last->next : &workspace->first) = file;
    workspace->last = file;
    return file;
}

static ReloadStatus open_lump(struct open_file *file, const char *name,
                              struct open_document *opened, ReloadError *error)
{
    struct lump lump = lump_named(file->input.archive, name);
    if (!lump.exists)
        return fail(error, RELOAD_ERROR_NO_FILE, "%s: the game has no lump '%s'", file->path, name);
    struct open_lump *slot = &file->lumps[lump.index];
    if (!slot->label) {
        ReloadStatus status = lump_load(&lump, &slot->document, error);
        if (status != RELOAD_OK)
            return status;
        struct blob label = {};
        append_format(&label, "%s/%s", file->path, name_in_folder(name).text);
        slot->label = label.data;
    }
    *opened = (struct open_document){slot->document, slot->label, &file->report};
    return RELOAD_OK;
}

static ReloadStatus open_document(struct workspace *workspace, const char *path, const char *lump,
                                  struct open_document *opened, ReloadError *error)
{
    struct open_file *file = find_file(workspace, path, error);
    if (!file)
        return error->status;
    if (file->input.kind == RELOAD_FILE_ARCHIVE)
        return open_lump(file, lump, opened, error);
    if (*lump)
        return fail(error, RELOAD_ERROR_NO_FILE, "%s: this is one document, and has no lump '%s'",
                    path, lump);
    *opened = (struct open_document){file->input.document, file->path, &file->report};
    return RELOAD_OK;
}

ReloadStatus workspace_open(struct workspace *workspace, const char *path, const char *lump,
                            struct open_document *opened, ReloadError *error)
{
    const char *slash = strrchr(path, '/');
    if (*lump || !slash || file_kind_of(path) != FILE_ABSENT)
        return open_document(workspace, path, lump, opened, error);

    /* As in game.rpg/heroes.reld: this lump must be saved together with the others of its game. */
    struct blob game = {};
    append(&game, path, (size_t)(slash - path));
    ReloadStatus status = open_document(workspace, game.data, slash + 1, opened, error);
    free(game.data);
    return status;
}

static ReloadStatus save_file(const struct open_file *file, ReloadError *error)
{
    if (file->input.kind == RELOAD_FILE_DOCUMENT)
        return save_in_place(file->path, file->input.document, error);
    struct blob changes = {};
    for (size_t i = 0; i < Reload_NumLumps(file->input.archive); i++) {
        const ReloadLumpChange change = {.name = lump_at(file->input.archive, i).name,
                                         .document = file->lumps[i].document};
        if (Reload_HasUnsavedEdits(change.document))
            append(&changes, &change, sizeof change);
    }
    ReloadStatus status = output_lumps(file->path, (const ReloadLumpChange *)changes.data,
                                       changes.size / sizeof(ReloadLumpChange), nullptr, error);
    free(changes.data);
    return status;
}

int workspace_save(struct workspace *workspace, bool dry_run)
{
    int exit_status = EXIT_SUCCESS;
    for (struct open_file *file = workspace->first; file; file = file->next) {
        ReloadError error;
        if (!dry_run && file->report.size > 0 && save_file(file, &error) != RELOAD_OK) {
            exit_status = report_error(&error);
            truncate_to(&file->report, 0);
        }
    }
    /* Only now, as a closed pipe would end the tool with some files saved and others not. */
    for (struct open_file *file = workspace->first; file; file = file->next)
        print_and_clear(&file->report);
    return exit_status;
}

void workspace_close(struct workspace *workspace)
{
    while (workspace->first) {
        struct open_file *file = workspace->first;
        workspace->first = file->next;
        tdelete(file, &workspace->by_path, compare_paths);
        close_file(file);
    }
}
