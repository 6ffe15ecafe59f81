/*
 * Changing a tree. A call that fails changes nothing, and reports through its status or through
 * the node that it returns. Editing under an unloaded node loads its children first. Handles stay
 * valid until their own node is freed. Names and strings are copied, and may point into the
 * document, even into the value that is being replaced.
 */
#ifndef RELOAD_EDIT_H
#define RELOAD_EDIT_H

#include <reload/value.h>

RELOAD_BEGIN_DECLARATIONS

/* Values and names */

RELOAD_API ReloadStatus Reload_SetContent(ReloadNode node, ReloadValue value);
RELOAD_API ReloadStatus Reload_SetInteger(ReloadNode node, int64_t integer);
RELOAD_API ReloadStatus Reload_SetFloat(ReloadNode node, double real);

/* Stores bytes as they are. `size` may be RELOAD_TERMINATED. */
RELOAD_API ReloadStatus Reload_SetString(ReloadNode node, const void *bytes, size_t size);

/*
 * Stores UTF-8 text as Latin-1, which is what games display. A character that Latin-1 cannot hold
 * is RELOAD_ERROR_ENCODING, and `error` names it. `size` may be RELOAD_TERMINATED. A letter and
 * its combining accent become one character.
 */
RELOAD_API ReloadStatus Reload_SetText(ReloadNode node, const char *text, size_t size,
                                       ReloadError *error);

/*
 * Cuts a string, or pads it with zeros; null counts as empty, and a number is RELOAD_ERROR_TYPE.
 * If `bytes` is not NULL it receives the string, to write to until the next call that changes,
 * saves or asks for the text of this value.
 */
RELOAD_API ReloadStatus Reload_ResizeZString(ReloadNode node, size_t size, char **bytes);

RELOAD_API ReloadStatus Reload_RenameNode(ReloadNode node, const char *name);

/* Leaves the node out of any save at which it has no children. Its handle stays valid. */
RELOAD_API ReloadStatus Reload_MarkProvisional(ReloadNode node);

/* Making and freeing nodes */

/* A null node that belongs to `doc` and has no place in its tree yet. */
RELOAD_API ReloadNode Reload_CreateNode(ReloadDoc doc, const char *name);

/* A copy of a branch, from any document, that belongs to `doc` and has no place in its tree yet. */
RELOAD_API ReloadNode Reload_CloneNodeTree(ReloadNode node, ReloadDoc doc);

/* Removes and frees a branch, without loading it. Handles into it go stale for good. */
RELOAD_API ReloadStatus Reload_FreeNode(ReloadNode node);
RELOAD_API ReloadStatus Reload_FreeChildren(ReloadNode node);

/* Frees the first child of that name, or returns RELOAD_NOT_FOUND. */
RELOAD_API ReloadStatus Reload_FreeChildNode(ReloadNode parent, const char *name);

/*
 * Placing nodes. A node that already has a place is moved, with its branch. Refused are a node of
 * another document, a cycle, moving the root, and passing the depth limit.
 */

/* Makes `node` the last child of `parent`. */
RELOAD_API ReloadStatus Reload_AddChild(ReloadNode parent, ReloadNode node);
RELOAD_API ReloadStatus Reload_AddSiblingBefore(ReloadNode sibling, ReloadNode node);
RELOAD_API ReloadStatus Reload_AddSiblingAfter(ReloadNode sibling, ReloadNode node);

/* Exchanges the places of two children of one parent. */
RELOAD_API ReloadStatus Reload_SwapSiblingNodes(ReloadNode a, ReloadNode b);

/* Takes a branch out of its parent and keeps it, to be placed again or freed. */
RELOAD_API ReloadStatus Reload_DetachNode(ReloadNode node);

/* Makes `node` the root. An earlier root is detached, and lives until it or `doc` is freed. */
RELOAD_API ReloadStatus Reload_SetRootNode(ReloadDoc doc, ReloadNode node);

/* Children by name. Each call returns the child. */

/* Adds a last child. */
RELOAD_API ReloadNode Reload_AppendChildNode(ReloadNode parent, const char *name,
                                             ReloadValue value);

/* The first child of that name, appended as null if there is none. */
RELOAD_API ReloadNode Reload_GetOrCreateChild(ReloadNode parent, const char *name);

/* Sets the first child of that name, or appends one. */
RELOAD_API ReloadNode Reload_SetChildNode(ReloadNode parent, const char *name, ReloadValue value);

/* The document */

/* True if the document has been edited since it was loaded, or last saved to a path. */
RELOAD_API bool Reload_HasUnsavedEdits(ReloadDoc doc);

/* Declares the edits so far saved, for a program that stores the bytes itself. */
RELOAD_API ReloadStatus Reload_MarkSaved(ReloadDoc doc);

/* Appends an entry to the name table, even a repeated one, to reproduce a stored table. */
RELOAD_API ReloadStatus Reload_AppendName(ReloadDoc doc, const char *name);

RELOAD_END_DECLARATIONS

#endif
