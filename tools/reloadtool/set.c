#include "reloadtool/cell.h"
#include "reloadtool/changes.h"
#include "reloadtool/commands.h"
#include "reloadtool/edit.h"
#include "reloadtool/select.h"
#include "reloadtool/set_table.h"

#include "common/common.h"

struct assignment {
    const char *path;
    const char *text; /* VALUE */
    const char *type_name, *value_file;
    ReloadType type; /* if `type_name` is set */
    bool create, escapes;
    bool is_raw, is_text; /* what `value_file` is said to be */
    struct value_reader reader;
    struct saved_file contents;
};

static ReloadType parse_type(const struct command *command, const char *name)
{
    static const char *const names[] = {[RELOAD_NULL] = "null",
                                        [RELOAD_INTEGER] = "integer",
                                        [RELOAD_FLOAT] = "float",
                                        [RELOAD_STRING] = "string"};
    for (ReloadType type = RELOAD_NULL; *name && type <= RELOAD_STRING; type++) {
        if (strncmp(names[type], name, strlen(name)) == 0)
            return type;
    }
    usage_error(command, "--type takes integer, float, string or null, not '%s'", name);
}

/* The library would grow the path from the first of the nodes that its existing part selects. */
static ReloadStatus refuse_several_parents(ReloadDoc document, const char *path, ReloadError *error)
{
    char *prefix = or_exit(strdup(path));
    ReloadStatus status = RELOAD_NOT_FOUND;
    /* A cut at a slash inside quotes gives a syntax error. */
    for (char *slash; (status == RELOAD_NOT_FOUND || status == RELOAD_ERROR_SYNTAX) &&
                      (slash = strrchr(prefix, '/'));) {
        ReloadNode parent;
        *slash = '\0';
        status = select_one(document, prefix, &parent, error);
    }
    free(prefix);
    return status == RELOAD_NOT_FOUND || status == RELOAD_ERROR_SYNTAX ? RELOAD_OK : status;
}

static ReloadStatus find_node(const struct assignment *assignment, ReloadDoc document,
                              ReloadNode *node, bool *is_new, ReloadError *error)
{
    ReloadStatus status = select_one(document, assignment->path, node, error);
    *is_new = status == RELOAD_NOT_FOUND;
    if (!*is_new)
        return status;
    if (!assignment->create)
        return fail(error, status, "%s; --create makes it", error->message);
    status = refuse_several_parents(document, assignment->path, error);
    if (status != RELOAD_OK)
        return status;
    *node = Reload_CreateByPath(Reload_DocumentRoot(document), assignment->path, error);
    return Reload_NodeStatus(*node);
}

static ReloadType choose_type(struct assignment *assignment, ReloadNode node, bool is_new)
{
    if (assignment->type_name)
        return assignment->type;
    if (!is_new || Reload_NodeType(node) != RELOAD_NULL)
        return Reload_NodeType(node);
    if (assignment->value_file)
        return RELOAD_STRING;
    return type_by_spelling(&assignment->reader, assignment->text);
}

/* True if these bytes, in place of text, would show in a game as garbled accents or stray icons. */
static bool is_saved_text(const struct saved_file *file, ReloadNode node)
{
    size_t size;
    const char *old = Reload_GetString(node, &size);
    if (Reload_ClassifyString(old, size) == RELOAD_STRING_BINARY)
        return false;
    ReloadStringKind kind = Reload_ClassifyString(file->bytes, file->size);
    return kind == RELOAD_STRING_UTF8 || has_utf16_mark(file) ||
           (kind != RELOAD_STRING_BINARY && strchr(file->bytes, '\r'));
}

static ReloadStatus make_value(struct assignment *assignment, ReloadNode node, ReloadType type,
                               ReloadValue *value, ReloadError *error)
{
    if (!assignment->value_file || assignment->is_text)
        return (assignment->escapes ? read_cell : read_argument)(
            &assignment->reader, assignment->text, type, value, error);
    *value = Reload_Bytes(assignment->contents.bytes, assignment->contents.size);
    if (type != RELOAD_STRING)
        return fail(error, RELOAD_ERROR_TYPE, "--file gives a string, which this node is not");
    if (!assignment->is_raw && is_saved_text(&assignment->contents, node))
        return fail(error, RELOAD_ERROR_ENCODING,
                    "%s is text with an encoding or line ends that games do not use; --text "
                    "converts it, and --raw stores its bytes as they are",
                    assignment->contents.name);
    return RELOAD_OK;
}

static ReloadStatus assign(void *context, ReloadDoc document, struct blob *report,
                           ReloadError *error)
{
    struct assignment *assignment = context;
    ReloadNode node;
    ReloadValue value;
    bool is_new;
    ReloadStatus status = find_node(assignment, document, &node, &is_new, error);
    if (status != RELOAD_OK)
        return status;
    append_node_path(report, node);
    status = make_value(assignment, node, choose_type(assignment, node, is_new), &value, error);
    if (status != RELOAD_OK) {
        bool blames_type = status == RELOAD_ERROR_TYPE && !assignment->type_name;
        return fail(error, status, "%s: %s: %s%s", Reload_DocumentName(document), report->data,
                    error->message, blames_type ? "; --type changes the node's type" : "");
    }
    append_text(report, is_new ? ": created, " : ": ");
    return change_value(node, value, report, error);
}

static void take_operands(struct assignment *assignment, const struct command *command,
                          struct words operands)
{
    if (assignment->type_name)
        assignment->type = parse_type(command, assignment->type_name);
    bool is_null = assignment->type_name && assignment->type == RELOAD_NULL;
    if (operands.count < (assignment->value_file || is_null ? 2U : 3U))
        usage_error(command, "too few arguments");
    if (assignment->value_file && operands.count > 2)
        usage_error(command, "give either VALUE or --file");
    if (assignment->value_file && is_standard_stream(assignment->value_file) &&
        is_standard_stream(operands.items[0]))
        usage_error(command, "only one file can be standard input");
    assignment->path = operands.items[1];
    assignment->text = operands.count > 2 ? operands.items[2] : "";
    Reload_FreePath(parse_path_argument(command, assignment->path));
}

/* Makes every line end LF, and drops the last, which get and editors add. */
static void tidy_line_ends(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    to -= to > text && to[-1] == '\n';
    *to = '\0';
}

static ReloadStatus read_value_file(struct assignment *assignment, const char *encoding,
                                    ReloadError *error)
{
    struct saved_file *file = &assignment->contents;
    if (!assignment->is_text)
        return saved_file_read_bytes(file, assignment->value_file, error);
    ReloadStatus status = saved_file_read_text(file, assignment->value_file, encoding, error);
    if (status == RELOAD_OK)
        status = saved_file_check_utf8(file, error);
    if (status == RELOAD_OK)
        tidy_line_ends(file->bytes);
    assignment->text = file->bytes;
    return status;
}

static int set_one(struct assignment *assignment, const char *file,
                   const struct table_options *options)
{
    ReloadError error;
    assignment->reader.utf8 = options->utf8;
    int exit_status = EXIT_SUCCESS;
    if (assignment->value_file)
        exit_status = report_status(read_value_file(assignment, options->encoding, &error), &error);
    if (exit_status == EXIT_SUCCESS)
        exit_status = edit_file(file, options->dry_run, assign, assignment);
    saved_file_free(&assignment->contents);
    value_reader_free(&assignment->reader);
    return exit_status;
}

int run_set(int argc, char **argv)
{
    struct assignment assignment = {};
    struct table_options table = {};
    const struct tool_option options[] = {
        {"type", 't', "TYPE", "make the node an integer, float, string or null",
         .text = &assignment.type_name},
        {"create", 'c', nullptr, "make the path if nothing matches it", .flag = &assignment.create},
        {"file", 0, "DATA", "store the bytes of this file, in place of VALUE",
         .text = &assignment.value_file},
        {"text", 0, nullptr, "DATA is text, to be read as VALUE is", .flag = &assignment.is_text},
        {"raw", 'r', nullptr, "DATA is bytes, though it may look like text",
         .flag = &assignment.is_raw},
        {"escapes", 'e', nullptr, "VALUE is spelled as in a table, with \\n and \\t",
         .flag = &assignment.escapes},
        {"from", 0, "TABLE", "set all the values in an edited table from find",
         .text = &table.path},
        ENCODING_OPTION(&table.encoding),
        {"utf8", 0, nullptr, "store text as UTF-8, not as the Latin-1 that games show",
         .flag = &table.utf8},
        DRY_RUN_OPTION(&table.dry_run),
        {},
    };
    const struct command command = {
        .name = "set",
        .operands = "FILE PATH VALUE\n  or:  reloadtool set [OPTION]... --from TABLE",
        .max_operands = 3,
        .summary = "Change the value of the one node that PATH selects, and save FILE.\n"
                   "The node keeps its type.",
        .details = "Example: reloadtool set game.rpg/heroes.reld 'hero[0]/name' Ivy",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    if ((assignment.is_text || assignment.is_raw) &&
        (!assignment.value_file || assignment.is_text == assignment.is_raw))
        usage_error(&command, "either --text or --raw goes with --file");
    if (table.path) {
        if (operands.count > 0 || assignment.type_name || assignment.create ||
            assignment.value_file)
            usage_error(&command, "--from takes files, paths and values from the table alone");
        return set_from_table(&table);
    }
    if (table.encoding && !assignment.is_text)
        usage_error(&command, "--encoding goes with --from or --text");
    take_operands(&assignment, &command, operands);
    return set_one(&assignment, operands.items[0], &table);
}
