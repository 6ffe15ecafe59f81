#include "reloadtool/scan.h"

#include "reloadtool/glob.h"
#include "reloadtool/lumps.h"

#include "common/common.h"
#include "common/platform.h"

static int progress_width;

void clear_progress(void)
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

static bool is_wanted(const struct scan *scan, const char *name)
{
    for (size_t i = 0; i < scan->lump_globs.count; i++) {
        if (glob_matches(scan->lump_globs.items[i], name))
            return true;
    }
    return scan->lump_globs.count == 0;
}

/* Without this, damage to a document's first bytes would only make it some other kind of lump. */
static bool must_be_document(const struct lump *lump)
{
    return lump->size > 0 &&
           (glob_matches("*.reld", lump->name) || glob_matches("*.rgfx", lump->name));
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

void scan_files(struct scan *scan, struct words files)
{
    bool shows_progress =
        files.count > 1 && !scan->hides_progress && platform_is_terminal(fileno(stderr));
    for (size_t i = 0; i < files.count; i++) {
        if (shows_progress)
            show_progress(i + 1, files.count);
        scan_file(scan, files.items[i]);
    }
    clear_progress();
}
