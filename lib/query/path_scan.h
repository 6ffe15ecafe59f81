/* The words of a node path: names, numbers and values. A call that fails returns false. */
#ifndef QUERY_PATH_SCAN_H
#define QUERY_PATH_SCAN_H

#include "base/compiler.h"
#include "query/path.h"

struct parser {
    const char *start, *next, *end;
    size_t extra_bytes; /* how many more bytes than characters lie before `next` */
    ReloadPath *path;
    struct path_condition *next_condition;
    char *next_byte; /* where names and strings go */
    ReloadStatus status;
    ReloadError *error;
};

static inline bool scan_take(struct parser *parser, char character)
{
    bool found = *parser->next == character;
    parser->next += found;
    return found;
}

static inline void scan_spaces(struct parser *parser)
{
    while (*parser->next == ' ')
        parser->next++;
}

/* The column of the next character, from 1. */
static inline uint32_t scan_column(const struct parser *parser)
{
    return (uint32_t)((size_t)(parser->next - parser->start) - parser->extra_bytes + 1);
}

/* These report a syntax error: the first at the next character. */
COLD bool scan_fail(struct parser *parser, const char *cause);
COLD bool scan_fail_at(struct parser *parser, uint32_t column, const char *cause);

/* The length of the unquoted word at `text`, without the spaces after it. */
size_t scan_word_length(const char *text);

bool spells_integer(const char *text, size_t length);

bool scan_name(struct parser *parser, const char **name);
bool scan_integer(struct parser *parser, int64_t *integer);
bool scan_value(struct parser *parser, ReloadValue *value);

#endif
