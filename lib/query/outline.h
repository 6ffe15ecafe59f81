/* A loaded branch laid out flat, in document order, with a hash of every branch within it. */
#ifndef QUERY_OUTLINE_H
#define QUERY_OUTLINE_H

#include "base/memory.h"

#include <reload/compare.h>
#include <reload/path.h>

/* An item's first child follows it, and its next sibling lies `size` items on. */
struct item {
    ReloadNode node;
    uint64_t hash; /* guides the matching; only `same_branch` is proof */
    uint32_t size; /* of its branch */
    unsigned depth : 31;
    unsigned ignored : 1;
};

/* Start with `{.memory = memory}`. */
struct outline {
    struct memory *memory;
    struct item *items;
    size_t count, capacity;
};

/* Loads the branch and lists its nodes. */
ReloadStatus outline_read(struct outline *outline, ReloadNode top, ReloadError *error);

/* Marks the branches that any of the paths selects. */
ReloadStatus outline_ignore(struct outline *outline, const ReloadPath *const *paths, size_t count,
                            ReloadError *error);

/* Gives equal hashes to branches that are equal under `options`, what is marked so far aside. */
void outline_hash(struct outline *outline, const ReloadCompareOptions *options);

void outline_free(struct outline *outline);

/* A missing node for NULL. */
ReloadNode node_of(const struct item *item);

uint64_t hash_name(ReloadNode node);

/* True if two branches are strictly equal. Either may be NULL, which equals nothing. */
bool same_branch(const struct item *a, const struct item *b);

#endif
