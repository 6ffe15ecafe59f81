#include "common/options.h"

#include "common/tool.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL_CAPACITY = 64 };

static const struct tool_option help_option = {"help", 'h', .help = "print this and exit"};
static const struct tool_option version_option = {"version", .help = "print the version and exit"};

/* The command's options, then the two that every command has, then NULL. */
static const struct tool_option *next_option(const struct command *command,
                                             const struct tool_option *option)
{
    if (option == &version_option)
        return nullptr;
    if (option == &help_option)
        return &version_option;
    option = option ? option + 1 : command->options;
    return option && option->name ? option : &help_option;
}

static void print_command_name(FILE *stream, const struct command *command)
{
    (void)fputs(tool_name(), stream);
    if (command->name)
        (void)fprintf(stream, " %s", command->name);
}

static void print_usage(FILE *stream, const struct command *command)
{
    (void)fputs("Usage: ", stream);
    print_command_name(stream, command);
    (void)fprintf(stream, " [OPTION]... %s\n", command->operands);
}

static int format_label(const struct tool_option *option, char label[LABEL_CAPACITY])
{
    const char short_form[] = {'-', option->letter, ',', '\0'};
    return snprintf(label, LABEL_CAPACITY, "%3s --%s %s", option->letter ? short_form : "",
                    option->name, option->argument ? option->argument : "");
}

static void print_help(const struct command *command)
{
    char label[LABEL_CAPACITY];
    int width = 0;
    for (const struct tool_option *option = nullptr; (option = next_option(command, option));) {
        int length = format_label(option, label);
        width = length > width ? length : width;
    }
    print_usage(stdout, command);
    printf("%s\n\n", command->summary);
    for (const struct tool_option *option = nullptr; (option = next_option(command, option));) {
        format_label(option, label);
        printf("  %-*s  %s\n", width, label, option->help);
    }
    if (command->details)
        printf("\n%s\n", command->details);
}

void usage_error(const struct command *command, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    report("%s", message);
    print_usage(stderr, command);
    (void)fputs("Try '", stderr);
    print_command_name(stderr, command);
    (void)fputs(" --help'.\n", stderr);
    exit(EXIT_USAGE);
}

static uint32_t parse_number(const struct command *command, const struct tool_option *option,
                             const char *text)
{
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || number >= UINT32_MAX)
        usage_error(command, "--%s takes a whole number from 0 to %lu, not '%s'", option->name,
                    (unsigned long)UINT32_MAX - 1, text);
    return (uint32_t)number;
}

static void append_word(struct words *words, char *word)
{
    char **items = (char **)realloc((void *)words->items, (words->count + 1) * sizeof *items);
    if (!items)
        exit(report("out of memory"));
    items[words->count++] = word;
    words->items = items;
}

static void set_flag(const struct command *command, const struct tool_option *option)
{
    if (option->flag) {
        *option->flag = true;
        return;
    }
    if (option == &help_option)
        print_help(command);
    else
        printf("%s (libreload) %s\n", tool_name(), Reload_Version());
    exit(tool_finish(EXIT_SUCCESS, EXIT_FAILURE));
}

static void set_value(const struct command *command, const struct tool_option *option, char *value)
{
    if (!value)
        usage_error(command, "--%s needs a value: %s", option->name, option->argument);
    if (option->text)
        *option->text = value;
    else if (option->number)
        *option->number = parse_number(command, option, value);
    else
        append_word(option->list, value);
}

/* Each of the next two takes the word at `words`, and returns the last word that it has used. */

static char **parse_long_option(const struct command *command, char **words)
{
    char *name = *words + 2;
    size_t length = strcspn(name, "=");
    const struct tool_option *option = next_option(command, nullptr);
    while (option && (strncmp(option->name, name, length) != 0 || option->name[length]))
        option = next_option(command, option);
    if (!option)
        usage_error(command, "unknown option '%s'", *words);

    if (option->argument)
        set_value(command, option, name[length] ? name + length + 1 : *++words);
    else if (name[length])
        usage_error(command, "--%s takes no value", option->name);
    else
        set_flag(command, option);
    return words;
}

static char **parse_letters(const struct command *command, char **words)
{
    for (char *letter = *words + 1; *letter; letter++) {
        const struct tool_option *option = next_option(command, nullptr);
        while (option && option->letter != *letter)
            option = next_option(command, option);
        if (!option)
            usage_error(command, "unknown option '%s'", *words);
        if (option->argument) {
            set_value(command, option, letter[1] ? letter + 1 : *++words);
            break;
        }
        set_flag(command, option);
    }
    return words;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

struct words parse_command_line(const struct command *command, int argc, char **argv)
{
    struct words operands = {argc > 0 ? argv + 1 : argv, 0};
    bool options_ended = false;
    for (char **word = operands.items; *word; word++) {
        if (options_ended || !is_option(*word))
            operands.items[operands.count++] = *word;
        else if (strcmp(*word, "--") == 0)
            options_ended = true;
        else if ((*word)[1] == '-')
            word = parse_long_option(command, word);
        else
            word = parse_letters(command, word);
    }
    operands.items[operands.count] = nullptr;

    if (operands.count < command->min_operands)
        usage_error(command, "too few arguments");
    if (operands.count > command->max_operands)
        usage_error(command, "unexpected argument '%s'", operands.items[command->max_operands]);
    return operands;
}

ReloadPath *parse_path_argument(const struct command *command, const char *text)
{
    ReloadError error;
    ReloadPath *path = Reload_ParsePath(text, nullptr, &error);
    if (!path)
        usage_error(command, "%s", error.message);
    return path;
}
