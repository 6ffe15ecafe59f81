/*
 * A resource type for tests. Its source is a document, sketched as `thing=7{needs='b'}`: a value,
 * and perhaps another thing to acquire. A value of 0 fails, after it has acquired that.
 */
#ifndef REGISTRY_THING_H
#define REGISTRY_THING_H

#include "support/support.h"

#include <reload/reload.h>

struct thing {
    int64_t value;
    int argument;
    ReloadResource needed;
    bool counted;
};

/*
 * The same but for `persistent`, and for `follows_dependencies`. A follower needs followers and
 * adds their value to its own, and a sum of 0 fails too.
 */
extern const ReloadResourceType thing_type, lasting_type, follower_type;

RELOAD_RESOURCE_ACCESSOR(thing_of, struct thing, &thing_type)

extern struct things {
    size_t alive; /* blocks that init has seen and dtor has not */
    size_t reloads, dtors;
    void (*on_reload)(struct thing *thing, const ReloadSource *source);
    void (*on_dtor)(struct thing *thing);
} things;

/* `needs` may be NULL. */
struct bytes thing_build(int value, const char *needs);

/* Writes in place. */
void thing_write(const char *path, int value, const char *needs);

/* The value of any kind of thing or of a document's root, or -1 for a bad handle. */
int64_t value_of(ReloadResource resource);

#endif
