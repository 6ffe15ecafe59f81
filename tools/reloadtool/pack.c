#include "reloadtool/buffer.h"
#include "reloadtool/commands.h"
#include "reloadtool/files.h"
#include "reloadtool/lumps.h"

#include "common/common.h"

static const struct command command = {
    .name = "pack",
    .operands = "DIR GAME",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Make the archive GAME from the files in DIR, leaving out *.tmp and folders.",
    .details = "As in the engine's own archives, names are in upper case, and browse.txt and\n"
               "archinym.lmp come first. GAME is compressed if it is named *.gz.",
};

/* The engine reads these two without unpacking the rest. */
static const char *const first_lumps[] = {"browse.txt", "archinym.lmp"};

enum { FIRST_COUNT = sizeof first_lumps / sizeof *first_lumps };

static size_t rank_of(const char *name)
{
    size_t rank = 0;
    while (rank < FIRST_COUNT && strcmp(name_in_folder(name).text, first_lumps[rank]) != 0)
        rank++;
    return rank;
}

static int compare_lumps(const void *first, const void *second)
{
    const char *a = ((const struct lump *)first)->name, *b = ((const struct lump *)second)->name;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) < rank_of(b) ? -1 : 1;
    return strcmp(name_in_folder(a).text, name_in_folder(b).text);
}

/* An archive that is written into its own folder must not swallow its last version. */
static bool is_target(const struct input *folder, const char *name, const char *target)
{
    struct blob path = {};
    append_format(&path, "%s/%s", folder->name, name);
    bool same = same_file(path.data, target);
    free(path.data);
    return same;
}

/* Fills `chosen` with a `struct lump` for each file, in order. A folder lists no *.tmp. */
static ReloadStatus choose_lumps(const struct input *folder, const char *target,
                                 struct blob *chosen, ReloadError *error)
{
    for (size_t i = 0; i < Reload_NumLumps(folder->archive); i++) {
        struct lump lump = lump_at(folder->archive, i);
        if (!is_target(folder, lump.name, target))
            append(chosen, &lump, sizeof lump);
    }
    struct lump *lumps = (struct lump *)chosen->data;
    size_t count = chosen->size / sizeof *lumps;
    if (count == 0)
        return fail(error, RELOAD_ERROR_NO_FILE, "%s: there are no files to pack", folder->name);
    qsort(lumps, count, sizeof *lumps, compare_lumps);
    if (strcmp(name_in_archive(lumps[0].name).text, "RELD") == 0)
        return fail(error, RELOAD_ERROR_ARGUMENT,
                    "%s: with %s as its first lump, the game would be read as a document",
                    folder->name, lumps[0].name);
    for (size_t i = 1; i < count; i++) {
        if (compare_lumps(&lumps[i - 1], &lumps[i]) == 0)
            return fail(error, RELOAD_ERROR_ARGUMENT,
                        "%s: %s and %s would be one lump, as letter case does not count",
                        folder->name, lumps[i - 1].name, lumps[i].name);
    }
    return RELOAD_OK;
}

static ReloadStatus write_lumps(void *context, const ReloadWriter *writer, ReloadError *error)
{
    const struct blob *chosen = context;
    const struct lump *lumps = (const struct lump *)chosen->data;
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; status == RELOAD_OK && i < chosen->size / sizeof *lumps; i++)
        status = lump_write(&lumps[i], name_in_archive(lumps[i].name).text, writer, error);
    return status;
}

int run_pack(int argc, char **argv)
{
    struct words operands = parse_command_line(&command, argc, argv);
    const char *target = operands.items[1];
    struct input folder;
    struct blob chosen = {};
    ReloadError error;
    ReloadStatus status = input_open_game(&folder, operands.items[0], nullptr, &error);
    if (status == RELOAD_OK)
        status = choose_lumps(&folder, target, &chosen, &error);
    if (status == RELOAD_OK)
        status = output_game(target, write_lumps, &chosen, &error);
    free(chosen.data);
    input_release(&folder);
    return report_status(status, &error);
}
