/* Combining two edited copies of a branch, on the same matching as Reload_DiffNodes. */
#ifndef RELOAD_MERGE_H
#define RELOAD_MERGE_H

#include <reload/path.h>

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadConflictKind {
    RELOAD_CONFLICT_VALUE = 0,          /* two different new values; the result has ours */
    RELOAD_CONFLICT_OURS_REMOVED = 1,   /* we removed a branch that they edited; it is kept */
    RELOAD_CONFLICT_THEIRS_REMOVED = 2, /* they removed a branch that we edited; it is kept */
    RELOAD_CONFLICT_ORDER = 3,          /* a child moved to two places; the result has ours */
    RELOAD_CONFLICT_NAME = 4,           /* two different new names; the result has ours */
    RELOAD_CONFLICT_LOOKALIKE = 5,      /* the sides may mean different siblings; merged as one */
    RELOAD_CONFLICT_BRANCH = 6 /* two versions that do not mix; the result has ours whole */
} ReloadConflictKind;

/* Lives for one call of the callback. A side that lacks the node has a missing one. */
typedef struct ReloadConflict {
    ReloadConflictKind kind;
    ReloadNode base, ours, theirs;
    ReloadNode merged; /* in the result; for an order, the parent of the children */
    const char *path;  /* selects `merged` from the top of the result, as that was built */
    /* After a removal: what the remover put in that place, in the result, or a missing node. */
    ReloadNode replacement;
} ReloadConflict;

/* Called once the result is whole. It may edit or free `merged` and `replacement`, to settle it. */
typedef void (*ReloadConflictCallback)(void *context, const ReloadConflict *conflict);

typedef struct ReloadMergeOptions {
    const ReloadPath *const *ignore; /* in the branches that these select, ours wins a conflict */
    size_t ignore_count;
    bool ignore_order;                  /* ours wins a conflict of order */
    ReloadConflictCallback on_conflict; /* may be NULL */
    void *context;
    uint64_t reserved[4];
} ReloadMergeOptions;

/*
 * Loads the three branches, leaves them as they are, and builds one with the edits of both sides.
 * `base` may be a missing node, if both sides added the branch. `options` may be NULL.
 *
 * `*merged` belongs to `doc` and has no place in its tree yet, like a clone. To keep our name
 * table, pass our document and then call Reload_SetRootNode. There is a result after RELOAD_OK and
 * after RELOAD_ERROR_CONFLICT, whose message counts the conflicts. After any other status nothing
 * was built, and `*merged` carries the error.
 */
RELOAD_API ReloadStatus Reload_MergeNodes(ReloadNode base, ReloadNode ours, ReloadNode theirs,
                                          const ReloadMergeOptions *options, ReloadDoc doc,
                                          ReloadNode *merged, ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
