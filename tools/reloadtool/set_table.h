/* set --from: applying an edited table. */
#ifndef RELOADTOOL_SET_TABLE_H
#define RELOADTOOL_SET_TABLE_H

struct table_options {
    const char *path, *encoding;
    bool utf8, dry_run;
};

/* Saves nothing unless every row is good, and then each file once. Gives the exit status. */
int set_from_table(const struct table_options *options);

#endif
