/* What the merges of documents and of games share. */
#ifndef RELOADTOOL_MERGE_H
#define RELOADTOOL_MERGE_H

#include "reloadtool/buffer.h"

#include <reload/reload.h>

enum side { OURS, THEIRS, BASE, SIDE_COUNT };

struct merge {
    ReloadMergeOptions options;
    bool settles; /* conflicts are decided for `winner`, and not listed */
    enum side winner;
    struct blob conflicts; /* a line for each */
};

/* Makes our document the merged one. The base may be no document. `label` may be NULL. */
ReloadStatus merge_documents(struct merge *merge, const char *label,
                             const ReloadDoc documents[SIDE_COUNT], ReloadError *error);

/* Writes a new archive, or if `in_place`, changes our game at `output`. */
ReloadStatus merge_games(struct merge *merge, const ReloadArchive games[SIDE_COUNT],
                         const char *output, bool in_place, ReloadError *error);

#endif
