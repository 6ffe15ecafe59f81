/* The words of a node path: names, numbers and values. A call that fails returns false. */
#ifndef QUERY_PATH_SCAN_H
#define QUERY_PATH_SCAN_H

#include "query/path.h"

struct parser {
    const char *next;
    const char *end;
    const char *counted; /* how far `column` has been counted */
    uint32_t column;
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

/* Columns count characters from 1. Ask for them from left to right. */
uint32_t scan_column(struct parser *parser, const char *place);

/* Reports a syntax error at the next character. */
bool scan_fail(struct parser *parser, const char *cause);

/* The length of the unquoted word at `text`, without the spaces after it. */
size_t scan_word_length(const char *text);

bool spells_integer(const char *text, size_t length);

bool scan_name(struct parser *parser, const char **name);
bool scan_integer(struct parser *parser, int64_t *integer);
bool scan_value(struct parser *parser, ReloadValue *value);

#endif
