/* Several versions of one document or game, side by side, for diff and merge. */
#ifndef RELOADTOOL_VERSIONS_H
#define RELOADTOOL_VERSIONS_H

#include "reloadtool/lumps.h"

#include "common/input.h"

/* Opens files that must all be documents or all be games. `inputs` start as zero. */
ReloadStatus open_versions(struct input *inputs, char **paths, size_t count, ReloadError *error);
void close_versions(struct input *inputs, size_t count);

/* Set the two games, and leave the rest zero. */
struct lump_pairs {
    ReloadArchive first_game, second_game;
    struct lump first, second; /* of one name; one of them may not exist */
    size_t position;
};

/* Steps through the first game's lumps, and then through those that only the second has. */
bool next_lump_pair(struct lump_pairs *pairs);

#endif
