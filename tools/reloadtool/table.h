/* Splitting a table into rows and cells, as editors and spreadsheets save one. */
#ifndef RELOADTOOL_TABLE_H
#define RELOADTOOL_TABLE_H

#include "reloadtool/buffer.h"

#include "common/saved_file.h"

/* The cells are UTF-8, without a spreadsheet's quotes, but with their escapes. */
struct row {
    const char *file, *lump, *path;
    const char *value; /* NULL if the line ends after the path */
    size_t line;
};

/* Appends a `struct row` for each line but blank ones and a heading. The cells stay in `table`. */
ReloadStatus read_table(struct saved_file *table, struct blob *rows, ReloadError *error);

#endif
