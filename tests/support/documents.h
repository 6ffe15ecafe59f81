/* Sketches as files in the current folder, and back. A failure aborts. */
#ifndef SUPPORT_DOCUMENTS_H
#define SUPPORT_DOCUMENTS_H

#include "support/bytes.h"

#include <reload/document.h>

/* Has every type, nesting, and strings both under and over the size that a lazy load defers. */
#define PARTY                                                                                      \
    "party=3{hero=0{name='Zo%EB' stats{hp=40 mp=-300 rate=0.25} portrait=#3000} "                  \
    "hero=1{name='Bram' "                                                                          \
    "hidden} gold=5000000000 map=#5000{tiles=#100 note='a%00b'}}"

/* A replacement for scratch_leave that first closes whatever the test has left open. */
void scratch_leave_and_shut_down();

/* Opens a path on its cached handle, with a tiny window, and returns the root. */
ReloadNode open_lazily(const char *path);

/* Writes "doc.reld" and opens it so. */
ReloadNode open_sketch(const char *sketch);

/* Follows names with a slash between them. */
ReloadNode descend(ReloadNode node, const char *names);

/* The sketch of a file or lump, or ! and the status of its failure. Lives as for sketch_of. */
const char *sketch_of_file(const char *path);

/* Writes an archive. The arguments are pairs of a lump's name and its sketch, and then NULL. */
[[gnu::sentinel]] void write_game(const char *path, ...);

/* What a document saves as. `options` may be NULL. */
struct bytes saved_bytes(ReloadDoc doc, const ReloadSaveOptions *options);

ReloadStatistics statistics_of(ReloadNode node);

/* Moves a file's modification time a year back, so that the coarsest clock shows the next write. */
void backdate(const char *path);

#endif
