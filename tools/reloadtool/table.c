#include "reloadtool/table.h"

#include <reload/encoding.h>

#include <strings.h>

enum { FILE_COLUMN, LUMP_COLUMN, PATH_COLUMN, VALUE_COLUMN, COLUMN_COUNT };

struct cursor {
    char *next;
    size_t line;
};

/* The size of the line end at `text`: LF, CR LF or CR. */
static size_t line_end_size(const char *text)
{
    if (*text == '\r')
        return text[1] == '\n' ? 2 : 1;
    return *text == '\n';
}

static ReloadStatus check_encoding(const char *text, size_t size, const char *name,
                                   ReloadError *error)
{
    size_t line = 1;
    for (const char *end = text + size; text < end;) {
        uint32_t code_point = (unsigned char)*text;
        size_t used =
            code_point < 0x80 ? 1 : Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
        if (used == 0 || code_point == 0)
            return fail(error, RELOAD_ERROR_ENCODING,
                        "%s: line %zu: byte 0x%02x is not UTF-8 text; name the table's encoding, "
                        "as in --encoding %s",
                        name, line, (unsigned char)*text, used ? "UTF-16LE" : "windows-1252");
        line += line_end_size(text) == 1;
        text += used;
    }
    return RELOAD_OK;
}

/*
 * The quote that closes a cell as a spreadsheet writes it, or NULL if the opening one is only part
 * of what someone typed. A tab on a later line shows that the search has run into another row.
 */
static char *find_closing_quote(char *opening)
{
    bool on_later_line = false;
    for (char *next = opening + 1; *next && !(*next == '\t' && on_later_line); next++) {
        on_later_line |= line_end_size(next) > 0;
        if (*next != '"')
            continue;
        if (next[1] != '"')
            return strchr("\t\r\n", next[1 + strspn(next + 1, " ")]) ? next : NULL;
        next++;
    }
    return NULL;
}

/* Moves the cell's text to where its opening quote was, and returns its end. */
static char *take_quoted(struct cursor *cursor, char *closing)
{
    char *to = cursor->next;
    for (const char *from = cursor->next + 1; from < closing;) {
        size_t line_end = line_end_size(from);
        if (line_end > 0) {
            *to++ = '\n';
            from += line_end;
            cursor->line++;
        } else {
            *to++ = *from;
            from += *from == '"' ? 2 : 1;
        }
    }
    cursor->next = closing + 1 + strspn(closing + 1, " ");
    return to;
}

static char *take_bare(struct cursor *cursor)
{
    char *start = cursor->next;
    char *end = cursor->next += strcspn(start, "\t\r\n");
    while (end > start && end[-1] == ' ')
        end--;
    return end;
}

/* Takes a cell and what ends it. True if that is a tab, so that the row goes on. */
static bool take_cell(struct cursor *cursor, const char **cell)
{
    *cell = cursor->next += strspn(cursor->next, " ");
    char *closing = **cell == '"' ? find_closing_quote(cursor->next) : NULL;
    char *end = closing ? take_quoted(cursor, closing) : take_bare(cursor);
    bool goes_on = *cursor->next == '\t';
    cursor->next += goes_on ? 1 : line_end_size(cursor->next);
    cursor->line += !goes_on;
    *end = '\0';
    return goes_on;
}

/* Returns the number of the last column that holds anything, or 0 for a blank line. */
static size_t take_row(struct cursor *cursor, struct row *row)
{
    const char *cells[COLUMN_COUNT] = {"", "", "", NULL};
    size_t line = cursor->line, used = 0;
    bool goes_on = true;
    for (size_t column = 0; goes_on; column++) {
        const char *cell;
        goes_on = take_cell(cursor, &cell);
        if (column < COLUMN_COUNT)
            cells[column] = cell;
        if (*cell)
            used = column + 1;
    }
    *row = (struct row){cells[FILE_COLUMN], cells[LUMP_COLUMN], cells[PATH_COLUMN],
                        cells[VALUE_COLUMN], line};
    return used;
}

static bool is_heading(const struct row *row)
{
    return strcasecmp(row->file, "file") == 0 && strcasecmp(row->lump, "lump") == 0 &&
           strcasecmp(row->path, "path") == 0;
}

static const char *fault_in_row(const struct row *row, size_t used)
{
    if (used > COLUMN_COUNT)
        return "there is text after the fourth column, which holds the value; a tab in a value is "
               "written \\t";
    if (used <= PATH_COLUMN)
        return "expected file, lump, path and value with tabs between them; a spreadsheet must "
               "save the table as tab-separated text";
    if (!*row->file)
        return "the first column, the file, is empty";
    if (!*row->path)
        return "the third column, the path, is empty";
    return NULL;
}

ReloadStatus read_table(char *text, size_t size, const char *name, struct blob *rows,
                        ReloadError *error)
{
    ReloadStatus status = check_encoding(text, size, name, error);
    if (status != RELOAD_OK)
        return status;
    for (struct cursor cursor = {text, 1}; cursor.next < text + size;) {
        struct row row;
        size_t used = take_row(&cursor, &row);
        if (used == 0 || is_heading(&row))
            continue;
        const char *fault = fault_in_row(&row, used);
        if (fault)
            return fail(error, RELOAD_ERROR_SYNTAX, "%s: line %zu: %s", name, row.line, fault);
        append(rows, &row, sizeof row);
    }
    return RELOAD_OK;
}
