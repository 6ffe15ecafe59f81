/* The documents that a table names: each is opened once, and each file is saved once. */
#ifndef RELOADTOOL_WORKSPACE_H
#define RELOADTOOL_WORKSPACE_H

#include "reloadtool/buffer.h"

#include <reload/reload.h>

/* Start with all zero. */
struct workspace {
    struct open_file *first, *last;
    void *by_path; /* a tree, as tsearch keeps one */
};

/* The pointers live until the workspace is closed. */
struct open_document {
    ReloadDoc document;
    const char *label;
    struct blob *report; /* printed once its file is saved */
};

/* `lump` is empty if the file is itself a document. */
ReloadStatus workspace_open(struct workspace *workspace, const char *path, const char *lump,
                            struct open_document *opened, ReloadError *error);

/* Saves the files that have changed, going on past a failure. Gives the exit status. */
int workspace_save(struct workspace *workspace, bool dry_run);

void workspace_close(struct workspace *workspace);

#endif
