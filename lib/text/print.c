/* A branch as lines of text, from the stream of nodes that Reload_Visit gives. */
#include <reload/document.h>
#include <reload/node.h>
#include <reload/visit.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/quote.h"
#include "text/spell.h"

#include <stdio.h>

/*
 * Indents and familiar names are copied in blocks of a fixed size, which is faster than counting,
 * so a line needs more room than it fills.
 */
enum {
    INDENT = 2,
    INDENT_BLOCK = 32,
    NAME_BLOCK = 32,
    KNOWN_NAMES = 256,
    LINE_ROOM = INDENT_BLOCK + NAME_BLOCK + NUMBER_TEXT_CAPACITY + sizeof "  {\n"
};

struct printer {
    size_t open_blocks;
    size_t deepest;
    /* The bare names met so far, by their id. Size 0 stands for any other. */
    uint8_t name_sizes[KNOWN_NAMES];
    char names[KNOWN_NAMES][NAME_BLOCK];
    struct speller speller;
};

/* Returns the end of the indent, with room for a familiar name, an integer and the line's end. */
static inline char *start_line(struct speller *speller, size_t depth)
{
    size_t spaces = depth * INDENT;
    for (;; spaces -= INDENT_BLOCK, speller->next += INDENT_BLOCK) {
        char *text = speller_reserve(speller, LINE_ROOM);
        memset(text, ' ', INDENT_BLOCK);
        if (LIKELY(spaces <= INDENT_BLOCK))
            return text + spaces;
    }
}

static inline void close_blocks(struct printer *printer, size_t depth)
{
    while (printer->open_blocks > depth) {
        char *text = start_line(&printer->speller, --printer->open_blocks);
        text[0] = '}';
        text[1] = '\n';
        printer->speller.next = text + 2;
    }
}

static NEVER_INLINE char *print_new_name(struct printer *printer, char *text,
                                         const ReloadEntry *entry)
{
    if (entry->name_id < KNOWN_NAMES && entry->name_size <= NAME_BLOCK &&
        is_bare_name(entry->name, entry->name_size)) {
        memcpy(printer->names[entry->name_id], entry->name, entry->name_size);
        printer->name_sizes[entry->name_id] = (uint8_t)entry->name_size;
    }
    printer->speller.next = text;
    spell_name(&printer->speller, entry->name, entry->name_size);
    return speller_reserve(&printer->speller, LINE_ROOM);
}

static inline char *print_name(struct printer *printer, char *text, const ReloadEntry *entry)
{
    size_t size = entry->name_id < KNOWN_NAMES ? printer->name_sizes[entry->name_id] : 0;
    if (UNLIKELY(!size))
        return print_new_name(printer, text, entry);
    memcpy(text, printer->names[entry->name_id], NAME_BLOCK);
    return text + size;
}

static inline char *print_value(struct speller *speller, char *text, const ReloadValue *value)
{
    if (value->type == RELOAD_NULL)
        return text;
    *text++ = ' ';
    if (value->type == RELOAD_INTEGER)
        return text + number_format_integer(value->integer, text);
    speller->next = text;
    spell_value(speller, value);
    return speller_reserve(speller, LINE_ROOM);
}

static NEVER_INLINE void print_omitted_children(struct speller *speller, size_t count)
{
    char note[64];
    (void)snprintf(note, sizeof note, " (omitted)\"%zu %s\"\n", count,
                   count == 1 ? "child" : "children");
    spell_literal(speller, note);
}

static ReloadVisitAction print_node(void *context, const ReloadEntry *entry)
{
    struct printer *printer = context;
    struct speller *speller = &printer->speller;
    close_blocks(printer, entry->depth);
    char *text = start_line(speller, entry->depth);
    text = print_name(printer, text, entry);
    text = print_value(speller, text, &entry->value);

    ReloadVisitAction action = RELOAD_VISIT_CONTINUE;
    speller->next = text;
    if (!entry->child_count) {
        speller->next = text + 1;
        *text = '\n';
    } else if (LIKELY(entry->depth < printer->deepest)) {
        spell_literal(speller, " {\n");
        printer->open_blocks++;
    } else {
        print_omitted_children(speller, entry->child_count);
        action = RELOAD_VISIT_SKIP;
    }
    return LIKELY(speller->status == RELOAD_OK) ? action : RELOAD_VISIT_STOP;
}

static ReloadStatus print_branch_line(struct speller *speller, ReloadNode node)
{
    struct memory heap = {};
    struct buffer path = {.memory = &heap};
    size_t size = Reload_GetNodePath(node, nullptr, 0);
    char *text = size ? buffer_reserve(&path, size) : nullptr;
    bool known = text && Reload_GetNodePath(node, text, size + 1) == size;
    if (known) {
        spell_literal(speller, "(reload)branch ");
        spell_quoted(speller, text, size, true);
        spell_literal(speller, "\n");
    }
    buffer_free(&path);
    return known ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY;
}

static void print_names_line(struct speller *speller, ReloadDoc doc)
{
    spell_literal(speller, "(reload)names");
    for (size_t i = 0; i < Reload_NumNames(doc); i++) {
        const char *name = Reload_GetName(doc, i);
        spell_literal(speller, " ");
        spell_text(speller, name, strlen(name));
    }
    spell_literal(speller, "\n");
}

static ReloadStatus print_branch(struct printer *printer, ReloadNode node)
{
    const ReloadPrintOptions *options = &printer->speller.options;
    if (!options->as_root && Reload_IsNode(Reload_NodeParent(node))) {
        ReloadStatus status = print_branch_line(&printer->speller, node);
        if (status != RELOAD_OK)
            return status;
    }
    if (options->exact)
        print_names_line(&printer->speller, Reload_GetDocument(node));

    printer->open_blocks = 0;
    printer->deepest = (size_t)options->levels - 1;
    memset(printer->name_sizes, 0, sizeof printer->name_sizes);
    ReloadStatus status = Reload_Visit(node, &(ReloadVisitor){.enter = print_node}, printer);
    /* After a failure the blocks stay open, so that no reader takes the text for the whole. */
    if (status == RELOAD_OK)
        close_blocks(printer, 0);
    return status;
}

ReloadStatus Reload_PrintText(ReloadNode node, const ReloadWriter *writer,
                              const ReloadPrintOptions *options, ReloadError *error)
{
    if (!Reload_IsNode(node))
        return error_from_status(error, Reload_NodeStatus(node));
    struct printer printer;
    speller_start(&printer.speller, writer, options);
    ReloadStatus status = print_branch(&printer, node);
    ReloadStatus written = speller_flush(&printer.speller);
    if (status == RELOAD_OK)
        return error_from_status(error, written);

    ReloadError cause;
    if (Reload_DocumentStatus(Reload_GetDocument(node), &cause) == status)
        return error_copy(error, &cause);
    return error_from_status(error, status);
}
