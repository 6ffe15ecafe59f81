/*
 * Deciding which children of two versions of a node are the same child. The choice makes a diff
 * short and a merge sensible, but neither relies on it to notice a difference.
 */
#ifndef QUERY_MATCH_H
#define QUERY_MATCH_H

#include "query/outline.h"
#include "query/tally.h"

/* A diff has the first two sides. */
enum side { BASE, OURS, THEIRS, SIDES };

/* Branches are compared by this many of their first descendants. */
enum { MOST_FEATURES = 128 };

struct sibling {
    const struct item *item;
    struct sibling *partner; /* the same child in another list */
    struct sibling *origin;  /* in a merge, the same child in the base */
    uint64_t identity;       /* a hash of the name and, if it has one, the key */
    uint32_t gap;            /* how many anchors come before it */
    bool identified : 1;     /* the identity alone says which child it is */
    bool anchor : 1;         /* one of the most partners that are in the same order in both lists */
    bool moved : 1;          /* from the place of its origin */
    bool floating : 1;       /* may not be an anchor */
    bool doubtful : 1;       /* may have another origin */
    bool stranger : 1;       /* is too unlike its origin to take the other side's edits */
};

struct siblings {
    struct sibling *first, *end;
};

/* Holds the trees, and all working memory. After a lack of memory, results mean nothing. */
struct matcher {
    struct memory memory;
    struct outline outlines[SIDES];
    ReloadCompareOptions rules;
    struct buffer lists[SIDES];
    struct tally tally;
    struct buffer work[3];
    struct tally list_names; /* each pair of a parent's name and a name that repeats under it */
    bool knows_list_names;
    bool failed;
};

/* match.c */

/* Memory comes from the allocator of the node's document. */
void matcher_start(struct matcher *matcher, ReloadNode node, ReloadCompareOptions rules);
void matcher_free(struct matcher *matcher);

/* Room for `count` records in one of the matcher's buffers, or NULL. */
void *matcher_array(struct matcher *matcher, struct buffer *buffer, size_t count, size_t size);

/* Empties the matcher's tally, with room for `limit` keys. */
bool matcher_tally(struct matcher *matcher, size_t limit);

/* Finds partners and anchors, in lists that have none yet. */
void match_siblings(struct matcher *matcher, struct siblings old, struct siblings new);

/* Gives a hash to pair a sibling by, or 0 to leave it out. */
typedef uint64_t sibling_key(const struct sibling *sibling);

/* Of those without a partner, pairs the nth with a key in one list and the nth in the other. */
void pair_in_order(struct matcher *matcher, struct siblings old, sibling_key *old_key,
                   struct siblings new, sibling_key *new_key);

/* match_identity.c */

/* Lists the children of each side's parent, which may be NULL, until the next call. */
bool list_children(struct matcher *matcher, const struct item *const parents[SIDES],
                   struct siblings lists[SIDES]);

/* True if neither a key nor a name says which child this is, even if it happens to stand alone. */
bool is_keyless(struct matcher *matcher, const struct item *parent, const struct sibling *sibling);

/* match_order.c */

/* Sets `anchor` and `gap` in both lists. */
void find_anchors(struct matcher *matcher, struct siblings old, struct siblings new);

/* Between anchors, pairs equal siblings so that the fewest edits are left. */
void pair_between_anchors(struct matcher *matcher, struct siblings old, struct siblings new);

/* match_similar.c */

/* Pairs branches that have most of their content in common. Needs the gaps. */
void pair_similar(struct matcher *matcher, struct siblings old, struct siblings new);

static inline size_t count_siblings(struct siblings list)
{
    return (size_t)(list.end - list.first);
}

static inline void make_partners(struct sibling *a, struct sibling *b)
{
    a->partner = b;
    b->partner = a;
}

#endif
