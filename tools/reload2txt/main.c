/* reload2txt: prints a document, some of its branches or a whole game in the text form. */
#include "common/common.h"

#include <inttypes.h>
#include <stdlib.h>

struct dump {
    struct input input;
    const char *path;
    ReloadPrintOptions options;
    bool keeps_going;
    ReloadStatus opening; /* how opening the input went */
    ReloadError opening_error;
    const ReloadWriter *output;
    const ReloadWriter *writer; /* passes on to `output`, and sets the next two */
    ReloadStatus writing;
    bool is_within_line;
    ReloadError *error;
    bool has_printed;
};

/* The part of a dump that comes from one document. */
struct section {
    struct dump *dump;
    const char *lump; /* or NULL */
    ReloadNode last_printed;
    ReloadStatus status;
};

static ReloadStatus write_output(void *context, const void *bytes, size_t size)
{
    struct dump *dump = context;
    if (size > 0 && dump->writing == RELOAD_OK) {
        dump->is_within_line = ((const char *)bytes)[size - 1] != '\n';
        dump->writing = dump->output->write(dump->output->context, bytes, size);
    }
    return dump->writing;
}

static ReloadStatus print(const struct dump *dump, const char *text)
{
    return dump->writer->write(dump->writer->context, text, strlen(text));
}

static ReloadStatus print_lump_comment(const struct dump *dump, const char *lump, const char *end)
{
    ReloadStatus status = print(dump, "// ");
    if (status == RELOAD_OK)
        status = Reload_PrintName(lump, dump->writer, &dump->options);
    return status == RELOAD_OK ? print(dump, end) : status;
}

/* True for a fault in the input's bytes, as opposed to one of the system or the command. */
static bool is_damage(ReloadStatus status)
{
    return status == RELOAD_ERROR_CORRUPT || status == RELOAD_ERROR_NOT_RELOAD ||
           status == RELOAD_ERROR_UNSUPPORTED || status == RELOAD_ERROR_LIMIT;
}

/* Git passes a new temporary name each time, which would make equal faults differ. */
static const char *without_file_name(const char *message, const char *name)
{
    size_t size = strlen(name);
    return strncmp(message, name, size) == 0 ? message + size + strspn(message + size, ":/ ")
                                             : message;
}

/* Under --keep-going, turns damage into a line that txt2reload refuses. */
static ReloadStatus excuse_damage(struct dump *dump, ReloadStatus status)
{
    if (!dump->keeps_going || !is_damage(status) || dump->writing != RELOAD_OK)
        return status;
    const char *cause = without_file_name(dump->error->message, dump->input.name);
    if (dump->is_within_line)
        print(dump, "\n");
    print(dump, "damaged (omitted)\"the rest\" // ");
    write_escaped(dump->writer, cause, strlen(cause), "");
    dump->has_printed = true;
    return print(dump, "\n");
}

static bool print_branch(void *context, ReloadNode node)
{
    struct section *section = context;
    struct dump *dump = section->dump;
    if (Reload_NodeHasAncestor(node, section->last_printed))
        return true;

    bool is_first = !Reload_IsNode(section->last_printed);
    if (is_first && section->lump)
        section->status = print_lump_comment(dump, section->lump, "\n");
    /* The library marks only branches below the root. */
    if (section->status == RELOAD_OK && dump->path && !Reload_IsNode(Reload_NodeParent(node)))
        section->status = print(dump, "(reload)branch \"/\"\n");

    ReloadPrintOptions options = dump->options;
    options.exact &= is_first;
    if (section->status == RELOAD_OK)
        section->status = Reload_PrintText(node, dump->writer, &options, dump->error);
    section->last_printed = node;
    dump->has_printed = true;
    return section->status == RELOAD_OK;
}

static ReloadStatus print_document(struct dump *dump, ReloadDoc document, const char *lump)
{
    struct section section = {dump, lump, .status = RELOAD_OK};
    ReloadStatus status =
        Reload_Select(Reload_DocumentRoot(document), dump->path ? dump->path : "/", print_branch,
                      &section, dump->error);
    return status == RELOAD_OK || status == RELOAD_NOT_FOUND ? section.status : status;
}

static ReloadStatus add_to_crc(void *crc, const void *bytes, size_t size)
{
    *(uint32_t *)crc = Reload_Crc32(*(uint32_t *)crc, bytes, size);
    return RELOAD_OK;
}

static ReloadStatus print_other_lump(struct dump *dump, size_t index, const ReloadLump *lump)
{
    uint32_t crc = 0;
    ReloadWriter checksum = {add_to_crc, &crc};
    ReloadStatus status = Reload_CopyLump(dump->input.archive, index, &checksum, dump->error);
    if (status != RELOAD_OK)
        return status;
    char facts[64];
    (void)snprintf(facts, sizeof facts, ": %" PRIu64 " bytes, CRC-32 %08" PRIx32 "\n", lump->size,
                   crc);
    return print_lump_comment(dump, lump->name, facts);
}

static ReloadStatus print_lump(struct dump *dump, size_t index)
{
    ReloadArchive game = dump->input.archive;
    ReloadLump lump;
    Reload_GetLump(game, index, &lump);
    bool is_document;
    ReloadStatus status = Reload_IsDocumentLump(game, index, &is_document, dump->error);
    if (status != RELOAD_OK)
        return status;
    if (!is_document)
        return dump->path ? RELOAD_OK : print_other_lump(dump, index, &lump);

    ReloadDoc document = Reload_LoadLump(game, index, nullptr, dump->error);
    if (!Reload_IsDocument(document))
        return dump->error->status;
    status = print_document(dump, document, lump.name);
    Reload_FreeDocument(document);
    return status;
}

static ReloadStatus print_input(void *context, const ReloadWriter *writer, ReloadError *error)
{
    struct dump *dump = context;
    dump->output = writer;
    dump->error = error;
    if (dump->opening != RELOAD_OK) {
        *error = dump->opening_error;
        return excuse_damage(dump, dump->opening);
    }
    ReloadStatus status = RELOAD_OK;
    if (dump->input.kind == RELOAD_FILE_DOCUMENT)
        status = excuse_damage(dump, print_document(dump, dump->input.document, nullptr));
    for (size_t i = 0; status == RELOAD_OK && i < Reload_NumLumps(dump->input.archive); i++)
        status = excuse_damage(dump, print_lump(dump, i));
    if (status == RELOAD_OK && dump->path && !dump->has_printed)
        return fail_no_match(error, dump->input.name, dump->input.document, dump->path);
    return status;
}

int main(int argc, char **argv)
{
    tool_start("reload2txt", &argc, &argv);
    struct dump dump = {.writer = &(ReloadWriter){write_output, &dump}};
    const char *output = nullptr;
    uint32_t depth = UINT32_MAX;
    const struct tool_option options[] = {
        {"path", 'p', "PATH", "print only the branches that PATH selects", .text = &dump.path},
        {"depth", 'd', "N", "print only N levels of children", .number = &depth},
        {"short", 's', nullptr, "give long strings as their size and CRC-32",
         .flag = &dump.options.shorten},
        {"exact", 0, nullptr, "add the name table, to rebuild the file byte for byte",
         .flag = &dump.options.exact},
        {"ascii", 0, nullptr, "escape all that is not ASCII", .flag = &dump.options.ascii},
        {"keep-going", 'k', nullptr, "print damage as a comment, go on and exit with 0",
         .flag = &dump.keeps_going},
        {"output", 'o', "FILE", "write to FILE, not to standard output", .text = &output},
        {}};
    const struct command command = {
        .operands = "FILE",
        .min_operands = 1,
        .max_operands = 1,
        .summary = "Print a RELOAD document, or a whole game, as KDL text that txt2reload reads.\n"
                   "FILE may be a lump such as game.rpg/heroes.reld, gzipped, or - for standard "
                   "input.",
        .details = "Example: reload2txt --path 'hero[0]' game.rpg/heroes.reld",
        .options = options};
    const char *file = parse_command_line(&command, argc, argv).items[0];
    dump.options.levels = depth == UINT32_MAX ? 0 : depth + 1;
    if (dump.path)
        Reload_FreePath(parse_path_argument(&command, dump.path));

    dump.opening = input_open_any(&dump.input, file, nullptr, &dump.opening_error);
    ReloadError error = dump.opening_error;
    ReloadStatus status = dump.opening;
    if (status == RELOAD_OK || (dump.keeps_going && is_damage(status)))
        status = output_text(output, print_input, &dump, &error);
    input_release(&dump.input);
    return tool_finish(report_status(status, &error), EXIT_FAILURE);
}
