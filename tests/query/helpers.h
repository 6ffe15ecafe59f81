/* Queries whose answers are one line of text. Each result is valid until the next call. */
#ifndef TESTS_QUERY_HELPERS_H
#define TESTS_QUERY_HELPERS_H

#include "support/suite.h"

/* The root of a new lazy document, which `free_documents` frees. */
ReloadNode tree(const char *sketch);
ReloadNode tree_with(struct bytes document, ReloadOptions options); /* frees the bytes */
void free_documents();

/* A sketch of each match, with spaces between. */
const char *matches(ReloadNode node, const char *path);
size_t count_matches(ReloadNode node, const char *path);

/* Each change as its path after ~ (value), + (added), - (removed), > (moved) or = (name). */
const char *changes(ReloadNode before, ReloadNode after, const ReloadDiffOptions *options);
size_t count_changes(ReloadNode before, ReloadNode after);

bool are_equal(ReloadNode a, ReloadNode b, const ReloadCompareOptions *options);

/* Merges into our document, and asserts that there is no conflict. */
ReloadNode merge_cleanly(ReloadNode base, ReloadNode ours, ReloadNode theirs);

/* A copy of the branch, as the root of a new document. */
ReloadNode copy_of(ReloadNode node);

#endif
