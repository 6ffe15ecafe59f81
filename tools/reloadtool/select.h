/* Paths from the command line, and the one node that a command is to read or change. */
#ifndef RELOADTOOL_SELECT_H
#define RELOADTOOL_SELECT_H

#include "common/options.h"

#include <reload/reload.h>

/* The paths of a repeated option, such as --ignore. */
struct path_list {
    ReloadPath **items;
    size_t count;
};

/* Takes over `texts`. */
struct path_list parse_path_list(const struct command *command, struct words texts);
void free_path_list(struct path_list *paths);

/* Reload_Select from the root, which describes RELOAD_NOT_FOUND too. */
ReloadStatus select_all(ReloadDoc document, const char *path, ReloadMatchCallback callback,
                        void *context, ReloadError *error);

/* The same, but several matches are an error as well. */
ReloadStatus select_one(ReloadDoc document, const char *path, ReloadNode *node, ReloadError *error);

/* Describes the failure of a call on `node` that gives only a status, and returns that. */
ReloadStatus explain_status(ReloadNode node, ReloadStatus status, ReloadError *error);

/* Reload_GetValue, which describes a failure. */
ReloadStatus read_value(ReloadNode node, ReloadValue *value, ReloadError *error);

#endif
