#include "text/assembler.h"

#include "text/meaning.h"

#include <reload/document.h>
#include <reload/edit.h>
#include <reload/node.h>

#include <inttypes.h>

void assembler_start(struct assembler *assembler, enum goal goal, const char *text, size_t size,
                     const ReloadParseOptions *options)
{
    *assembler = (struct assembler){.goal = goal};
    if (options)
        assembler->options = *options;
    if (assembler->options.document) {
        assembler->memory.allocator = assembler->options.document->allocator;
        assembler->memory.budget = assembler->options.document->memory_budget;
    }
    assembler->name.memory = assembler->paths.memory = &assembler->memory;
    assembler->key.memory = assembler->scratch.memory = &assembler->memory;
    scanner_start(&assembler->scanner, text, size);
}

void assembler_free(struct assembler *assembler)
{
    memory_free(&assembler->memory, assembler->branches,
                assembler->branch_capacity * sizeof *assembler->branches);
    buffer_free(&assembler->name);
    buffer_free(&assembler->paths);
    buffer_free(&assembler->key);
    buffer_free(&assembler->scratch);
}

static uint32_t depth_limit(const struct assembler *assembler)
{
    const ReloadOptions *options = assembler->options.document;
    return options && options->max_depth ? options->max_depth : RELOAD_DEFAULT_MAX_DEPTH;
}

bool check_edit(struct assembler *assembler, const char *place, ReloadStatus status)
{
    if (LIKELY(status == RELOAD_OK))
        return true;
    if (status == RELOAD_ERROR_LIMIT && assembler->depth > depth_limit(assembler))
        return scanner_halt(&assembler->scanner, place, status,
                            "nodes are nested deeper than the limit of %" PRIu32,
                            depth_limit(assembler));
    if (status == RELOAD_ERROR_LIMIT && Reload_NumNames(assembler->doc) >= RELOAD_MAX_NAMES)
        return scanner_halt(&assembler->scanner, place, status,
                            "there are more names than the limit of %d", RELOAD_MAX_NAMES);
    return scanner_halt(&assembler->scanner, place, status, "%s", Reload_StatusText(status));
}

static bool check_node(struct assembler *assembler, const char *place, ReloadNode node)
{
    return LIKELY(Reload_IsNode(node)) || check_edit(assembler, place, Reload_NodeStatus(node));
}

static void refuse(struct assembler *assembler, const char *place, const char *cause)
{
    scanner_refuse(&assembler->scanner, place, RELOAD_ERROR_STRUCTURE, "%s", cause);
}

static bool awaits_branch(const struct assembler *assembler)
{
    return assembler->branch_count > assembler->top_nodes;
}

static void start_branch_line(struct assembler *assembler)
{
    if (awaits_branch(assembler)) {
        refuse(assembler, assembler->place, "one node cannot have two (reload)branch lines");
        return;
    }
    struct branch *branches =
        memory_grow(&assembler->memory, assembler->branches, &assembler->branch_capacity,
                    assembler->branch_count + 1, sizeof *branches);
    if (!branches) {
        halt_for_memory(&assembler->scanner, assembler->place, &assembler->memory);
        return;
    }
    assembler->branches = branches;
    branches[assembler->branch_count++] =
        (struct branch){.place = assembler->place, .path = assembler->paths.size};

    if (assembler->goal == GOAL_PEEK)
        check_edit(assembler, assembler->place, RELOAD_ERROR_CANCELLED);
    else if (assembler->goal == GOAL_DOCUMENT && assembler->top_nodes)
        refuse(assembler, assembler->place,
               "a second branch starts here, but a document has one root");
    else if (assembler->goal == GOAL_DOCUMENT && !assembler->options.as_root)
        scanner_refuse(&assembler->scanner, assembler->place, RELOAD_ERROR_INCOMPLETE,
                       "this is the dump of one branch, not of a whole document");
}

static void start_reload_line(struct assembler *assembler, const struct term *marked)
{
    struct term name = {.start = marked->start, .token = marked->token};
    if (!term_name(&assembler->scanner, &name, true, "", &assembler->name))
        return;
    if (strcmp(assembler->name.bytes, "branch") == 0) {
        assembler->statement = STATEMENT_BRANCH;
        start_branch_line(assembler);
    } else if (strcmp(assembler->name.bytes, "names") == 0) {
        assembler->statement = STATEMENT_NAMES;
        if (assembler->has_names || assembler->top_nodes)
            refuse(assembler, assembler->place,
                   "(reload)names can come only once, before the root");
        assembler->has_names = true;
    } else {
        refuse(assembler, assembler->place, "the only (reload) lines are names and branch");
    }
}

static void start_top_node(struct assembler *assembler)
{
    if (assembler->goal == GOAL_PEEK)
        check_edit(assembler, assembler->place, RELOAD_ERROR_CANCELLED);
    else if (assembler->goal == GOAL_BRANCHES && !awaits_branch(assembler))
        refuse(assembler, assembler->place,
               "this node has no (reload)branch line to give its place");
    else if (assembler->goal == GOAL_DOCUMENT && assembler->top_nodes)
        refuse(assembler, assembler->place, "a second root starts here, but a document has one");
}

void assemble_name(struct assembler *assembler, const struct term *name)
{
    assembler->statement = STATEMENT_NODE;
    assembler->place = name->start;
    assembler->is_made = assembler->has_value = false;
    if (!assembler->depth) {
        enum annotation annotation;
        if (!term_annotation(&assembler->scanner, name, &assembler->scratch, &annotation))
            return;
        if (annotation == ANNOTATION_RELOAD) {
            start_reload_line(assembler, name);
            return;
        }
        start_top_node(assembler);
    }
    term_name(&assembler->scanner, name, assembler->options.utf8, "", &assembler->name);
}

static bool make_top_node(struct assembler *assembler, ReloadValue value)
{
    ReloadNode node = assembler->node = Reload_CreateNode(assembler->doc, assembler->name.bytes);
    if (!check_edit(assembler, assembler->place, Reload_SetContent(node, value)))
        return false;
    if (assembler->goal == GOAL_BRANCHES) {
        assembler->branches[assembler->top_nodes++].node = node;
        return true;
    }
    assembler->top_nodes++;
    return check_edit(assembler, assembler->place, Reload_SetRootNode(assembler->doc, node));
}

/* A node is made as late as it can be, which is usually with its value at hand. */
static bool make_node(struct assembler *assembler, ReloadValue value)
{
    assembler->is_made = true;
    if (!assembler->depth)
        return make_top_node(assembler, value);
    assembler->node = Reload_AppendChildNode(assembler->parent, assembler->name.bytes, value);
    return check_node(assembler, assembler->place, assembler->node);
}

static void add_table_entry(struct assembler *assembler, const struct term *term)
{
    if (term->token.kind != TOKEN_STRING)
        refuse(assembler, term->start, "(reload)names takes only strings");
    else if (term_name(&assembler->scanner, term, assembler->options.utf8, "", &assembler->key) &&
             assembler->goal == GOAL_DOCUMENT)
        check_edit(assembler, term->start, Reload_AppendName(assembler->doc, assembler->key.bytes));
}

static void add_path(struct assembler *assembler, const struct term *term)
{
    if (term->token.kind != TOKEN_STRING || assembler->has_value) {
        refuse(assembler, term->start, "(reload)branch takes one path, in quotes");
    } else if (term_name(&assembler->scanner, term, true, "", &assembler->key)) {
        buffer_append(&assembler->paths, assembler->key.bytes, assembler->key.size + 1);
        if (assembler->paths.failed)
            halt_for_memory(&assembler->scanner, term->start, &assembler->memory);
    }
}

static void set_value(struct assembler *assembler, const struct term *term)
{
    ReloadValue value;
    if (!term_value(&assembler->scanner, term, assembler->options.utf8, &assembler->scratch,
                    &value))
        return;
    if (assembler->has_value)
        refuse(assembler, term->start,
               "a second value starts here, but a node has one; text with spaces needs quotes");
    else if (assembler->is_made)
        check_edit(assembler, term->start, Reload_SetContent(assembler->node, value));
    else
        make_node(assembler, value);
}

void assemble_value(struct assembler *assembler, const struct term *term)
{
    if (assembler->statement == STATEMENT_NODE)
        set_value(assembler, term);
    else if (assembler->statement == STATEMENT_NAMES)
        add_table_entry(assembler, term);
    else
        add_path(assembler, term);
    assembler->has_value = true;
}

void assemble_property(struct assembler *assembler, const struct term *key, const struct term *term)
{
    if (assembler->statement != STATEMENT_NODE) {
        refuse(assembler, key->start, "a (reload) line has no properties");
        return;
    }
    ReloadValue value;
    if (!term_name(&assembler->scanner, key, assembler->options.utf8, "@", &assembler->key) ||
        !term_value(&assembler->scanner, term, assembler->options.utf8, &assembler->scratch,
                    &value) ||
        (!assembler->is_made && !make_node(assembler, Reload_Null())))
        return;
    assembler->depth++;
    check_node(assembler, key->start,
               Reload_SetChildNode(assembler->node, assembler->key.bytes, value));
    assembler->depth--;
}

void assemble_end(struct assembler *assembler)
{
    if (assembler->statement == STATEMENT_NODE && !assembler->is_made)
        make_node(assembler, Reload_Null());
    else if (assembler->statement == STATEMENT_BRANCH && !assembler->has_value)
        refuse(assembler, assembler->place, "(reload)branch needs a path");
}

void assemble_open(struct assembler *assembler, const char *brace)
{
    if (assembler->statement != STATEMENT_NODE)
        refuse(assembler, brace, "a (reload) line has no children");
    assembler->parent = assembler->node;
    assembler->depth++;
}

void assemble_close(struct assembler *assembler)
{
    assembler->parent = Reload_NodeParent(assembler->parent);
    assembler->depth--;
}

void assemble_finish(struct assembler *assembler)
{
    if (awaits_branch(assembler))
        refuse(assembler, assembler->branches[assembler->branch_count - 1].place,
               "no node follows this (reload)branch line");
    else if (!assembler->top_nodes)
        refuse(assembler, assembler->scanner.end, "there is no root node");
}
