/* A position in KDL text, the space between tokens, and the first fault found. */
#ifndef TEXT_SCANNER_H
#define TEXT_SCANNER_H

#include "base/compiler.h"

#include <reload/base.h>

enum { END_OF_TEXT = -1 };

struct scanner {
    const char *start, *next, *end;
    bool halted;
    const char *fault;
    ReloadError error; /* its status is RELOAD_OK until there is a fault */
};

/* `size` may be RELOAD_TERMINATED. */
void scanner_start(struct scanner *scanner, const char *text, size_t size);

/* Returns the status, and describes a fault with `name`, line and column. */
ReloadStatus scanner_finish(const struct scanner *scanner, const char *name, ReloadError *error);

/*
 * Records a fault and jumps to the end of the text, so that callers need not check after each step.
 * The first of these is the one reported. It returns false, as do the next two.
 */
COLD PRINTF_LIKE(4, 5) bool scanner_halt(struct scanner *scanner, const char *place,
                                         ReloadStatus status, const char *format, ...);

/* A syntax error that says what is at `next`, and what should have been. */
COLD bool scanner_expected(struct scanner *scanner, const char *expected);

/* Records sound KDL that no tree can hold. Scanning goes on: a syntax error would explain more. */
COLD PRINTF_LIKE(4, 5) bool scanner_refuse(struct scanner *scanner, const char *place,
                                           ReloadStatus status, const char *format, ...);

/* Counted from 1, as an editor does. Takes time in step with the text before `place`. */
uint32_t scanner_line(const struct scanner *scanner, const char *place);

static inline bool scanner_failed(const struct scanner *scanner)
{
    return scanner->error.status != RELOAD_OK;
}

static inline int peek_at(const struct scanner *scanner, size_t ahead)
{
    return ahead < (size_t)(scanner->end - scanner->next) ? (uint8_t)scanner->next[ahead]
                                                          : END_OF_TEXT;
}

static inline int peek(const struct scanner *scanner)
{
    return LIKELY(scanner->next < scanner->end) ? (uint8_t)*scanner->next : END_OF_TEXT;
}

static inline bool accept_byte(struct scanner *scanner, char byte)
{
    if (peek(scanner) != byte)
        return false;
    scanner->next++;
    return true;
}

/* The size of the white space character, or of the line end, at `text`; or 0. */
size_t space_size(const char *text, const char *end);
size_t newline_size(const char *text, const char *end);

/* Passes one character, and halts if KDL allows it nowhere. */
void skip_character(struct scanner *scanner);

/* Passes a line end, or a comment that runs to one. False if neither is next. */
bool skip_line_end(struct scanner *scanner);

/* Passes spaces, block comments and continued lines: what may lie within a node. */
void skip_node_space(struct scanner *scanner);

/* Passes those, line ends and line comments: what may lie between nodes. */
void skip_line_space(struct scanner *scanner);

#endif
