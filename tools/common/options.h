/* Command lines, described by a table that also gives --help. */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include "common/report.h"

#include <reload/path.h>

enum { EXIT_USAGE = 2 };

constexpr size_t ANY_NUMBER = SIZE_MAX;

struct words {
    char **items;
    size_t count;
};

/* Set exactly one of the four destinations. It is left alone unless the option is given. */
struct tool_option {
    const char *name;     /* without the dashes */
    char letter;          /* or 0 */
    const char *argument; /* what --help calls the value, as in "FILE"; NULL for a flag */
    const char *help;     /* a short phrase */
    bool *flag;
    const char **text;
    uint32_t *number;
    struct words *list; /* every use, in order; the caller frees `items` */
};

struct command {
    const char *name;     /* of a subcommand, as in "diff"; NULL for the tool itself */
    const char *operands; /* as in "IN [OUT]" */
    size_t min_operands, max_operands;
    const char *summary;               /* printed before the options; no final newline */
    const char *details;               /* printed after them, likewise; may be NULL */
    const struct tool_option *options; /* ends with {}; may be NULL */
};

/*
 * Stores the options among argv[1...] and returns the operands, which it moves to the front of that
 * range and follows with NULL. Options may come anywhere before "--"; "-" and negative numbers are
 * operands. Exits after --help, --version or a usage error.
 */
struct words parse_command_line(const struct command *command, int argc, char **argv);

/* Reports a mistake in the command line, points to --help and exits with EXIT_USAGE. */
[[noreturn]] void usage_error(const struct command *command, const char *format, ...)
    FORMAT_LIKE_PRINTF(2, 3);

/* A fault in the path is a usage error. */
ReloadPath *parse_path_argument(const struct command *command, const char *text);

#endif
