#include "reloadtool/commands.h"
#include "reloadtool/lumps.h"

#include "common/common.h"

#include <inttypes.h>

static const struct command command = {
    .name = "ls",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List the lumps of a game in stored order: the size in bytes, RELOAD for those\n"
               "that are documents and - for the others, and the name.",
};

static ReloadStatus list_lumps(ReloadArchive game, ReloadError *error)
{
    for (size_t i = 0; i < Reload_NumLumps(game); i++) {
        struct lump lump = lump_at(game, i);
        bool is_document;
        ReloadStatus status = lump_is_document(&lump, &is_document, error);
        if (status != RELOAD_OK)
            return status;
        printf("%10" PRIu64 "  %-6s  ", lump.size, is_document ? "RELOAD" : "-");
        print_escaped(stdout, name_in_folder(lump.name).text);
        putchar('\n');
    }
    return Reload_ArchiveStatus(game, error);
}

int run_ls(int argc, char **argv)
{
    struct words operands = parse_command_line(&command, argc, argv);
    const ReloadOptions options = {.salvage = true};
    struct input game;
    ReloadError error;
    ReloadStatus status = input_open_game(&game, operands.items[0], &options, &error);
    if (status == RELOAD_OK)
        status = list_lumps(game.archive, &error);
    input_release(&game);
    return report_status(status, &error);
}
