#include "text/grammar.h"

#include "text/known_names.h"
#include "text/meaning.h"
#include "text/plain_line.h"
#include "tree/edit.h"

#include <inttypes.h>

enum { USUAL_DEPTH = 32 };

/* An open pair of braces, and what must be known of its node when it closes. */
struct block {
    const char *brace;
    bool is_commented, node_is_commented;
    bool node_has_children;
};

struct reader {
    struct assembler *assembler;
    struct scanner *scanner;
    struct block *blocks;
    size_t depth, capacity;
    const char *last_closing; /* of the root */
    struct known_names names;
};

static bool in_comment(const struct reader *reader)
{
    return reader->depth && reader->blocks[reader->depth - 1].is_commented;
}

/* After a fault only the syntax is checked, just as in what is commented out. */
static bool assembles(const struct reader *reader, bool commented)
{
    return !commented && !scanner_failed(reader->scanner);
}

static void go_back(struct scanner *scanner, const char *place)
{
    if (!scanner->halted)
        scanner->next = place;
}

static bool accept_slashdash(struct scanner *scanner)
{
    if (peek(scanner) != '/' || peek_at(scanner, 1) != '-')
        return false;
    scanner->next += 2;
    skip_line_space(scanner);
    return true;
}

static bool at_node_end(const struct scanner *scanner)
{
    int byte = peek(scanner);
    return byte == END_OF_TEXT || byte == ';' || byte == '}' ||
           (byte == '/' && peek_at(scanner, 1) == '/') || newline_size(scanner->next, scanner->end);
}

static void open_block(struct reader *reader, struct block block)
{
    if (UNLIKELY(reader->depth == reader->capacity)) {
        struct memory *memory = &reader->assembler->memory;
        struct block *blocks = memory_grow(memory, reader->blocks, &reader->capacity,
                                           reader->depth + USUAL_DEPTH, sizeof block);
        if (!blocks) {
            halt_for_memory(reader->scanner, block.brace, memory);
            return;
        }
        reader->blocks = blocks;
    }
    reader->blocks[reader->depth++] = block;
    if (assembles(reader, block.is_commented))
        assemble_open(reader->assembler, block.brace);
}

/* What follows a node's entries, or one of its blocks: the next block, or the node's end. */
static void read_node_tail(struct reader *reader, bool commented, bool has_children)
{
    struct scanner *scanner = reader->scanner;
    skip_node_space(scanner);
    bool dashed = accept_slashdash(scanner);
    const char *brace = scanner->next;
    if ((dashed || !has_children) && accept_byte(scanner, '{'))
        open_block(reader,
                   (struct block){brace, commented || dashed, commented, has_children || !dashed});
    else if (dashed)
        scanner_expected(scanner, "'{'");
    else if (!accept_byte(scanner, ';') && !at_node_end(scanner))
        scanner_expected(scanner, "';' or a new line");
}

static void close_block(struct reader *reader)
{
    struct scanner *scanner = reader->scanner;
    if (!reader->depth) {
        if (reader->last_closing)
            scanner_halt(scanner, scanner->next, RELOAD_ERROR_SYNTAX,
                         "this '}' closes nothing; the root was closed on line %" PRIu32,
                         scanner_line(scanner, reader->last_closing));
        else
            scanner_halt(scanner, scanner->next, RELOAD_ERROR_SYNTAX, "this '}' closes nothing");
        return;
    }
    const struct block *block = &reader->blocks[--reader->depth];
    if (!reader->depth && assembles(reader, block->is_commented))
        reader->last_closing = scanner->next;
    scanner->next++;
    if (assembles(reader, block->is_commented))
        assemble_close(reader->assembler);
    read_node_tail(reader, block->node_is_commented, block->node_has_children);
}

static void read_property(struct reader *reader, const struct term *key, bool commented)
{
    struct scanner *scanner = reader->scanner;
    if (key->token.kind != TOKEN_STRING || key->annotation.kind != TOKEN_NONE) {
        scanner_halt(scanner, key->start, RELOAD_ERROR_SYNTAX,
                     "the key before '=' must be a string without an annotation");
        return;
    }
    struct term value;
    skip_node_space(scanner);
    if (scan_term(scanner, &value, "a value") && assembles(reader, commented))
        assemble_property(reader->assembler, key, &value);
}

/* Reads one value or property, or returns false if the node has no more. */
static bool read_entry(struct reader *reader, bool commented)
{
    struct scanner *scanner = reader->scanner;
    const char *before = scanner->next;
    skip_node_space(scanner);
    if (at_node_end(scanner))
        return false;
    commented |= accept_slashdash(scanner);
    if (peek(scanner) == '{') {
        go_back(scanner, before);
        return false;
    }
    if (scanner->next == before)
        return scanner_expected(scanner, "a space");

    struct term term;
    if (!scan_term(scanner, &term, "a value"))
        return false;
    const char *after = scanner->next;
    skip_node_space(scanner);
    if (accept_byte(scanner, '=')) {
        read_property(reader, &term, commented);
        return true;
    }
    go_back(scanner, after);
    if (assembles(reader, commented))
        assemble_value(reader->assembler, &term);
    return true;
}

static void read_node(struct reader *reader)
{
    struct scanner *scanner = reader->scanner;
    bool commented = accept_slashdash(scanner) || in_comment(reader);
    struct term name;
    if (peek(scanner) == '{') {
        scanner_halt(scanner, scanner->next, RELOAD_ERROR_SYNTAX,
                     "a '{' must be on the same line as its node's name");
        return;
    }
    if (!scan_term(scanner, &name, "a node's name"))
        return;
    if (name.token.kind != TOKEN_STRING) {
        scanner_halt(scanner, name.token.start, RELOAD_ERROR_SYNTAX,
                     "a node starts with its name; one that looks like a value needs quotes");
        return;
    }
    if (assembles(reader, commented))
        assemble_name(reader->assembler, &name);
    while (read_entry(reader, commented))
        continue;
    if (assembles(reader, commented))
        assemble_end(reader->assembler);
    read_node_tail(reader, commented, false);
}

/*
 * Adds the node of a plain line, and makes `*last` its name. 0 leaves the line to the grammar,
 * which meets any failure again.
 */
static ALWAYS_INLINE uint32_t add_plain_node(struct reader *reader, struct document *document,
                                             uint32_t parent, size_t depth, const char *text,
                                             const char *end, struct known_name **last,
                                             struct plain_line *line)
{
    struct known_name *name = (*last)->follower;
    bool expected = (uint8_t)text[name->size] <= ' ' && starts_with_name(text, name, document);
    const char *after_name = LIKELY(expected) ? text + name->size : match_word(text);
    if (!match_plain_line(after_name, end, &reader->assembler->scratch, line))
        return 0;
    if (UNLIKELY(!expected)) {
        name = intern_plain_name(&reader->names, document, text, (size_t)(after_name - text));
        if (!name)
            return 0;
        (*last)->follower = name;
    }
    *last = name;
    uint32_t node = 0;
    append_record(document, parent, (uint32_t)depth, name->id, &line->value, &node);
    return node;
}

/*
 * Reads on for as long as lines are of the few kinds that make up nearly all of a dump, and stops
 * before the root's closing brace. It works on a copy of the state, which can stay in registers.
 */
static NEVER_INLINE void read_plain_lines(struct reader *reader)
{
    struct assembler *assembler = reader->assembler;
    struct document *document = document_of(assembler->doc);
    const char *text = reader->scanner->next, *end = reader->scanner->end;
    uint32_t parent = index_of(assembler->parent);
    size_t depth = reader->depth;
    struct known_name no_name = {.follower = &no_name};
    struct known_name *last = &no_name;
    while (end - text >= PLAIN_LINE_MARGIN && depth < reader->capacity) {
        text = match_indent(text, depth);
        if (UNLIKELY((uint8_t)*text <= ' ')) {
            if (*text != ' ' && *text != '\t' && !is_line_end(*text))
                break;
            text = match_spaces(text + 1);
            continue;
        }
        if (text[0] == '}' && is_line_end(text[1]) && depth > 1) {
            text += 2;
            parent = record_at(document, parent)->parent;
            depth--;
            continue;
        }
        struct plain_line line;
        uint32_t node = add_plain_node(reader, document, parent, depth, text, end, &last, &line);
        if (!node)
            break;
        text = line.end;
        if (line.brace) {
            reader->blocks[depth++] = (struct block){line.brace, .node_has_children = true};
            parent = node;
        }
    }
    reader->scanner->next = text;
    reader->depth = assembler->depth = depth;
    assembler->parent = node_at(document, parent);
}

void read_nodes(struct assembler *assembler)
{
    struct scanner *scanner = &assembler->scanner;
    struct reader reader = {.assembler = assembler, .scanner = scanner};
    for (;;) {
        if (reader.depth && assembles(&reader, in_comment(&reader)))
            read_plain_lines(&reader);
        skip_line_space(scanner);
        if (peek(scanner) == END_OF_TEXT)
            break;
        if (peek(scanner) == '}')
            close_block(&reader);
        else
            read_node(&reader);
    }
    if (reader.depth)
        scanner_halt(scanner, reader.blocks[reader.depth - 1].brace, RELOAD_ERROR_SYNTAX,
                     "this '{' is never closed");
    else if (!scanner_failed(scanner))
        assemble_finish(assembler);
    memory_free(&assembler->memory, reader.blocks, reader.capacity * sizeof *reader.blocks);
}
