#include "base/slots.h"

#include "base/os.h"

#include <stdlib.h>

enum { CHUNK_SLOTS = 63 };

/* A slot is retired here, so that its last occupant still has 2^31 tags to give to its nodes. */
constexpr uint32_t LAST_FIRST_TAG = INT32_MAX;

struct chunk {
    ReloadSlot slots[CHUNK_SLOTS];
    struct chunk *older;
};

static os_mutex table_lock = OS_MUTEX_INITIALIZER;
static struct chunk first_chunk;
static struct chunk *newest_chunk;
static ReloadSlot *free_slots;

/* What a node accessor finds behind a handle of another kind: a record that matches no tag. */
static ReloadRecord no_record = {.flags = RELOAD_RECORD_LINKED};
static ReloadLinks no_links;

static void add_chunk()
{
    struct chunk *chunk = newest_chunk ? calloc(1, sizeof *chunk) : &first_chunk;
    if (!chunk)
        return;
    for (size_t i = CHUNK_SLOTS; i-- > 0;) {
        chunk->slots[i].tag = 1;
        chunk->slots[i].lifetime.next_free = free_slots;
        free_slots = &chunk->slots[i];
    }
    chunk->older = newest_chunk;
    newest_chunk = chunk;
}

ReloadSlot *slot_acquire(enum slot_kind kind, void *object, void (*destroy)(void *object))
{
    os_lock(&table_lock);
    if (!free_slots)
        add_chunk();
    ReloadSlot *slot = free_slots;
    if (slot) {
        free_slots = slot->lifetime.next_free;
        slot->kind = kind;
        slot->object = object;
        slot->records = &no_record;
        slot->links = &no_links;
        slot->lifetime.destroy = destroy;
    }
    os_unlock(&table_lock);
    return slot;
}

void slot_release(ReloadSlot *slot, uint32_t highest_tag)
{
    bool reusable = highest_tag < LAST_FIRST_TAG;
    os_lock(&table_lock);
    __atomic_store_n(&slot->tag, reusable ? highest_tag + 1 : SLOT_RETIRED_TAG, __ATOMIC_RELAXED);
    slot->kind = SLOT_FREE;
    slot->object = nullptr;
    slot->type = nullptr;
    slot->records = nullptr;
    slot->links = nullptr;
    slot->names = nullptr;
    slot->image = nullptr;
    if (reusable) {
        slot->lifetime.next_free = free_slots;
        free_slots = slot;
    }
    os_unlock(&table_lock);
}

ReloadStatus handle_failure(ReloadHandle handle)
{
    if (!handle.slot)
        return handle.key ? (ReloadStatus)reload_handle_index(handle) : RELOAD_ERROR_INVALID_HANDLE;
    return reload_handle_tag(handle) < RELOAD_LOAD_TAG(handle.slot) ? RELOAD_ERROR_STALE_HANDLE
                                                                    : RELOAD_ERROR_INVALID_HANDLE;
}

size_t Reload_Shutdown()
{
    size_t closed = 0;
    for (uint32_t kind = SLOT_FREE + 1; kind < SLOT_KINDS; kind++) {
        for (struct chunk *chunk = newest_chunk; chunk; chunk = chunk->older) {
            for (ReloadSlot *slot = chunk->slots; slot < chunk->slots + CHUNK_SLOTS; slot++) {
                if (slot->kind == kind) {
                    slot->lifetime.destroy(slot->object);
                    closed++;
                }
            }
        }
    }
    return closed;
}
