/* Finding the nodes of a table's bindings, in one pass over each level that their paths cross. */
#ifndef BIND_MATCH_H
#define BIND_MATCH_H

#include "tree/document.h"

#include <reload/bind.h>

/* A longer table takes a pass for each run of this many bindings. */
enum { MATCH_CAPACITY = 64 };

/* What a path begins with. */
struct known_step {
    const char *path;
    uint16_t name;
    uint16_t length; /* 0 unless the whole path is plain names */
};

/* Remembers the steps that it has looked up, so it does not see names that are added later. */
struct matcher {
    struct document *document;
    struct known_step known[256];
};

/*
 * Sets `found[i]` to the record of the first match of `bindings[i]` below record `parent`, for up
 * to MATCH_CAPACITY bindings. Record 0 stands for a missing node, also as the parent.
 */
ReloadStatus match_bindings(struct matcher *matcher, const ReloadBinding *bindings, size_t count,
                            uint32_t parent, uint32_t found[], ReloadError *error);

#endif
