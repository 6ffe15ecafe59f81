#include "reloadtool/scan.h"

#include "reloadtool/buffer.h"
#include "reloadtool/files.h"
#include "reloadtool/glob.h"
#include "reloadtool/lumps.h"

#include "common/common.h"
#include "common/platform.h"

static int progress_width;

void clear_progress()
{
    if (progress_width > 0)
        (void)fprintf(stderr, "\r%*s\r", progress_width, "");
    progress_width = 0;
}

static void show_progress(size_t number, size_t count)
{
    progress_width = fprintf(stderr, "\rfile %zu of %zu", number, count);
}

static void count_result(struct scan *scan, ReloadStatus status, const ReloadError *error)
{
    if (status == RELOAD_OK) {
        scan->sound++;
        return;
    }
    scan->damaged++;
    clear_progress();
    report_error(error);
}

static bool matches_any(char *const *globs, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (glob_matches(globs[i], name))
            return true;
    }
    return false;
}

static bool is_wanted(const struct scan *scan, const char *name)
{
    return !scan->lump_globs.count ||
           matches_any(scan->lump_globs.items, scan->lump_globs.count, name);
}

/* Without this, damage to a document's first bytes would only make it some other kind of lump. */
static bool must_be_document(const struct lump *lump)
{
    static char *const globs[] = {"*.reld", "*.rgfx", "*.rsav", "*.slice", "*.z[0-9][0-9]"};
    return lump->size > 0 && matches_any(globs, sizeof globs / sizeof *globs, lump->name);
}

static void scan_lump(struct scan *scan, const char *file, const struct lump *lump)
{
    struct lump_name name = name_in_folder(lump->name);
    struct scanned scanned = {.file = file, .lump = name.text};
    ReloadError error;
    bool is_document;
    ReloadStatus status = lump_is_document(lump, &is_document, &error);
    if (status == RELOAD_OK && !is_document && !must_be_document(lump))
        return;
    if (status == RELOAD_OK)
        status = lump_load(lump, &scanned.document, &error);
    if (status == RELOAD_OK)
        status = scan->visit(scan->context, &scanned, &error);
    Reload_FreeDocument(scanned.document);
    count_result(scan, status, &error);
}

static void scan_game(struct scan *scan, const char *file, ReloadArchive game)
{
    for (size_t i = 0; i < Reload_NumLumps(game); i++) {
        struct lump lump = lump_at(game, i);
        if (is_wanted(scan, lump.name) && !lump_is_hidden(&lump))
            scan_lump(scan, file, &lump);
    }
    ReloadError error;
    ReloadStatus status = Reload_ArchiveStatus(game, &error);
    if (status != RELOAD_OK)
        count_result(scan, status, &error);
}

static void scan_file(struct scan *scan, const char *file)
{
    const ReloadOptions options = {.salvage = true};
    struct input input;
    ReloadError error;
    ReloadStatus status = input_open_any(&input, file, &options, &error);
    if (status == RELOAD_OK && input.kind == RELOAD_FILE_ARCHIVE) {
        scan_game(scan, file, input.archive);
    } else {
        const struct scanned scanned = {file, "", input.document};
        if (status == RELOAD_OK)
            status = scan->visit(scan->context, &scanned, &error);
        count_result(scan, status, &error);
    }
    input_release(&input);
}

static bool keep_game(void *names, const char *name)
{
    static char *const globs[] = {"*.rpg", "*.rpg.gz", "*.rpgdir"};
    if (matches_any(globs, sizeof globs / sizeof *globs, name)) {
        char *copy = or_exit(strdup(name));
        append(names, (const void *)&copy, sizeof copy);
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Read as one game, a folder of games would have no documents, and so no match and no damage. */
static void scan_games_in(struct scan *scan, const char *folder)
{
    struct blob found = {}, path = {};
    list_folder(folder, keep_game, &found);
    char **names = (char **)found.data;
    size_t count = found.size / sizeof *names;
    if (count > 1)
        qsort((void *)names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) {
        truncate_to(&path, 0);
        append_format(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                      names[i]);
        scan_file(scan, path.data);
        free(names[i]);
    }
    free(found.data);
    free(path.data);
}

void scan_files(struct scan *scan, struct words files)
{
    bool shows_progress =
        files.count > 1 && !scan->hides_progress && platform_is_terminal(fileno(stderr));
    for (size_t i = 0; i < files.count; i++) {
        if (shows_progress)
            show_progress(i + 1, files.count);
        scan_file(scan, files.items[i]);
        if (!is_standard_stream(files.items[i]))
            scan_games_in(scan, files.items[i]);
    }
    clear_progress();
}
