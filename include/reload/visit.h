/* Streaming a branch through callbacks, whether it is loaded or not, without keeping nodes. */
#ifndef RELOAD_VISIT_H
#define RELOAD_VISIT_H

#include <reload/value.h>

RELOAD_BEGIN_DECLARATIONS

/* One node, as a visitor sees it. The name lives as long as the document; the rest, one call. */
typedef struct ReloadEntry {
    const char *name;
    size_t name_size;
    uint32_t name_id;  /* equal for equal names in one document; at most Reload_NumNames */
    ReloadValue value; /* a string is followed by a NUL */
    size_t child_count;
    size_t depth; /* 0 for the node where the visit began */
} ReloadEntry;

typedef enum ReloadVisitAction {
    RELOAD_VISIT_CONTINUE = 0,
    RELOAD_VISIT_SKIP = 1, /* pass over this node's children without reading them */
    RELOAD_VISIT_STOP = 2  /* end the visit at once, with RELOAD_OK */
} ReloadVisitAction;

typedef struct ReloadVisitor {
    /* Called for each node, before its children. May be NULL. */
    ReloadVisitAction (*enter)(void *context, const ReloadEntry *entry);
    /* Called for each node, after its children, and without its value. May be NULL. */
    ReloadVisitAction (*leave)(void *context, const ReloadEntry *entry);
    bool skip_strings; /* report a string's size only, with a NULL pointer */
    uint64_t reserved[4];
} ReloadVisitor;

/*
 * Visits `node` and its descendants in order, checking whatever it reads. A NULL visitor only
 * checks. Memory use is the read window plus the largest string. Reload_DocumentStatus describes a
 * failure.
 *
 * Callbacks may read the document. Editing, closing or freeing it gives RELOAD_ERROR_BUSY. They
 * must return, not jump or throw.
 */
RELOAD_API ReloadStatus Reload_Visit(ReloadNode node, const ReloadVisitor *visitor, void *context);

RELOAD_END_DECLARATIONS

#endif
