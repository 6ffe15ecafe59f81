/*
 * The structural edits, without their checks. Only the first two can fail, so a public call does
 * those first and then cannot be left half done.
 */
#ifndef TREE_LINKS_H
#define TREE_LINKS_H

#include "tree/records.h"

/* Makes room for a link entry for every record. Needed again after any load. */
ReloadStatus links_reserve(struct document *document);

/* Makes sure that the next create_record has a record to give. Includes links_reserve. */
ReloadStatus reserve_record(struct document *document);

/* A null node without a parent. */
uint32_t create_record(struct document *document, uint16_t name);

/* Puts a node without a parent before `next`, or last if that is 0. `parent` is loaded. */
void link_child(struct document *document, uint32_t parent, uint32_t next, uint32_t child);

/* Takes a node out of its parent, if it has one. */
void unlink_child(struct document *document, uint32_t child);

/* Tells the depth hints that a branch now starts at `depth`. */
void note_depth(struct document *document, uint32_t index, uint32_t depth);

/* Unlinks and frees a branch. */
void free_branch(struct document *document, uint32_t top);

/* Frees all of a node's children, loaded or not. */
void free_children(struct document *document, uint32_t parent);

/* Makes a node's value null, releasing its string. */
void clear_value(struct document *document, uint32_t index);

#endif
