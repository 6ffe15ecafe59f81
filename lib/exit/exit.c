/* The parts of a program, and the steps from a request to the last of them leaving. */
#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/slots.h"
#include "exit/signals.h"

#include <reload/exit.h>

/* A signal handler can wake no condition variable, so waiting is sleeping in steps this long. */
enum { STEP_MILLISECONDS = 5 };

struct part {
    ReloadExitPart callbacks;
    uint64_t ticket;
    struct part *earlier;
};

struct exit {
    ReloadSlot *slot;
    struct memory memory;
    atomic_bool under_way;
    atomic_int callbacks_running;
    os_mutex mutex; /* guards what follows, and is never held during a callback */
    struct part *latest;
    uint64_t tickets;
};

static struct exit *exit_of(ReloadExit handle)
{
    return slot_object(handle.opaque, SLOT_EXIT);
}

static void destroy(void *object)
{
    struct exit *exit = object;
    while (exit->latest) {
        struct part *part = exit->latest;
        exit->latest = part->earlier;
        memory_free(&exit->memory, part, sizeof *part);
    }
    if (exit->slot)
        slot_release(exit->slot, exit->slot->tag);
    struct memory memory = {.allocator = exit->memory.allocator};
    memory_free(&memory, exit, sizeof *exit);
}

ReloadExit Reload_CreateExit(const ReloadAllocator *allocator, ReloadError *error)
{
    struct memory memory = {.allocator = allocator ? *allocator : (ReloadAllocator){}};
    struct exit *exit = memory_allocate(&memory, sizeof *exit);
    if (exit) {
        *exit = (struct exit){.memory.allocator = memory.allocator, .mutex = OS_MUTEX_INITIALIZER};
        exit->slot = slot_acquire(SLOT_EXIT, exit, destroy);
        if (exit->slot)
            return (ReloadExit){slot_handle(exit->slot)};
        destroy(exit);
    }
    return (ReloadExit){failed_handle(error_from_status(error, RELOAD_ERROR_NO_MEMORY))};
}

ReloadStatus Reload_FreeExit(ReloadExit handle)
{
    struct exit *exit = exit_of(handle);
    if (!exit)
        return handle_failure(handle.opaque);
    if (exit->callbacks_running)
        return RELOAD_ERROR_BUSY;
    destroy(exit);
    return RELOAD_OK;
}

static ReloadStatus add_part(struct exit *exit, const ReloadExitPart *callbacks, uint64_t *ticket)
{
    if (exit->under_way)
        return RELOAD_ERROR_CANCELLED;
    struct part *part = memory_allocate(&exit->memory, sizeof *part);
    if (!part)
        return RELOAD_ERROR_NO_MEMORY;
    *part = (struct part){*callbacks, ++exit->tickets, exit->latest};
    if (!callbacks->name)
        part->callbacks.name = "a part of the program";
    exit->latest = part;
    if (ticket)
        *ticket = part->ticket;
    return RELOAD_OK;
}

ReloadStatus Reload_JoinExit(ReloadExit handle, const ReloadExitPart *part, uint64_t *ticket)
{
    struct exit *exit = exit_of(handle);
    if (!exit)
        return handle_failure(handle.opaque);
    if (!part)
        return RELOAD_ERROR_ARGUMENT;
    os_lock(&exit->mutex);
    ReloadStatus status = signals_step() ? RELOAD_ERROR_CANCELLED : add_part(exit, part, ticket);
    os_unlock(&exit->mutex);
    return status;
}

ReloadStatus Reload_LeaveExit(ReloadExit handle, uint64_t ticket)
{
    struct exit *exit = exit_of(handle);
    if (!exit)
        return handle_failure(handle.opaque);
    os_lock(&exit->mutex);
    struct part **link = &exit->latest;
    while (*link && (*link)->ticket != ticket)
        link = &(*link)->earlier;
    struct part *part = *link;
    if (part) {
        *link = part->earlier;
        memory_free(&exit->memory, part, sizeof *part);
    }
    os_unlock(&exit->mutex);
    return part ? RELOAD_OK : RELOAD_NOT_FOUND;
}

/* Steps a copy back to the part that joined before it, since any may leave during a callback. */
static bool step_back(struct exit *exit, struct part *copy)
{
    os_lock(&exit->mutex);
    const struct part *part = exit->latest;
    while (part && part->ticket >= copy->ticket)
        part = part->earlier;
    if (part)
        *copy = *part;
    os_unlock(&exit->mutex);
    return part != nullptr;
}

static ReloadStatus ask(struct exit *exit, const ReloadExitPart *part, ReloadError *error)
{
    ReloadError reason = {.offset = -1};
    exit->callbacks_running++;
    ReloadStatus status = part->ask(part->context, &reason);
    exit->callbacks_running--;
    if (status == RELOAD_OK)
        return RELOAD_OK;
    return error_set(error, status, "%s refuses to exit: %s", part->name,
                     reason.message[0] ? reason.message : Reload_StatusText(status));
}

ReloadStatus Reload_RequestExit(ReloadExit handle, ReloadError *error)
{
    struct exit *exit = exit_of(handle);
    if (!exit)
        return error_from_status(error, handle_failure(handle.opaque));
    if (exit->callbacks_running && !Reload_IsExiting(handle))
        return error_set(error, RELOAD_ERROR_BUSY, "another request to exit is being decided");
    struct part part = {.ticket = UINT64_MAX};
    while (!Reload_IsExiting(handle) && step_back(exit, &part)) {
        ReloadStatus status = part.callbacks.ask ? ask(exit, &part.callbacks, error) : RELOAD_OK;
        if (status != RELOAD_OK)
            return status;
    }
    return Reload_ForceExit(handle);
}

ReloadStatus Reload_ForceExit(ReloadExit handle)
{
    struct exit *exit = exit_of(handle);
    if (!exit)
        return handle_failure(handle.opaque);
    if (atomic_exchange(&exit->under_way, true))
        return RELOAD_OK;
    exit->callbacks_running++;
    for (struct part part = {.ticket = UINT64_MAX}; step_back(exit, &part);)
        if (part.callbacks.notify && part.callbacks.notify(part.callbacks.context))
            Reload_LeaveExit(handle, part.ticket);
    exit->callbacks_running--;
    return RELOAD_OK;
}

bool Reload_IsExiting(ReloadExit handle)
{
    const struct exit *exit = exit_of(handle);
    return !exit || exit->under_way || signals_step() >= SIGNAL_EXIT;
}

/* Sleeps for one step, or returns false if no time is left. */
static bool sleep_a_step(uint32_t *left)
{
    uint32_t step = MINIMUM(*left, STEP_MILLISECONDS);
    if (*left != RELOAD_FOREVER)
        *left -= step;
    if (step)
        signals_sleep(step);
    return step != 0;
}

bool Reload_SleepUnlessExiting(ReloadExit handle, uint32_t milliseconds)
{
    while (!Reload_IsExiting(handle))
        if (!sleep_a_step(&milliseconds))
            return false;
    return true;
}

ReloadStatus Reload_WaitForExit(ReloadExit handle, uint32_t milliseconds, ReloadError *error)
{
    struct exit *exit = exit_of(handle);
    if (!exit)
        return error_from_status(error, handle_failure(handle.opaque));
    if (!Reload_IsExiting(handle))
        return error_set(error, RELOAD_ERROR_ARGUMENT, "no exit has been agreed");
    Reload_ForceExit(handle);
    for (;;) {
        struct part part = {.ticket = UINT64_MAX};
        if (!step_back(exit, &part))
            return RELOAD_OK;
        if (signals_step() >= SIGNAL_STOP_WAITING)
            return error_set(error, RELOAD_ERROR_CANCELLED, "stopped waiting for %s",
                             part.callbacks.name);
        if (!sleep_a_step(&milliseconds))
            return error_set(error, RELOAD_ERROR_BUSY, "%s is not done yet", part.callbacks.name);
    }
}
