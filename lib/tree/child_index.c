#include "tree/child_index.h"

#include "base/hash.h"
#include "tree/bookmark.h"
#include "tree/notes.h"
#include "tree/records.h"

struct key {
    int64_t number;
    uint16_t name;
};

/* An entry whose count has fallen to 0 stays until the table is next copied. */
struct entry {
    int64_t number;
    struct matches matches;
    uint16_t name;
    bool used;
};

struct table {
    size_t capacity, used, live;
    struct entry entries[];
};

struct child_index {
    _Atomic(struct table *) tables[INDEX_KINDS];
    _Atomic struct bookmark among_all, among_name;
    atomic_bool was_asked;
};

static size_t table_size(size_t capacity)
{
    return sizeof(struct table) + capacity * sizeof(struct entry);
}

static void free_table(struct document *document, struct table *table)
{
    if (table)
        memory_free(&document->memory, table, table_size(table->capacity));
}

/* The entry with this key, or the unused one where it belongs. */
static struct entry *find_entry(struct table *table, struct key key)
{
    /* Runs of numbers stay together, because keys and positions are mostly asked for in order. */
    enum { RUN = 8 };
    uint64_t number = (uint64_t)key.number;
    size_t mask = table->capacity - 1;
    for (size_t i = (size_t)(hash_pair(key.name, number / RUN) * RUN + number % RUN);;
         i += RUN + 1) {
        struct entry *entry = &table->entries[i & mask];
        if (!entry->used || (entry->number == key.number && entry->name == key.name))
            return entry;
    }
}

/* A table with room for `count` entries, holding the live ones of `old`. */
static struct table *copy_table(struct document *document, const struct table *old, size_t count)
{
    size_t capacity = 16;
    while (capacity / 3 * 2 <= count)
        capacity *= 2;
    if (capacity > SIZE_MAX / 2 / sizeof(struct entry))
        return nullptr;
    struct table *table = memory_allocate_zeroed(&document->memory, table_size(capacity));
    if (!table)
        return nullptr;
    table->capacity = capacity;
    for (size_t i = 0; old && i < old->capacity; i++) {
        const struct entry *entry = &old->entries[i];
        if (entry->matches.count) {
            *find_entry(table, (struct key){entry->number, entry->name}) = *entry;
            table->used = ++table->live;
        }
    }
    return table;
}

/* Counts one more match for a key, making it the first if it is the only one. NULL if it cannot. */
static struct matches *add_match(struct document *document, struct table **table, struct key key,
                                 uint32_t child)
{
    if ((*table)->used >= (*table)->capacity / 3 * 2) {
        struct table *copy = copy_table(document, *table, (*table)->live + (*table)->live / 2);
        if (!copy)
            return nullptr;
        free_table(document, *table);
        *table = copy;
    }
    struct entry *entry = find_entry(*table, key);
    if (!entry->matches.count) {
        (*table)->used += !entry->used;
        (*table)->live++;
        *entry = (struct entry){key.number, {child, 0}, key.name, true};
    }
    entry->matches.count++;
    return &entry->matches;
}

/* For the first three kinds. False if the child has no such key. */
static bool key_of(const ReloadRecord *child, enum index_kind kind, struct key *key)
{
    *key = (struct key){kind == BY_NAME ? 0 : child->value.integer,
                        kind == BY_VALUE ? ANY_NAME : child->name};
    return kind == BY_NAME || type_of(child) == RELOAD_INTEGER;
}

static bool has_key(const struct document *document, uint32_t child, enum index_kind kind,
                    struct key key)
{
    struct key own;
    return key_of(record_at(document, child), kind, &own) && own.number == key.number &&
           own.name == key.name;
}

static bool add_ranked(struct document *document, struct table **table, uint32_t child)
{
    /* The entry at rank -1 counts the children of that name so far. */
    uint16_t name = record_at(document, child)->name;
    const struct matches *named = add_match(document, table, (struct key){-1, name}, child);
    uint32_t count = named ? named->count : 0;
    struct matches *own =
        count && add_match(document, table, (struct key){count - 1, name}, child)
            ? add_match(document, table, (struct key){child, RANK_OF_RECORD}, child)
            : nullptr;
    if (own)
        own->count = count;
    return own;
}

static struct table *build_table(struct document *document, uint32_t parent, enum index_kind kind)
{
    const ReloadRecord *record = record_at(document, parent);
    struct table *table = copy_table(document, nullptr, kind == BY_NAME ? 0 : record->child_count);
    bool built = table;
    int64_t position = 0;
    for (uint32_t child = record->children; built && child; child = next_sibling(document, child)) {
        struct key key = {position++, ANY_NAME};
        if (kind == BY_RANK)
            built = add_ranked(document, &table, child);
        else if (kind == BY_POSITION || key_of(record_at(document, child), kind, &key))
            built = add_match(document, &table, key, child);
    }
    if (built)
        return table;
    free_table(document, table);
    return nullptr;
}

static struct child_index *index_of_parent(const struct document *document, uint32_t parent)
{
    const struct note *note = find_note(document, parent);
    return note ? atomic_load_explicit(&note->index, memory_order_acquire) : nullptr;
}

bool child_index_is_ready(const struct document *document, uint32_t parent)
{
    const struct child_index *index = index_of_parent(document, parent);
    return index && index->was_asked;
}

static _Atomic struct bookmark *bookmark_for(struct child_index *index, uint16_t name)
{
    return name == ANY_NAME ? &index->among_all : &index->among_name;
}

uint32_t child_index_near(const struct document *document, uint32_t parent, uint16_t name,
                          uint32_t position)
{
    struct child_index *index = index_of_parent(document, parent);
    if (!index)
        return 0;
    struct bookmark bookmark =
        atomic_load_explicit(bookmark_for(index, name), memory_order_relaxed);
    return bookmark_move(document, bookmark, name, position).child;
}

void child_index_mark(const struct document *document, uint32_t child, uint16_t name,
                      uint32_t position)
{
    struct child_index *index = index_of_parent(document, record_at(document, child)->parent);
    struct bookmark bookmark = {child, position};
    if (index)
        atomic_store_explicit(bookmark_for(index, name), bookmark, memory_order_relaxed);
}

/* A table costs as much as many scans, so the first look-up only leaves word that it was made. */
static struct table *prepare_table(struct document *document, uint32_t parent, enum index_kind kind)
{
    os_lock(&document->lock);
    struct note *note = make_note(document, parent);
    if (note && !note->index)
        note->index = memory_allocate_zeroed(&document->memory, sizeof(struct child_index));
    struct child_index *index = note ? note->index : nullptr;
    if (index && atomic_exchange(&index->was_asked, true) && !index->tables[kind])
        index->tables[kind] = build_table(document, parent, kind);
    struct table *table = index ? index->tables[kind] : nullptr;
    os_unlock(&document->lock);
    return table;
}

bool child_index_find(struct document *document, uint32_t parent, enum index_kind kind,
                      uint16_t name, int64_t number, struct matches *matches)
{
    struct child_index *index = index_of_parent(document, parent);
    struct table *table =
        index ? atomic_load_explicit(&index->tables[kind], memory_order_acquire) : nullptr;
    if (!table)
        table = prepare_table(document, parent, kind);
    if (table)
        *matches = find_entry(table, (struct key){number, name})->matches;
    return table;
}

/* In the next four, false means that the table can no longer be trusted. */

static bool remove_keyed(const struct document *document, struct table *table, enum index_kind kind,
                         struct key key, uint32_t child)
{
    struct matches *matches = &find_entry(table, key)->matches;
    if (--matches->count == 0) {
        matches->first = 0;
        table->live--;
    }
    for (int steps = 0; matches->first == child && steps < NEIGHBOURHOOD; steps++) {
        uint32_t next = next_sibling(document, child);
        matches->first = next;
        if (!has_key(document, next, kind, key))
            child = next;
    }
    return matches->first != child;
}

static bool add_keyed(struct document *document, struct table **table, enum index_kind kind,
                      struct key key, uint32_t child)
{
    struct matches *matches = add_match(document, table, key, child);
    uint32_t before = child;
    uint32_t after = child;
    for (int steps = 0; matches && matches->first != child && steps < NEIGHBOURHOOD; steps++) {
        before = previous_sibling(document, before);
        after = next_sibling(document, after);
        if (!after || (before && has_key(document, before, kind, key)))
            return true;
        if (!before || after == matches->first)
            matches->first = child;
    }
    return matches && matches->first == child;
}

static bool update_position(struct document *document, struct table **table, uint32_t child,
                            bool adding)
{
    if (next_sibling(document, child))
        return false;
    uint32_t count = record_at(document, record_at(document, child)->parent)->child_count;
    struct key key = {count - 1, ANY_NAME};
    return adding ? add_match(document, table, key, child) != nullptr
                  : remove_keyed(document, *table, BY_POSITION, key, child);
}

static bool update_table(struct document *document, struct table **table, enum index_kind kind,
                         uint32_t child, enum child_change change, bool adding)
{
    if (kind == BY_RANK)
        return change == CHANGE_VALUE ||
               (adding && !next_sibling(document, child) && add_ranked(document, table, child));
    if (kind == BY_POSITION)
        return change != CHANGE_PLACE || update_position(document, table, child, adding);
    struct key key;
    bool unaffected = change == (kind == BY_NAME ? CHANGE_VALUE : CHANGE_NAME) && kind != BY_KEY;
    if (unaffected || !key_of(record_at(document, child), kind, &key))
        return true;
    return adding ? add_keyed(document, table, kind, key, child)
                  : remove_keyed(document, *table, kind, key, child);
}

static void update_bookmark(const struct document *document, struct child_index *index,
                            uint16_t name, uint32_t child, bool adding)
{
    struct bookmark bookmark =
        atomic_load_explicit(bookmark_for(index, name), memory_order_relaxed);
    if (!bookmark.child || (name != ANY_NAME && record_at(document, bookmark.child)->name != name))
        return;
    bookmark = bookmark_follow(document, bookmark, name, child, adding);
    atomic_store_explicit(bookmark_for(index, name), bookmark, memory_order_relaxed);
}

static void update(struct document *document, uint32_t child, enum child_change change, bool adding)
{
    uint32_t parent = record_at(document, child)->parent;
    struct child_index *index = index_of_parent(document, parent);
    if (!index)
        return;
    if (change == CHANGE_PLACE)
        update_bookmark(document, index, ANY_NAME, child, adding);
    if (change != CHANGE_VALUE)
        update_bookmark(document, index, record_at(document, child)->name, child, adding);
    bool dropped = false;
    bool kept = false;
    for (enum index_kind kind = 0; kind < INDEX_KINDS; kind++) {
        struct table *table = atomic_load_explicit(&index->tables[kind], memory_order_relaxed);
        if (table && !update_table(document, &table, kind, child, change, adding)) {
            free_table(document, table);
            table = nullptr;
            dropped = true;
        }
        atomic_store_explicit(&index->tables[kind], table, memory_order_relaxed);
        kept |= table != nullptr;
    }
    if (dropped && !kept)
        index->was_asked = false;
}

void child_index_remove(struct document *document, uint32_t child, enum child_change change)
{
    update(document, child, change, false);
}

void child_index_add(struct document *document, uint32_t child, enum child_change change)
{
    update(document, child, change, true);
}

void child_index_free(struct document *document, struct child_index *index)
{
    for (enum index_kind kind = 0; kind < INDEX_KINDS; kind++)
        free_table(document, index->tables[kind]);
    memory_free(&document->memory, index, sizeof *index);
}
