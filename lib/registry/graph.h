/* Which resources depend on which. The graph never has a cycle, and no walk of it recurses. */
#ifndef REGISTRY_GRAPH_H
#define REGISTRY_GRAPH_H

#include "registry/records.h"

/* Made apart from its target, so that nothing can fail once that has been loaded. */
struct dependency *dependency_create(struct family *family, struct contents *holder);
void dependency_attach(struct dependency *dependency, struct resource *target);

/* One of the references that `holder` has to `target`, or NULL. */
struct dependency *dependency_find(const struct contents *holder, const struct resource *target);

/* Frees an attached dependency and returns its target. */
struct resource *dependency_free(struct dependency *dependency);

/* True if the load under way may not depend on `target`, because that depends on the load. */
bool would_close_cycle(struct family *family, struct resource *target);

/* Marks what a clear and a swap must leave in place, for is_marked. */
void mark_lasting(struct family *family);

static inline bool is_marked(const struct resource *resource)
{
    return resource->mark == family_of(resource)->marks;
}

/* Also queues the dependents that follow it for a reload. */
void raise_version(struct resource *resource);

#endif
