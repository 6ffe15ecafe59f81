/* A hash table whose entries lie inside their items. The caller compares the keys. */
#ifndef REGISTRY_TABLE_H
#define REGISTRY_TABLE_H

#include "base/memory.h"

struct entry {
    struct entry *next;
    uint64_t hash;
};

/* Start with all zero. */
struct table {
    struct entry **buckets;
    size_t capacity, count;
};

/* Makes sure that one more entry fits, so that table_insert cannot fail. */
bool table_reserve(struct table *table, struct memory *memory);
void table_insert(struct table *table, struct entry *entry, uint64_t hash);
void table_remove(struct table *table, struct entry *entry);
void table_free(struct table *table, struct memory *memory);

/* The chain that holds every entry with this hash, among others. */
static inline struct entry *table_chain(const struct table *table, uint64_t hash)
{
    return table->count ? table->buckets[hash & (table->capacity - 1)] : nullptr;
}

#endif
