/* A table from hashes to two numbers, for one short job at a time. */
#ifndef QUERY_TALLY_H
#define QUERY_TALLY_H

#include "query/array.h"

/* Both numbers start as 0. */
struct tally_entry {
    uint64_t key;
    uint32_t value, count;
};

/* Start with `{.space.memory = memory}`, and free `space`. */
struct tally {
    struct buffer space;
    size_t mask, count;
};

/* Empties the table, and makes room for `limit` keys. */
static inline bool tally_reset(struct tally *tally, size_t limit)
{
    size_t capacity = 4;
    while (capacity < limit + limit / 2 + 1)
        capacity *= 2;
    void *entries = reserve_array(&tally->space, capacity, sizeof(struct tally_entry));
    if (!entries)
        return false;
    memset(entries, 0, capacity * sizeof(struct tally_entry));
    tally->mask = capacity - 1;
    tally->count = 0;
    return true;
}

/* The entry for `key`, or an empty one. The lowest bit of a key does not count. */
static inline struct tally_entry *tally_find(const struct tally *tally, uint64_t key)
{
    struct tally_entry *entries = (void *)tally->space.bytes;
    size_t index = (size_t)(key >> 1) & tally->mask;
    while (entries[index].key && entries[index].key != (key | 1))
        index = (index + 1) & tally->mask;
    return &entries[index];
}

/* The entry for `key`, which is added if it is new. */
static inline struct tally_entry *tally_add(struct tally *tally, uint64_t key)
{
    struct tally_entry *entry = tally_find(tally, key);
    tally->count += !entry->key;
    entry->key = key | 1;
    return entry;
}

#endif
