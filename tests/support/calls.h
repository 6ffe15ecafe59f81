/* Every public call that takes a node, behind one signature, for tests that try them all. */
#ifndef SUPPORT_CALLS_H
#define SUPPORT_CALLS_H

#include "support/bytes.h"

/* A fixture in which each call has something to find or change at "a", with "other" as `other`. */
#define CALLS_SKETCH "r{b a=#2000{c{deep=#1500} b=2 b='%EB'} b=7 other{x}}"

enum { READING_CALLS = 36, EDITING_CALLS = 20, NODE_CALLS = READING_CALLS + EDITING_CALLS };
enum { GET_NODE_PATH = 33 };

/*
 * Makes call `number` on `node` and describes its answer. The editing calls come last; those that
 * need a second node take `other`. Nothing, 0 and "" add nothing to `answer`. Returns the
 * status that the call gives, or else that of `node`.
 */
ReloadStatus call_on_node(size_t number, ReloadNode node, ReloadNode other, struct bytes *answer);

#endif
