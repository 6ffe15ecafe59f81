/*
 * Edits to a document that take effect all together, or not at all. New nodes are made at once and
 * freed again on failure. Values and removals, which could not be undone, wait for success, with
 * all that they need already allocated. An error states the cause, and leaves the place to the
 * caller.
 */
#ifndef BIND_CHANGES_H
#define BIND_CHANGES_H

#include "tree/document.h"

/* Start with `{document, {.memory = memory}}`. Nodes are named by their records. */
struct changes {
    struct document *document;
    struct buffer log;
    bool has_new_nodes;
};

/* Sets `*node` to the first match of `path`, which is made, and `*is_new`, if there is none. */
ReloadStatus changes_create(struct changes *changes, uint32_t parent, const char *path,
                            uint32_t *node, bool *is_new, ReloadError *error);

/* Sets `*node` to a new last sibling of `model`, with its name. */
ReloadStatus changes_append(struct changes *changes, uint32_t model, uint32_t *node,
                            ReloadError *error);

/* A string is UTF-8, and is stored as Latin-1. */
ReloadStatus changes_set(struct changes *changes, uint32_t node, ReloadValue value,
                         ReloadError *error);

ReloadStatus changes_remove(struct changes *changes, uint32_t node, ReloadError *error);

/* Makes the changes if `status` is RELOAD_OK, and otherwise undoes them. Returns which it was. */
ReloadStatus changes_end(struct changes *changes, ReloadStatus status, ReloadError *error);

#endif
