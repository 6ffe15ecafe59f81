#include "reloadtool/buffer.h"
#include "reloadtool/commands.h"
#include "reloadtool/files.h"
#include "reloadtool/lumps.h"

#include "common/common.h"

#include <ctype.h>

struct extraction {
    struct input game;
    const char *folder;
    bool force;
    ReloadArchive existing; /* the folder, as it was */
    struct blob path;       /* of the file in hand */
    struct blob wanted;     /* a `struct lump` for each one to write */
    bool is_blocked;
};

static bool is_windows_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    struct lump_name stem = name_in_folder(name);
    size_t size = strcspn(stem.text, ".");
    while (size > 0 && stem.text[size - 1] == ' ')
        size--;
    stem.text[size] = '\0';
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        if (strcmp(stem.text, devices[i]) == 0)
            return true;
    }
    if (strncmp(stem.text, "com", 3) != 0 && strncmp(stem.text, "lpt", 3) != 0)
        return false;
    const char *port = stem.text + 3;
    return (size == 4 && isdigit((unsigned char)*port)) || strcmp(port, "\xc2\xb9") == 0 ||
           strcmp(port, "\xc2\xb2") == 0 || strcmp(port, "\xc2\xb3") == 0; /* superscripts */
}

/* The rules are the same on every system, as a folder may be carried to another. */
static const char *danger_in_name(const char *name)
{
    char last = name[strlen(name) - 1];
    if (name[strspn(name, ". ")] == '\0')
        return "it names a folder";
    if (strchr(name, ':'))
        return "on Windows, a colon names a drive or a hidden stream";
    if (is_windows_device(name))
        return "it names a Windows device";
    if (last == '.' || last == ' ')
        return "Windows drops a final dot or space, which would name another file";
    return nullptr;
}

static ReloadStatus check_names(const struct input *game, ReloadError *error)
{
    for (size_t i = 0; i < Reload_NumLumps(game->archive); i++) {
        struct lump lump = lump_at(game->archive, i);
        const char *danger = danger_in_name(lump.name);
        if (danger)
            return fail(error, RELOAD_ERROR_ARGUMENT, "%s: the lump '%s' cannot be a file: %s",
                        game->name, lump.name, danger);
    }
    return RELOAD_OK;
}

static const char *path_in_folder(struct extraction *job, const char *name)
{
    truncate_to(&job->path, 0);
    append_format(&job->path, "%s/%s", job->folder, name);
    return job->path.data;
}

/* A save follows links, even one spelled in another case, and they may lead out of the folder. */
static bool check_entry(void *context, const char *name)
{
    struct extraction *job = context;
    job->is_blocked = lump_named(job->game.archive, name).exists &&
                      file_kind_of(path_in_folder(job, name)) == FILE_OTHER;
    return !job->is_blocked;
}

static ReloadStatus open_folder(struct extraction *job, ReloadError *error)
{
    int code = make_folder(job->folder);
    if (code == 0)
        code = list_folder(job->folder, check_entry, job);
    if (code != 0)
        return fail_system(error, job->folder, code);
    if (job->is_blocked)
        return fail(error, RELOAD_ERROR_ARGUMENT,
                    "%s: this is a link, a folder or a device; move it out of the way",
                    job->path.data);
    job->existing = Reload_OpenArchive(job->folder, nullptr, error);
    return Reload_IsArchive(job->existing) ? RELOAD_OK : error->status;
}

/* A file that is already there keeps its spelling. */
static const char *target_of(struct extraction *job, const struct lump *lump)
{
    struct lump_name name = name_in_folder(lump->name);
    return path_in_folder(job, lump_named(job->existing, name.text).name);
}

static ReloadStatus consider_lump(struct extraction *job, const struct lump *lump,
                                  ReloadError *error)
{
    struct lump old = lump_named(job->existing, lump->name);
    bool equal;
    ReloadStatus status = lumps_equal(lump, &old, &equal, error);
    if (status != RELOAD_OK || equal)
        return status;
    const char *target = target_of(job, lump);
    if (!job->force && file_kind_of(target) != FILE_ABSENT)
        return fail(error, RELOAD_ERROR_UNSAVED,
                    "%s: this file is already there, with other contents; --force replaces it",
                    target);
    append(&job->wanted, lump, sizeof *lump);
    return RELOAD_OK;
}

static ReloadStatus choose_lumps(struct extraction *job, ReloadError *error)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; status == RELOAD_OK && i < Reload_NumLumps(job->game.archive); i++) {
        struct lump lump = lump_at(job->game.archive, i);
        if (lump_is_hidden(&lump))
            report("%s: several lumps are called %s; as in the engine, the last counts",
                   job->game.name, name_in_folder(lump.name).text);
        else
            status = consider_lump(job, &lump, error);
    }
    return status;
}

static ReloadStatus copy_lump(void *context, const ReloadWriter *writer, ReloadError *error)
{
    const struct lump *lump = context;
    return Reload_CopyLump(lump->game, lump->index, writer, error);
}

static ReloadStatus extract(struct extraction *job, ReloadError *error)
{
    ReloadStatus status = check_names(&job->game, error);
    if (status == RELOAD_OK)
        status = open_folder(job, error);
    if (status == RELOAD_OK)
        status = choose_lumps(job, error);
    struct lump *lumps = (struct lump *)job->wanted.data;
    for (size_t i = 0; status == RELOAD_OK && i < job->wanted.size / sizeof *lumps; i++) {
        const char *target = target_of(job, &lumps[i]);
        /* Where there was no file, a power cut has nothing to destroy. */
        const ReloadSaveOptions options = {.no_sync = file_kind_of(target) == FILE_ABSENT,
                                           .no_gzip = true};
        status = output_binary(target, copy_lump, &lumps[i], &options, error);
    }
    return status;
}

int run_extract(int argc, char **argv)
{
    struct extraction job = {};
    const struct tool_option options[] = {
        {"force", 'f', nullptr, "replace files that differ from their lumps", .flag = &job.force},
        {},
    };
    const struct command command = {
        .name = "extract",
        .operands = "GAME DIR",
        .min_operands = 2,
        .max_operands = 2,
        .summary = "Write each lump of GAME as a file in DIR, which is made if need be.",
        .details = "Names are put in lower case. Nothing is written if a name could lead out of\n"
                   "DIR on any system, or if a link stands where a file must go.",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    job.folder = operands.items[1];
    if (is_standard_stream(job.folder))
        usage_error(&command, "DIR must be a folder, not standard output");

    ReloadError error;
    ReloadStatus status = input_open_game(&job.game, operands.items[0], nullptr, &error);
    if (status == RELOAD_OK)
        status = extract(&job, &error);
    free(job.path.data);
    free(job.wanted.data);
    Reload_CloseArchive(job.existing);
    input_release(&job.game);
    return report_status(status, &error);
}
