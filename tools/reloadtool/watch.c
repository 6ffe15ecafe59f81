#include "reloadtool/changes.h"
#include "reloadtool/commands.h"
#include "reloadtool/files.h"

#include "common/common.h"

enum { SWEEP_MILLISECONDS = 100, SWEEPS_PER_LISTING = 10 };

/* A game is one resource, so that a save is one event and shows lumps coming and going. */
static ReloadStatus load_game(void *block, const ReloadSource *source, ReloadError *error)
{
    ReloadArchive *game = block;
    *game = Reload_OpenArchiveFromMemory(source->bytes, source->size, source->options, error);
    return Reload_IsArchive(*game) ? RELOAD_OK : error->status;
}

static void close_game(void *block)
{
    Reload_CloseArchive(*(ReloadArchive *)block);
}

static const ReloadResourceType game_type = {
    .name = "game", .size = sizeof(ReloadArchive), .reload = load_game, .dtor = close_game};

static void print_event(void *, const ReloadEvent *event)
{
    if (event->kind == RELOAD_EVENT_FAILED)
        report_error(event->error);
    if (event->kind != RELOAD_EVENT_RELOADED)
        return;

    const char *name = Reload_ResourceName(event->resource);
    const ReloadArchive *game = Reload_GetResource(event->resource, &game_type);
    bool differs = false;
    if (game) {
        print_game_changes(name, *(const ReloadArchive *)event->previous, *game, nullptr, &differs);
        return;
    }
    ReloadNode before = Reload_DocumentRoot(*(const ReloadDoc *)event->previous);
    ReloadNode after = Reload_DocumentRoot(Reload_ResourceDocument(event->resource));
    ReloadError error;
    report_status(print_document_changes(name, before, after, nullptr, &differs, &error), &error);
}

static bool stop_listing(void *, const char *)
{
    return false;
}

static bool is_folder(const char *path)
{
    return list_folder(path, stop_listing, nullptr) == 0;
}

static ReloadStatus watch_file(ReloadRegistry registry, const ReloadResourceType *type,
                               const char *path, ReloadError *error)
{
    ReloadResourceOptions options = {.path = path};
    return Reload_ResourceStatus(Reload_Acquire(registry, type, path, &options, error));
}

/*
 * Watches the documents of a folder that are not watched yet. One that is damaged is passed
 * over.
 */
static ReloadStatus watch_folder(ReloadRegistry registry, const char *path, bool is_first_look,
                                 ReloadError *error)
{
    ReloadArchive folder = Reload_OpenArchive(path, nullptr, error);
    struct blob name = {};
    ReloadLump lump;
    for (size_t i = 0; Reload_GetLump(folder, i, &lump) == RELOAD_OK; i++) {
        truncate_to(&name, 0);
        append_format(&name, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", lump.name);
        bool is_document = false;
        if (!Reload_IsResource(Reload_FindResource(registry, Reload_DocumentType(), name.data)))
            Reload_IsDocumentLump(folder, i, &is_document, nullptr);
        if (!is_document)
            continue;
        ReloadStatus status = watch_file(registry, Reload_DocumentType(), name.data, error);
        if (is_first_look) {
            report_status(status, error);
        } else if (status == RELOAD_OK) {
            print_escaped(stdout, name.data);
            printf(": added\n");
        }
    }
    free(name.data);
    return Reload_CloseArchive(folder);
}

static ReloadStatus watch_operand(ReloadRegistry registry, const char *path, ReloadError *error)
{
    if (is_folder(path))
        return watch_folder(registry, path, true, error);
    /* Identifying a pipe would wait for a writer. Acquiring one refuses it at once. */
    ReloadStatus status = watch_file(registry, Reload_DocumentType(), path, error);
    ReloadFileKind kind;
    if (status == RELOAD_ERROR_NOT_RELOAD &&
        Reload_IdentifyFile(path, &kind, nullptr) == RELOAD_OK && kind == RELOAD_FILE_ARCHIVE)
        return watch_file(registry, &game_type, path, error);
    return status;
}

static ReloadStatus watch_until_exit(ReloadRegistry registry, ReloadExit way_out,
                                     struct words paths, ReloadError *error)
{
    ReloadStatus status = RELOAD_OK;
    for (unsigned sweeps = 1;
         status == RELOAD_OK && !Reload_SleepUnlessExiting(way_out, SWEEP_MILLISECONDS); sweeps++) {
        Reload_SweepRegistry(registry, nullptr);
        for (size_t i = 0; sweeps % SWEEPS_PER_LISTING == 0 && i < paths.count; i++)
            if (is_folder(paths.items[i]))
                watch_folder(registry, paths.items[i], false, error);
        status = output_flush(error);
    }
    /* A save just before the signal is not lost. */
    if (status == RELOAD_OK)
        Reload_SweepRegistry(registry, nullptr);
    return status;
}

int run_watch(int argc, char **argv)
{
    const struct command command = {
        .name = "watch",
        .operands = "FILE...",
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .summary = "List what changes in documents and games, each time that one is saved.",
        .details = "It runs until it is interrupted, as with Ctrl+C.",
    };
    struct words paths = parse_command_line(&command, argc, argv);
    for (size_t i = 0; i < paths.count; i++)
        if (is_standard_stream(paths.items[i]))
            usage_error(&command, "standard input cannot be watched");

    ReloadError error;
    ReloadExit way_out = Reload_CreateExit(nullptr, nullptr);
    ReloadRegistryOptions options = {.listener = print_event, .exit = way_out};
    ReloadRegistry registry = Reload_CreateRegistry(&options, &error);
    ReloadStatus status = Reload_IsRegistry(registry) ? RELOAD_OK : error.status;
    for (size_t i = 0; status == RELOAD_OK && i < paths.count; i++)
        status = watch_operand(registry, paths.items[i], &error);
    if (status == RELOAD_OK) {
        Reload_CatchExitSignals();
        report("watching; Ctrl+C stops");
        status = watch_until_exit(registry, way_out, paths, &error);
    }
    Reload_FreeRegistry(registry, nullptr);
    Reload_FreeExit(way_out);
    return report_status(status, &error);
}
