/* What the tests of reloadtool share. Trees are sketches; see support/sketch.h. */
#ifndef TESTS_RELOADTOOL_FIXTURE_H
#define TESTS_RELOADTOOL_FIXTURE_H

#include "support/run.h"
#include "support/suite.h"

#define TOOL(...) RUN("reloadtool", __VA_ARGS__)

/* Pairs of a lump's name and contents: a sketch if that ends in a brace, or else the bytes. */
#define WRITE_GAME(path, ...) write_mixed_game(path, (const char *const[]){__VA_ARGS__, nullptr})

void write_mixed_game(const char *path, const char *const *lumps);
void write_document(const char *path, const char *sketch);

/* A document r{good=1 bad{x=1}} in which `x` has a type that does not exist. */
void write_damaged_document(const char *path);

/* Asserts this exit status and no message, and returns the output. */
const char *output_with_status(struct run run, int status);

#endif
