/* The one process-wide table behind every handle. reload/layout.h has the slot itself. */
#ifndef BASE_SLOTS_H
#define BASE_SLOTS_H

#include <reload/layout.h>

/* Reload_Shutdown closes the kinds in this order, so owners come before what they own. */
enum slot_kind {
    SLOT_FREE,
    SLOT_REGISTRY,
    SLOT_RESOURCE,
    SLOT_DOCUMENT,
    SLOT_ARCHIVE,
    SLOT_EXIT,
    SLOT_KINDS
};

/* No handle ever has this tag. */
constexpr uint32_t SLOT_RETIRED_TAG = UINT32_MAX;

/* NULL if memory is out. `destroy`, for Reload_Shutdown, frees the object and releases the slot. */
ReloadSlot *slot_acquire(enum slot_kind kind, void *object, void (*destroy)(void *object));

/* Makes every handle to the slot stale. `highest_tag` is the highest that any of them has. */
void slot_release(ReloadSlot *slot, uint32_t highest_tag);

/* The handle of a slot's object. */
static inline ReloadHandle slot_handle(ReloadSlot *slot)
{
    return reload_handle(slot, RELOAD_LOAD_TAG(slot), 0);
}

/* A handle that names nothing and carries `status`. */
static inline ReloadHandle failed_handle(ReloadStatus status)
{
    return reload_handle(nullptr, 0, (uint32_t)status);
}

/* The object that a handle names, or NULL. */
static inline void *slot_object(ReloadHandle handle, enum slot_kind kind)
{
    const ReloadSlot *slot = handle.slot;
    bool alive = slot && handle.key == RELOAD_LOAD_TAG(slot);
    return alive && slot->kind == (uint32_t)kind ? slot->object : nullptr;
}

/* Why slot_object refused a handle. */
ReloadStatus handle_failure(ReloadHandle handle);

#endif
