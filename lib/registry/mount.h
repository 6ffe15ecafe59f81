/* From a name to a path: through the manifest, or else under the mount. */
#ifndef REGISTRY_MOUNT_H
#define REGISTRY_MOUNT_H

#include "registry/records.h"

/* Sets the origin's path and root, from `path` or else from the name. `error` is never NULL. */
ReloadStatus resolve_origin(struct resource *resource, const char *path, ReloadError *error);

/* True if the resource's manifest now names another file than the contents came from. */
bool has_been_repointed(const struct resource *resource);

/* What an origin was before one attempt to load such a file. */
struct move {
    char *path; /* NULL if there is no move */
    uint64_t loaded;
};

/*
 * Points the origin at the manifest's file. Unless that is then loaded, ending the move points it
 * back: edits belong to the file that they were made to. False if memory is out.
 */
bool move_begin(struct move *move, struct resource *resource, ReloadEdits edits);
void move_end(struct move *move, struct resource *resource, bool loaded);

#endif
