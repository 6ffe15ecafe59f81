/* Changes as lines of text, such as: heroes.reld: /hero[1]/name: "Bram" -> "Brom" */
#ifndef RELOADTOOL_CHANGES_H
#define RELOADTOOL_CHANGES_H

#include "reloadtool/buffer.h"

#include <reload/reload.h>

/* As the text form spells it; but binary data and very long text by their size and CRC-32. */
void append_shown_value(struct blob *line, ReloadValue value);
void append_node_value(struct blob *line, ReloadNode node);
void append_node_name(struct blob *line, ReloadNode node);

/* A branch on one line, cut short if it is large: hero 3 { name "Ivy"; level 2 } */
void append_branch(struct blob *line, ReloadNode node);

/* Starts a line with the name of a file or lump and a colon, unless `label` is NULL. */
void append_label(struct blob *line, const char *label);

/* Prints a line for each change, after `label`. Sets `*differs` if there is any. */
ReloadStatus print_document_changes(const char *label, ReloadNode before, ReloadNode after,
                                    const ReloadDiffOptions *options, bool *differs,
                                    ReloadError *error);

/*
 * The same for every lump, after "label/lump" or only "lump". It reports each lump that it cannot
 * compare, goes on, and then returns false.
 */
bool print_game_changes(const char *label, ReloadArchive before, ReloadArchive after,
                        const ReloadDiffOptions *options, bool *differs);

#endif
