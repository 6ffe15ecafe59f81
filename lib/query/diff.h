/* The walk behind Reload_DiffNodes, which comparing in any order uses too. */
#ifndef QUERY_DIFF_H
#define QUERY_DIFF_H

#include <reload/compare.h>
#include <reload/diff.h>

/* Reload_DiffNodes with loose values as an option. Without a callback it only sets `*equal`. */
ReloadStatus diff_nodes(ReloadNode before, ReloadNode after, const ReloadDiffOptions *options,
                        bool loose, ReloadChangeCallback callback, void *context, bool *equal,
                        ReloadError *error);

#endif
