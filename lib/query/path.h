/* A node path, parsed: what path_parse.c makes, and what selecting and creating follow. */
#ifndef QUERY_PATH_H
#define QUERY_PATH_H

#include "base/memory.h"

#include <reload/path.h>
#include <reload/value.h>

constexpr size_t ANY_POSITION = SIZE_MAX;

/* `[name=value]`: the node has such a child. */
struct path_condition {
    const char *name;
    ReloadValue value;
};

struct path_step {
    const char *name; /* stored bytes, or NULL for any */
    bool any_depth;   /* `**`, which has no filters and never follows another */
    bool has_key;
    int64_t key;
    size_t position; /* among the siblings that pass the rest of the step */
    const struct path_condition *conditions;
    size_t condition_count;
    uint32_t column;
};

struct ReloadPath {
    struct path_step *steps;
    size_t step_count;
    ReloadAllocator allocator;
    size_t size; /* of the one block that holds it all, or 0 if that is a `struct path_space` */
};

/* Room for an everyday path, so that using it once allocates nothing. */
struct path_space {
    alignas(max_align_t) char bytes[1024];
};

/*
 * Parses a path for one use on `node`, into `space` or memory from the node's allocator. Pass the
 * result to Reload_FreePath. A fault in the path is reported before one in the node.
 */
ReloadStatus path_parse_for(ReloadNode node, const char *text, struct path_space *space,
                            ReloadPath **path, ReloadError *error);

/* Describes a fault at a column of a path, and returns `status`. */
ReloadStatus path_fault(ReloadError *error, ReloadStatus status, uint32_t column,
                        const char *cause);

#endif
