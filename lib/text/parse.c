/* Reading text as a new document, or as one value. */
#include <reload/document.h>
#include <reload/edit.h>

#include "base/error.h"
#include "base/slots.h"
#include "text/grammar.h"
#include "text/meaning.h"

ReloadDoc Reload_ParseText(const char *text, size_t size, const ReloadParseOptions *options,
                           ReloadError *error)
{
    struct assembler assembler;
    assembler_start(&assembler, GOAL_DOCUMENT, text, size, options);
    ReloadOptions wanted =
        assembler.options.document ? *assembler.options.document : (ReloadOptions){};
    if (assembler.options.name)
        wanted.name = assembler.options.name;
    assembler.doc = Reload_CreateDocument(&wanted, error);
    if (!Reload_IsDocument(assembler.doc))
        return assembler.doc;

    read_nodes(&assembler);
    assembler_free(&assembler);
    ReloadStatus status = scanner_finish(&assembler.scanner, wanted.name, error);
    if (status != RELOAD_OK) {
        Reload_FreeDocument(assembler.doc);
        return (ReloadDoc){failed_handle(status)};
    }
    Reload_MarkSaved(assembler.doc);
    return assembler.doc;
}

bool Reload_IsBranchText(const char *text, size_t size)
{
    struct assembler assembler;
    assembler_start(&assembler, GOAL_PEEK, text, size, nullptr);
    read_nodes(&assembler);
    assembler_free(&assembler);
    return assembler.branch_count > 0;
}

static bool read_lone_value(struct assembler *assembler, ReloadValue *value)
{
    struct scanner *scanner = &assembler->scanner;
    struct term term;
    skip_line_space(scanner);
    if (!scan_term(scanner, &term, "a value"))
        return false;
    skip_line_space(scanner);
    if (peek(scanner) != END_OF_TEXT)
        return scanner_expected(scanner, "nothing after the value");
    return !scanner_failed(scanner) &&
           term_value(scanner, &term, assembler->options.utf8, &assembler->scratch, value);
}

ReloadStatus Reload_ParseValue(const char *text, size_t size, const ReloadParseOptions *options,
                               ReloadValue *value, char *storage, ReloadError *error)
{
    if (!value || !storage)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    struct assembler assembler;
    assembler_start(&assembler, GOAL_DOCUMENT, text, size, options);
    ReloadValue found = Reload_Null();
    if (read_lone_value(&assembler, &found)) {
        if (found.type == RELOAD_STRING) {
            found.string = memmove(storage, found.string, found.size);
            storage[found.size] = '\0';
        }
        *value = found;
    }
    assembler_free(&assembler);
    return scanner_finish(&assembler.scanner, assembler.options.name, error);
}
