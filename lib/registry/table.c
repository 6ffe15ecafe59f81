#include "registry/table.h"

enum { FIRST_CAPACITY = 16 };

bool table_reserve(struct table *table, struct memory *memory)
{
    if (table->count < table->capacity / 2)
        return true;
    struct table grown = {.capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY};
    grown.buckets = memory_allocate_zeroed(memory, grown.capacity * sizeof(struct entry *));
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        for (struct entry *entry = table->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            table_insert(&grown, entry, entry->hash);
        }
    }
    table_free(table, memory);
    *table = grown;
    return true;
}

void table_insert(struct table *table, struct entry *entry, uint64_t hash)
{
    struct entry **bucket = &table->buckets[hash & (table->capacity - 1)];
    *entry = (struct entry){*bucket, hash};
    *bucket = entry;
    table->count++;
}

void table_remove(struct table *table, struct entry *entry)
{
    struct entry **link = &table->buckets[entry->hash & (table->capacity - 1)];
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    table->count--;
}

void table_free(struct table *table, struct memory *memory)
{
    memory_free(memory, table->buckets, table->capacity * sizeof(struct entry *));
}
