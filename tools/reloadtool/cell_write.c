#include "reloadtool/cell.h"

#include <reload/text.h>

#include <ctype.h>

/* A spreadsheet saves a number as it shows it, and rounds one that is too wide for its column. */
enum { LONGEST_SAFE_NUMBER = 8 };

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (isalpha((unsigned char)text[count]))
        count++;
    return count;
}

/* True if the word is, in any letter case, one of those in a list such as " one two ". */
static bool is_listed(const char *word, size_t size, const char *list)
{
    char key[16] = " ";
    if (size > sizeof key - 3)
        return false;
    for (size_t i = 0; i < size; i++)
        key[i + 1] = (char)tolower((unsigned char)word[i]);
    key[size + 1] = ' ';
    return strstr(list, key) != nullptr;
}

/* Digits, with no other words than those of a number, a date or a time. */
static bool looks_like_number(const char *text)
{
    static const char words[] =
        " e t a p am pm st nd rd th jan january feb february mar march apr april may jun june jul"
        " july aug august sep sept september oct october nov november dec december ";
    bool has_digit = false;
    while (*text) {
        size_t size = count_letters(text);
        if (size > 0 && !is_listed(text, size, words))
            return false;
        has_digit |= isdigit((unsigned char)*text) != 0;
        text += size > 0 ? size : 1;
    }
    return has_digit;
}

static bool text_needs_guard(const char *text, size_t size)
{
    if (size == 0 || strcmp(text, "-") == 0)
        return false;
    return strchr("=+-@'\"# ", *text) || starts_with(text, "(utf8)") ||
           starts_with(text, "(base64)") || is_listed(text, size, " true false ") ||
           looks_like_number(text);
}

static bool number_needs_guard(const char *text, size_t size)
{
    return size > LONGEST_SAFE_NUMBER || strpbrk(text, "e#") || strcmp(text, "-0.0") == 0;
}

static void insert_guard(struct blob *row, size_t start)
{
    append_text(row, "\\&");
    char *cell = row->data + start;
    memmove(cell + 2, cell, row->size - 2 - start);
    cell[0] = '\\';
    cell[1] = '&';
}

/* Turns the quoted string that ends the row, from `start`, into bare text. */
static void unquote(struct blob *row, size_t start)
{
    char *cell = row->data + start, *to = cell;
    const char *end = row->data + row->size - 1;
    for (const char *from = strchr(cell, '"') + 1; from < end; from++) {
        if (*from == '\\' && *++from != '"')
            *to++ = '\\';
        *to++ = *from;
    }
    size_t size = (size_t)(to - cell);
    truncate_to(row, start + size);
    if (text_needs_guard(row->data + start, size))
        insert_guard(row, start);
    if (size > 0 && row->data[row->size - 1] == ' ')
        append_text(row, "\\&");
}

void append_value_cell(struct blob *row, ReloadValue value)
{
    size_t start = row->size;
    if (value.type == RELOAD_NULL)
        return;
    append_value(row, value);
    if (row->data[start] == '"')
        unquote(row, start);
    else if (value.type != RELOAD_STRING &&
             number_needs_guard(row->data + start, row->size - start))
        insert_guard(row, start);
}

void append_file_cell(struct blob *row, const char *path)
{
    size_t start = row->size;
    append_value(row, Reload_String(path));
    if (!starts_with(row->data + start, "(base64)"))
        unquote(row, start);
}

void append_argument_text(struct blob *line, const char *text)
{
    const char *special = starts_with(text, BASE64_START) ? text : strstr(text, ESCAPE_START);
    for (; special; special = strstr(text, ESCAPE_START)) {
        append_escaped(line, text, (size_t)(special - text), "\t\n");
        append_format(line, ESCAPE_START "%x}", (unsigned)*special);
        text = special + 1;
    }
    append_escaped(line, text, strlen(text), "\t\n");
}
