/*
 * Building a ReloadError. The code that finds a fault states its cause, and the caller that knows
 * the file adds the place. Every function takes a NULL error, and makes its text safe to print.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/compiler.h"

#include <reload/base.h>

/* These return `status`. */
COLD PRINTF_LIKE(3, 4) ReloadStatus
    error_set(ReloadError *error, ReloadStatus status, const char *format, ...);
COLD PRINTF_LIKE(4, 5) ReloadStatus error_at_byte(ReloadError *error, ReloadStatus status,
                                                  uint64_t offset, const char *format, ...);

/* The cause is the status's own phrase. RELOAD_OK leaves `error` alone. */
ReloadStatus error_from_status(ReloadError *error, ReloadStatus status);

/* "cannot <action>: <errno's text>", with the status that `code` stands for. */
COLD ReloadStatus error_from_system(ReloadError *error, int code, const char *action);

/* Copies `from` and returns its status. */
COLD ReloadStatus error_copy(ReloadError *error, const ReloadError *from);

/*
 * Puts "file: byte 12, in /a/b: " or "file:3:14: " before the cause, with the parts that are known.
 * Either argument may be NULL. Long ones are shortened, so that the cause always shows.
 */
COLD void error_add_place(ReloadError *error, const char *file, const char *node_path);

/* Adds the file to a failure, hands that to the caller's `error` and returns its status. */
COLD ReloadStatus error_report(ReloadError *error, ReloadError *failure, const char *file);

#endif
