#include "reloadtool/buffer.h"
#include "reloadtool/cell.h"
#include "reloadtool/commands.h"
#include "reloadtool/scan.h"
#include "reloadtool/select.h"

#include "common/common.h"

#include <sys/stat.h>

enum { PRINT_SIZE = 32 * 1024 };

struct search {
    ReloadPath *path;
    bool names_only;
    bool found;
    struct blob place; /* the first two cells, which all rows of a document share */
    struct blob rows;
    ReloadStatus status;
    ReloadError *error;
};

static void print_rows(struct search *search)
{
    if (search->rows.size == 0)
        return;
    clear_progress();
    print_and_clear(&search->rows);
}

static bool add_row(void *context, ReloadNode match)
{
    struct search *search = context;
    search->found = true;
    if (search->names_only)
        return false;
    ReloadValue value;
    search->status = read_value(match, &value, search->error);
    if (search->status != RELOAD_OK)
        return false;

    append(&search->rows, search->place.data, search->place.size);
    append_node_path(&search->rows, match);
    append(&search->rows, "\t", 1);
    append_value_cell(&search->rows, value);
    append(&search->rows, "\n", 1);
    if (search->rows.size >= PRINT_SIZE)
        print_rows(search);
    return true;
}

static void print_name(const struct scanned *scanned)
{
    clear_progress();
    print_escaped(stdout, scanned->file);
    if (*scanned->lump && scanned->file[strlen(scanned->file) - 1] != '/')
        putchar('/');
    print_escaped(stdout, scanned->lump);
    putchar('\n');
}

static ReloadStatus search_document(void *context, const struct scanned *scanned,
                                    ReloadError *error)
{
    struct search *search = context;
    search->status = RELOAD_OK;
    search->error = error;
    truncate_to(&search->place, 0);
    append_file_cell(&search->place, scanned->file);
    append_text(&search->place, "\t");
    append_value_cell(&search->place, Reload_String(scanned->lump));
    append_text(&search->place, "\t");

    ReloadStatus status = Reload_SelectParsed(Reload_DocumentRoot(scanned->document), search->path,
                                              add_row, search, error);
    print_rows(search);
    if (status == RELOAD_OK && search->names_only)
        print_name(scanned);
    return status == RELOAD_OK || status == RELOAD_NOT_FOUND ? search->status : status;
}

/* What reads the pipe is likely to be writing to the terminal, over any progress shown there. */
static bool prints_to_pipe()
{
    struct stat status;
    return fstat(fileno(stdout), &status) == 0 && S_ISFIFO(status.st_mode);
}

int run_find(int argc, char **argv)
{
    struct search search = {};
    struct scan scan = {
        .visit = search_document, .context = &search, .hides_progress = prints_to_pipe()};
    const struct tool_option options[] = {
        {"files-with-matches", 'l', nullptr, "print only the name of each document with a match",
         .flag = &search.names_only},
        {"lump", 0, "GLOB", "in a game, search only such lumps; may be repeated",
         .list = &scan.lump_globs},
        {},
    };
    const struct command command = {
        .name = "find",
        .operands = "PATH FILE...",
        .min_operands = 2,
        .max_operands = ANY_NUMBER,
        .summary = "List every node that PATH selects in these documents and games, one a line:\n"
                   "file, lump, path and value, with tabs between. `set --from` reads this table.",
        .details = "The exit status is 0 with a match, 1 with none, and 2 if a file was damaged.\n"
                   "Example: reloadtool find '**/*[type=\"Text\"]/s' game.rpg",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    search.path = parse_path_argument(&command, operands.items[0]);
    scan_files(&scan, (struct words){operands.items + 1, operands.count - 1});

    Reload_FreePath(search.path);
    free(search.place.data);
    free(search.rows.data);
    free((void *)scan.lump_globs.items);
    if (scan.damaged > 0)
        return EXIT_TROUBLE;
    return search.found ? EXIT_SUCCESS : EXIT_NO_MATCH;
}
