/*
 * Turns the nodes that the grammar finds into a tree, and refuses what is no RELOAD tree. Faults go
 * to the scanner; after the first, only assembler_free may be called.
 */
#ifndef TEXT_ASSEMBLER_H
#define TEXT_ASSEMBLER_H

#include "base/buffer.h"
#include "text/token.h"

#include <reload/text.h>

enum goal {
    GOAL_DOCUMENT, /* one root */
    GOAL_BRANCHES, /* detached nodes, each after its (reload)branch line */
    GOAL_PEEK      /* halt at the first node or (reload)branch line; `doc` is not needed */
};

enum statement { STATEMENT_NODE, STATEMENT_NAMES, STATEMENT_BRANCH };

struct branch {
    const char *place; /* of its (reload)branch line */
    size_t path;       /* an offset in the assembler's `paths` */
    ReloadNode node;
};

struct assembler {
    struct scanner scanner;
    enum goal goal;
    ReloadParseOptions options;
    ReloadDoc doc;
    ReloadNode parent;
    size_t depth;

    /* The node, or (reload) line, whose values and properties are being read. */
    enum statement statement;
    const char *place;
    struct buffer name;
    ReloadNode node;
    bool is_made, has_value;

    bool has_names;
    size_t top_nodes;
    struct branch *branches;
    size_t branch_count, branch_capacity;
    struct buffer paths;

    struct buffer key, scratch;
    struct memory memory;
};

void assembler_start(struct assembler *assembler, enum goal goal, const char *text, size_t size,
                     const ReloadParseOptions *options);

/* Frees all but `doc`. */
void assembler_free(struct assembler *assembler);

/* One node is a name, any values and properties, and an end. */
void assemble_name(struct assembler *assembler, const struct term *name);
void assemble_value(struct assembler *assembler, const struct term *term);
void assemble_property(struct assembler *assembler, const struct term *key,
                       const struct term *term);
void assemble_end(struct assembler *assembler);

/* Around the children of the latest node. */
void assemble_open(struct assembler *assembler, const char *brace);
void assemble_close(struct assembler *assembler);

/* At the end of the text. */
void assemble_finish(struct assembler *assembler);

/* Halts with the reason for a call on a document that failed with `status`. False if it did. */
bool check_edit(struct assembler *assembler, const char *place, ReloadStatus status);

#endif
