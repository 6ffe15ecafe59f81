/* Splitting a tab-separated table into rows and cells, as editors and spreadsheets save one. */
#ifndef RELOADTOOL_TABLE_H
#define RELOADTOOL_TABLE_H

#include "reloadtool/buffer.h"

/* The cells are UTF-8, without a spreadsheet's quotes, but with their escapes. */
struct row {
    const char *file, *lump, *path;
    const char *value; /* NULL if the line ends after the path */
    size_t line;
};

/*
 * Appends a `struct row` for each line but blank ones and a heading. The cells are left in `text`,
 * which must be followed by a NUL. Messages start with `name`.
 */
ReloadStatus read_table(char *text, size_t size, const char *name, struct blob *rows,
                        ReloadError *error);

#endif
