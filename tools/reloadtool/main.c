#include "reloadtool/buffer.h"
#include "reloadtool/commands.h"

#include "common/common.h"

static const struct subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
    int failure_status;
    const char *help;
} subcommands[] = {
    {"ls", run_ls, EXIT_FAILURE, "list the lumps of a game"},
    {"extract", run_extract, EXIT_FAILURE, "unpack a game into a folder"},
    {"pack", run_pack, EXIT_FAILURE, "make a game from a folder"},
    {"get", run_get, EXIT_FAILURE, "print one value"},
    {"find", run_find, EXIT_TROUBLE, "list the nodes that a path selects, as a table"},
    {"set", run_set, EXIT_FAILURE, "change one value, or all those in a table"},
    {"rm", run_rm, EXIT_FAILURE, "remove a node"},
    {"diff", run_diff, EXIT_TROUBLE, "list what differs between two documents or games"},
    {"merge", run_merge, EXIT_FAILURE, "combine two edited copies of a document or game"},
    {"check", run_check, EXIT_FAILURE, "look for damage in documents and games"},
    {"watch", run_watch, EXIT_FAILURE, "list what changes in documents and games at each save"},
};

enum { SUBCOMMAND_COUNT = sizeof subcommands / sizeof *subcommands };

/* Answers --help and --version, and refuses anything else that is no command. */
[[noreturn]] static void explain(int argc, char **argv)
{
    static struct blob list;
    append_text(&list, "Commands:\n");
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++)
        append_format(&list, "  %-8s %s\n", subcommands[i].name, subcommands[i].help);
    append_text(&list, "\nEach has its own --help. A document can be a file, a lump as in\n"
                       "game.rpg/heroes.reld, or - for standard input, gzipped or not.");
    const struct command command = {
        .operands = "COMMAND [ARGUMENT]...",
        .max_operands = 1,
        .summary = "Search, edit, compare and merge RELOAD documents and whole games.",
        .details = list.data,
    };
    if (argc > 1 && strcmp(argv[1], "help") == 0)
        argv[1] = "--help";
    if (argc > 2) {
        argc = 2;
        argv[argc] = nullptr;
    }
    struct words operands = parse_command_line(&command, argc, argv);
    if (operands.count == 0)
        usage_error(&command, "no command was given");
    usage_error(&command, "unknown command '%s'", operands.items[0]);
}

int main(int argc, char **argv)
{
    tool_start("reloadtool", &argc, &argv);
    for (size_t i = 0; argc > 1 && i < SUBCOMMAND_COUNT; i++) {
        const struct subcommand *subcommand = &subcommands[i];
        if (strcmp(argv[1], subcommand->name) == 0)
            return tool_finish(subcommand->run(argc - 1, argv + 1), subcommand->failure_status);
    }
    explain(argc, argv);
}
