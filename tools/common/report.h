/* Errors as one line on standard error, with control codes and bytes that are no UTF-8 escaped. */
#ifndef COMMON_REPORT_H
#define COMMON_REPORT_H

#include <reload/io.h>

#include <stdio.h>

#ifdef __clang__
#define FORMAT_LIKE_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FORMAT_LIKE_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#endif

/* These print "tool: message" and return EXIT_FAILURE. */
int report(const char *format, ...) FORMAT_LIKE_PRINTF(1, 2);
int report_error(const ReloadError *error);

/* EXIT_SUCCESS for RELOAD_OK; otherwise as report_error. */
int report_status(ReloadStatus status, const ReloadError *error);

/* These fill in `error`, which is never NULL in a tool, and return its status. */
ReloadStatus fail(ReloadError *error, ReloadStatus status, const char *format, ...)
    FORMAT_LIKE_PRINTF(3, 4);

/* "name: " and the description of an errno value. */
ReloadStatus fail_system(ReloadError *error, const char *name, int code);

/* Gives each control code that is not in `kept` as \u{hex}, and a byte that is no UTF-8 as \xhh. */
void write_escaped(const ReloadWriter *writer, const char *text, size_t size, const char *kept);

/* The same for a file name, or other text from outside, on one line. */
void print_escaped(FILE *stream, const char *text);

#endif
