/* Which children a merged node has, and in what order. */
#ifndef QUERY_MERGE_PLAN_H
#define QUERY_MERGE_PLAN_H

#include "query/match.h"

/* One node in each side that has it. */
struct versions {
    const struct item *of[SIDES];
    enum side replacer; /* the side whose version is another node in its place; BASE for none */
    bool doubtful;      /* they may not all be the same node */
    bool exclusive;     /* the parent has room for only one of them */
};

/*
 * Appends to `plan` the versions of each child that ours or theirs has, last to first. Returns
 * false if the two sides disagree on their order.
 */
bool plan_children(struct matcher *matcher, const struct versions *parent, struct buffer *plan);

#endif
