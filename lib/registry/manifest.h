/* A manifest is a resource like any other, which is how it comes to be watched. */
#ifndef REGISTRY_MANIFEST_H
#define REGISTRY_MANIFEST_H

#include "registry/records.h"

extern const ReloadResourceType manifest_type;

/* The path that a manifest has for `name`, or NULL. */
const char *manifest_find(const struct resource *manifest, const char *name);

/* RELOAD_ERROR_ARGUMENT, without a place, for a path that could leave its folder on any system. */
ReloadStatus check_relative_path(const char *path, ReloadError *error);

#endif
