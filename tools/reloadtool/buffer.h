/*
 * Text and arrays that grow. Running out of memory ends the tool, so none of this may be used
 * while a file is being written.
 */
#ifndef RELOADTOOL_BUFFER_H
#define RELOADTOOL_BUFFER_H

#include "common/blob.h"
#include "common/report.h"

#include <reload/value.h>

#include <stdlib.h>

/* The result of an allocation, unless it is NULL. */
void *or_exit(void *block);

/* Where `room` more bytes and a NUL may be written. The caller adds to the size. */
char *reserve(struct blob *blob, size_t room);

/* These keep a NUL after the contents. */
void truncate_to(struct blob *blob, size_t size);
void append(struct blob *blob, const void *bytes, size_t size);
void append_text(struct blob *blob, const char *text);
void append_format(struct blob *blob, const char *format, ...) FORMAT_LIKE_PRINTF(2, 3);

/* A writer that appends, and never fails. */
ReloadWriter writer_to(struct blob *blob);

/* As write_escaped. */
void append_escaped(struct blob *blob, const char *text, size_t size, const char *kept);

/* As the text form spells it. */
void append_value(struct blob *blob, ReloadValue value);

void append_node_path(struct blob *blob, ReloadNode node);

/* Writes the contents to standard output, and empties the blob. */
void print_and_clear(struct blob *blob);

#endif
