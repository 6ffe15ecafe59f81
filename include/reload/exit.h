/*
 * An orderly exit. The parts of a program join a ReloadExit. A request asks each, and any may
 * refuse. Once it is agreed, loops see a flag, and the program waits until every part has left.
 * Any thread may make these calls, and a callback runs on the thread whose call caused it.
 */
#ifndef RELOAD_EXIT_H
#define RELOAD_EXIT_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

/* A number of milliseconds that never runs out. */
#define RELOAD_FOREVER UINT32_MAX

typedef struct ReloadExit {
    ReloadHandle opaque;
} ReloadExit;

/*
 * A part that leaves on one thread may still be in a callback on another, so `name` and `context`
 * must outlive any call on the exit that is under way.
 */
typedef struct ReloadExitPart {
    const char *name; /* for messages; not copied */
    /* Agrees with RELOAD_OK, or refuses with an error that it may describe. NULL always agrees. */
    ReloadStatus (*ask)(void *context, ReloadError *error);
    /* Told once that the exit is under way. True: done. False, or NULL: it will leave later. */
    bool (*notify)(void *context);
    void *context;
    uint64_t reserved[4];
} ReloadExitPart;

/* `allocator` may be NULL. On failure the handle carries the status. */
RELOAD_API ReloadExit Reload_CreateExit(const ReloadAllocator *allocator, ReloadError *error);

/* Tells no part. No other thread may be using it, and from a callback it is RELOAD_ERROR_BUSY. */
RELOAD_API ReloadStatus Reload_FreeExit(ReloadExit exit);

/*
 * Adds a copy of `part` and sets `ticket`, unless that is NULL, to a number other than 0 to leave
 * with. Once the exit is under way it is RELOAD_ERROR_CANCELLED.
 */
RELOAD_API ReloadStatus Reload_JoinExit(ReloadExit exit, const ReloadExitPart *part,
                                        uint64_t *ticket);

/* Reports a part done, before or during the exit. A second call is RELOAD_NOT_FOUND. */
RELOAD_API ReloadStatus Reload_LeaveExit(ReloadExit exit, uint64_t ticket);

/*
 * Asks each part, the latest to join first. The first refusal is returned and changes nothing.
 * If all agree, or the exit is under way already, it goes on as Reload_ForceExit. While a part is
 * being asked, another request is RELOAD_ERROR_BUSY.
 */
RELOAD_API ReloadStatus Reload_RequestExit(ReloadExit exit, ReloadError *error);

/* Raises the flag and notifies each part, the latest to join first, without asking. */
RELOAD_API ReloadStatus Reload_ForceExit(ReloadExit exit);

/* The flag: true once the exit is agreed or forced, or a signal is caught; and for a bad handle. */
RELOAD_API bool Reload_IsExiting(ReloadExit exit);

/* Sleeps for about that long, or until the flag is raised. Returns the flag. */
RELOAD_API bool Reload_SleepUnlessExiting(ReloadExit exit, uint32_t milliseconds);

/*
 * Notifies the parts, if a signal began the exit, and waits until all have left. It gives up, and
 * names one that has not, with RELOAD_ERROR_BUSY after about `milliseconds` and with
 * RELOAD_ERROR_CANCELLED at a second signal. Before the flag is raised it is RELOAD_ERROR_ARGUMENT.
 */
RELOAD_API ReloadStatus Reload_WaitForExit(ReloadExit exit, uint32_t milliseconds,
                                           ReloadError *error);

/* Signals belong to the process, so these three need no ReloadExit and act on all of them. */

/*
 * Catches SIGINT and SIGTERM, unless they are ignored; on Windows, Ctrl+C, Ctrl+Break and the
 * closing of the console. The first raises the flag without asking, the second ends any waiting,
 * and the third ends the process. A repeated call does nothing.
 */
RELOAD_API void Reload_CatchExitSignals(void);

/* The first signal that was caught, SIGINT or SIGTERM, or 0. Safe in a signal handler. */
RELOAD_API int Reload_ExitSignal(void);

/*
 * Puts the earlier handlers back and forgets what was caught. Returns the first signal, or 0, for
 * a program that has tidied up and would now raise() it, so that its parent learns why it ended.
 */
RELOAD_API int Reload_ReleaseExitSignals(void);

RELOAD_END_DECLARATIONS

#endif
