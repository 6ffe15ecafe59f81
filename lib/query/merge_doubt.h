/*
 * Without keys, the matching is a guess. A merge stakes one side's edits on the guess made for the
 * other, so it asks how good that is.
 */
#ifndef QUERY_MERGE_DOUBT_H
#define QUERY_MERGE_DOUBT_H

#include "query/match.h"

/*
 * Marks a child that is evidently a `stranger` in its place, and as `doubtful` one that may as well
 * have another origin. Only where the other side's edits depend on it. A stranger that may stand
 * for more than its origin becomes a plain addition.
 */
void question_origins(struct matcher *matcher, const struct item *parent,
                      const struct siblings lists[SIDES]);

#endif
