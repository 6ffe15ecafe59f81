/*
 * Listing what changed between two branches. Siblings are matched by name and key, and by content
 * where they have no key, so that one insertion is one change. docs/queries.md has the rules.
 */
#ifndef RELOAD_DIFF_H
#define RELOAD_DIFF_H

#include <reload/path.h>

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadChangeKind {
    RELOAD_CHANGE_VALUE = 0,   /* another value or type; the children are reported separately */
    RELOAD_CHANGE_ADDED = 1,   /* a whole branch; `before` is a missing node */
    RELOAD_CHANGE_REMOVED = 2, /* a whole branch; `after` is a missing node */
    RELOAD_CHANGE_MOVED = 3,   /* another place among its siblings */
    RELOAD_CHANGE_NAME = 4     /* only for the two nodes where the diff began */
} ReloadChangeKind;

/* Lives for one call of the callback. */
typedef struct ReloadChange {
    ReloadChangeKind kind;
    ReloadNode before, after;
    const char *path; /* selects `after`, or a removed `before`, from where the diff began */
} ReloadChange;

/* Returns false to end the diff. It must not edit or free either branch. */
typedef bool (*ReloadChangeCallback)(void *context, const ReloadChange *change);

typedef struct ReloadDiffOptions {
    const ReloadPath *const *ignore; /* leave out the branches that these select in either tree */
    size_t ignore_count;
    bool ignore_order; /* a move among siblings is no change */
    uint64_t reserved[4];
} ReloadDiffOptions;

/*
 * Calls `callback` for each change, in document order, and returns RELOAD_OK whether or not there
 * was any. Both branches are loaded first, so a damaged one fails before anything is reported.
 * `options` may be NULL.
 */
RELOAD_API ReloadStatus Reload_DiffNodes(ReloadNode before, ReloadNode after,
                                         const ReloadDiffOptions *options,
                                         ReloadChangeCallback callback, void *context,
                                         ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
