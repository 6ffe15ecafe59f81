/* The table of names. */
#ifndef REGISTRY_NAMING_H
#define REGISTRY_NAMING_H

#include "registry/records.h"

/* The resource that `home` has under that name, loaded or loading, or NULL. */
struct resource *name_find(const struct registry *home, const ReloadResourceType *type,
                           const char *name);

/* Enters a resource, for which the table has room, under its name. */
void name_publish(struct resource *resource);
void name_withdraw(struct resource *resource);

/*
 * A copy of `wanted`, with " (N)" if a resource other than `self` has that name. NULL if memory is
 * out. Free it with memory_free_string.
 */
char *name_unused(struct registry *home, const ReloadResourceType *type, const char *wanted,
                  const struct resource *self);

#endif
