/* What the tests of the text form share. */
#ifndef TEXT_FIXTURE_H
#define TEXT_FIXTURE_H

#include "base/compiler.h"
#include "support/suite.h"

/* The text of a branch. It is valid until the next call. */
const char *text_of(ReloadNode node, const ReloadPrintOptions *options);

/* Parses from a block of exactly that size, so that a sanitizer sees any read past the end. */
ReloadDoc parse_exactly(const char *text, size_t size, const ReloadParseOptions *options,
                        ReloadError *error);

/* The document that `text` must give. */
ReloadDoc parse(const char *text);

void assert_parses_as(const char *text, const char *sketch);

/* `message` is part of what the error must say, and may start with "line:column: ". */
void assert_refused(const char *text, ReloadStatus status, const char *message);

/* Calls `check` with each file of the test data that matches, and returns how many there were. */
size_t for_each_data_file(const char *pattern, void (*check)(const char *path));

#endif
