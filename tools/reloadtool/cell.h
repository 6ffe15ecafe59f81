/*
 * A value as one cell of a table. It is spelled as in the text form, but plain text has no quotes,
 * which a spreadsheet would take off. \& stands for nothing: it goes before text that a spreadsheet
 * would take for a formula, number or date, and outside spaces that an editor might trim.
 */
#ifndef RELOADTOOL_CELL_H
#define RELOADTOOL_CELL_H

#include "reloadtool/buffer.h"

void append_value_cell(struct blob *row, ReloadValue value);

/* A file name is UTF-8 where a value is Latin-1, so it is not marked (utf8). */
void append_file_cell(struct blob *row, const char *path);

/*
 * UTF-8 as get prints it and set takes it. The only escape is \u{hex}, and it also breaks up
 * whatever would otherwise be read as that or as (base64)"...".
 */
void append_argument_text(struct blob *line, const char *text);

#define ESCAPE_START "\\u{"
#define BASE64_START "(base64)\""

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* How to make a value from what someone has typed. */
struct value_reader {
    bool utf8;           /* store text as UTF-8, not as Latin-1 */
    struct blob source;  /* the text, as the text form would spell it */
    struct blob storage; /* holds the last string that was read */
};

void value_reader_free(struct value_reader *reader);

/* Reads a value of that type. The message gives the cause only, and the caller adds the place. */
ReloadStatus read_cell(struct value_reader *reader, const char *cell, ReloadType type,
                       ReloadValue *value, ReloadError *error);

/* The same for a command line, where a value is spelled as get prints it. */
ReloadStatus read_argument(struct value_reader *reader, const char *text, ReloadType type,
                           ReloadValue *value, ReloadError *error);

/* A number's type if the text is exactly how that number is printed; otherwise RELOAD_STRING. */
ReloadType type_by_spelling(struct value_reader *reader, const char *text);

/* Of one type, and bit for bit. */
bool same_value(ReloadValue a, ReloadValue b);

#endif
