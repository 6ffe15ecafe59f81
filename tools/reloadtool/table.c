#include "reloadtool/table.h"

#include <strings.h>

enum { FILE_COLUMN, LUMP_COLUMN, PATH_COLUMN, VALUE_COLUMN, COLUMN_COUNT };

struct cursor {
    char *next;
    size_t line;
    char cell_ends[4]; /* the separator, CR and LF */
};

/* The size of the line end at `text`: LF, CR LF or CR. */
static size_t line_end_size(const char *text)
{
    if (*text == '\r')
        return text[1] == '\n' ? 2 : 1;
    return *text == '\n';
}

/* Tabs, if the first row has any; or else the comma or semicolon of a spreadsheet's CSV. */
static char find_separator(const char *text)
{
    text += strspn(text, " \r\n");
    if (text[strcspn(text, "\t\r\n")] == '\t')
        return '\t';
    if (*text == '"')
        text += 1 + strcspn(text + 1, "\"\r\n");
    text += strcspn(text, ",;\r\n");
    return *text == ',' || *text == ';' ? *text : (char)'\t';
}

/*
 * The quote that closes a cell as a spreadsheet writes it, or NULL if the opening one is only part
 * of what someone typed. A tab on a later line shows that the search has run into another row.
 */
static char *find_closing_quote(const struct cursor *cursor)
{
    bool on_later_line = false;
    for (char *next = cursor->next + 1; *next && !(*next == '\t' && on_later_line); next++) {
        on_later_line |= line_end_size(next) > 0;
        if (*next != '"')
            continue;
        if (next[1] != '"')
            return strchr(cursor->cell_ends, next[1 + strspn(next + 1, " ")]) ? next : nullptr;
        next++;
    }
    return nullptr;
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
    char *end = cursor->next += strcspn(start, cursor->cell_ends);
    while (end > start && end[-1] == ' ')
        end--;
    return end;
}

/* Takes a cell and what ends it. True if that is the separator, so that the row goes on. */
static bool take_cell(struct cursor *cursor, const char **cell)
{
    *cell = cursor->next += strspn(cursor->next, " ");
    char *closing = **cell == '"' ? find_closing_quote(cursor) : nullptr;
    char *end = closing ? take_quoted(cursor, closing) : take_bare(cursor);
    bool goes_on = *cursor->next == cursor->cell_ends[0];
    cursor->next += goes_on ? 1 : line_end_size(cursor->next);
    cursor->line += !goes_on;
    *end = '\0';
    return goes_on;
}

/* Returns the number of the last column that holds anything, or 0 for a blank line. */
static size_t take_row(struct cursor *cursor, struct row *row)
{
    const char *cells[COLUMN_COUNT] = {"", "", "", nullptr};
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
        return "there is text after the fourth column, which holds the value; a value with the "
               "separator in it needs quotes";
    if (used <= PATH_COLUMN)
        return "expected file, lump, path and value, tab-separated or as CSV in every row";
    if (!*row->file)
        return "the first column, the file, is empty";
    if (!*row->path)
        return "the third column, the path, is empty";
    return nullptr;
}

ReloadStatus read_table(struct saved_file *table, struct blob *rows, ReloadError *error)
{
    ReloadStatus status = saved_file_check_utf8(table, error);
    if (status != RELOAD_OK)
        return status;
    struct cursor cursor = {table->bytes, 1, {find_separator(table->bytes), '\r', '\n'}};
    while (cursor.next < table->bytes + table->size) {
        struct row row;
        size_t used = take_row(&cursor, &row);
        if (used == 0 || is_heading(&row))
            continue;
        const char *fault = fault_in_row(&row, used);
        if (fault)
            return fail(error, RELOAD_ERROR_SYNTAX, "%s: line %zu: %s", table->name, row.line,
                        fault);
        append(rows, &row, sizeof row);
    }
    return RELOAD_OK;
}
