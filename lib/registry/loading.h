/* Filling resources from their sources, for the first time and again. */
#ifndef REGISTRY_LOADING_H
#define REGISTRY_LOADING_H

#include "registry/reading.h"

/* Loads a name that `home` does not have. A failure leaves nothing behind. */
ReloadStatus load_new(struct registry *home, const ReloadResourceType *type, const char *name,
                      const ReloadResourceOptions *options, struct resource **loaded,
                      ReloadError *error);

/* reading_begin, with the bytes if the resource's type takes them. */
ReloadStatus load_begin(struct reading *reading, struct resource *resource, ReloadError *error);

/*
 * Fills new contents from a reading and installs them. The old ones, in `previous`, are the
 * caller's to destroy. `error` is never NULL.
 */
ReloadStatus load_again(struct resource *resource, struct reading *reading, ReloadEdits edits,
                        struct contents **previous, ReloadError *error);

#endif
