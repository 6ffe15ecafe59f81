/* txt2reload: turns the text form into a document, or puts dumped branches back into one. */
#include "common/common.h"

#include <stdlib.h>

/* The library gives the cause. This adds the option that gets round it. */
static ReloadStatus explain(const struct saved_file *text, ReloadError *error)
{
    if (error->status != RELOAD_ERROR_ENCODING || error->offset < 0)
        return error->status;
    size_t offset = (size_t)error->offset;
    uint32_t character = 0;
    bool is_text = Reload_DecodeUtf8(text->bytes + offset, text->size - offset, &character);
    ReloadError cause = *error;
    return fail(error, cause.status, "%s%s", cause.message,
                is_text && character
                    ? ", or pass --utf8 for all strings"
                    : "; name the file's encoding, as in --encoding windows-1252 or utf-16le");
}

static ReloadStatus write_document(const struct saved_file *text, const char *target,
                                   const ReloadParseOptions *options, ReloadError *error)
{
    ReloadDoc document = Reload_ParseText(text->bytes, text->size, options, error);
    if (!Reload_IsDocument(document))
        return explain(text, error);
    ReloadStatus status = output_document(target, document, nullptr, error);
    Reload_FreeDocument(document);
    return status;
}

static ReloadStatus replace_branches(const struct saved_file *text, const char *target,
                                     const ReloadParseOptions *options, ReloadError *error)
{
    struct input input = {};
    ReloadStatus status = is_standard_stream(target)
                              ? RELOAD_ERROR_NO_FILE
                              : input_open_document(&input, target, nullptr, error);
    if (status == RELOAD_ERROR_NO_FILE)
        return fail(error, status,
                    "%s: this is the dump of a branch, and there is no document %s to put it in; "
                    "--as-root makes it a document of its own",
                    text->name, target);
    if (status != RELOAD_OK)
        return status;

    if (Reload_ApplyText(input.document, text->bytes, text->size, options, error) == RELOAD_OK)
        status = output_document(target, input.document, nullptr, error);
    else
        status = explain(text, error);
    input_release(&input);
    return status;
}

static ReloadStatus convert(const struct saved_file *text, const char *target,
                            const ReloadParseOptions *options, ReloadError *error)
{
    if (strncmp(text->bytes, "RELD\x01", 5) == 0)
        return fail(error, RELOAD_ERROR_SYNTAX,
                    "%s: this is a RELOAD document, not text; the text comes first, as in "
                    "txt2reload heroes.kdl heroes.reld",
                    text->name);
    if (!options->as_root && Reload_IsBranchText(text->bytes, text->size))
        return replace_branches(text, target, options, error);
    return write_document(text, target, options, error);
}

int main(int argc, char **argv)
{
    tool_start("txt2reload", &argc, &argv);
    ReloadParseOptions parsing = {};
    const char *encoding = nullptr;
    const struct tool_option options[] = {
        {"as-root", 0, nullptr, "make the dump of a branch a document of its own",
         .flag = &parsing.as_root},
        {"utf8", 0, nullptr, "store text as UTF-8, not as the Latin-1 that games display",
         .flag = &parsing.utf8},
        ENCODING_OPTION(&encoding),
        {}};
    const struct command command = {
        .operands = "IN OUT",
        .min_operands = 2,
        .max_operands = 2,
        .summary = "Turn KDL text, as reload2txt prints it, into a RELOAD document.\n"
                   "OUT may be a lump such as game.rpg/heroes.reld. Either may be - for a pipe.\n"
                   "A dump made with --path replaces only its own branches of OUT.",
        .details = "Example: txt2reload heroes.kdl game.rpg/heroes.reld",
        .options = options};
    struct words files = parse_command_line(&command, argc, argv);

    ReloadError error;
    struct saved_file text;
    ReloadStatus status = saved_file_read_text(&text, files.items[0], encoding, &error);
    parsing.name = text.name;
    if (status == RELOAD_OK)
        status = convert(&text, files.items[1], &parsing, &error);
    saved_file_free(&text);
    return tool_finish(report_status(status, &error), EXIT_FAILURE);
}
