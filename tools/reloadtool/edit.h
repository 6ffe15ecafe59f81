/* What the commands that change files share. */
#ifndef RELOADTOOL_EDIT_H
#define RELOADTOOL_EDIT_H

#include "reloadtool/buffer.h"

#include <reload/reload.h>

#define DRY_RUN_OPTION(destination)                                                                \
    {"dry-run", 'n', nullptr, "print what would change, and save nothing", .flag = (destination)}

/* Ends a line of `report` with "old -> new", and sets the value unless it is the same. */
ReloadStatus change_value(ReloadNode node, ReloadValue value, struct blob *report,
                          ReloadError *error);

/* What is written back into the pipe that it came from is lost. */
ReloadStatus refuse_pipe(const char *file, ReloadError *error);

/* Saves over the file that the document came from, if it has changed; "-" is always written. */
ReloadStatus save_in_place(const char *file, ReloadDoc document, ReloadError *error);

/* Prints to standard output, or to standard error if that is where `file` has gone. */
void print_report(struct blob *report, const char *file);

/* Changes a document, and describes that in `report`. */
typedef ReloadStatus (*editor)(void *context, ReloadDoc document, struct blob *report,
                               ReloadError *error);

/* Opens, edits and saves a document, then prints the report or the error. Gives the exit status. */
int edit_file(const char *file, bool dry_run, editor edit, void *context);

#endif
