/* Writing the path of a node. */
#ifndef TREE_PATH_H
#define TREE_PATH_H

#include "base/buffer.h"
#include "tree/document.h"

/* Appends "/name", "/name[key]" or "/name[#n]": what selects just this child from its parent. */
void append_path_step(struct buffer *buffer, struct document *document, uint32_t child);

/* Appends the steps from the top of the node's tree: nothing, for the root. */
void append_path(struct buffer *buffer, struct document *document, uint32_t index);

#endif
