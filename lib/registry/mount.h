/* From a name to a path: through the manifest, or else under the mount. */
#ifndef REGISTRY_MOUNT_H
#define REGISTRY_MOUNT_H

#include "registry/records.h"

/* Sets the origin's path and root, from `path` or else from the name. `error` is never NULL. */
ReloadStatus resolve_origin(struct resource *resource, const char *path, ReloadError *error);

/* Points what an edited manifest has named at its new paths, to be reloaded. */
void follow_manifest(struct resource *manifest);

#endif
