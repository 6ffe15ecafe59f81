/*
 * Moving through a tree. A call that finds nothing returns a missing node, and one that fails
 * returns a node that carries the error. Given either, a call passes it on or returns its default,
 * so a chain needs one check. Names are stored bytes, compared exactly.
 */
#ifndef RELOAD_NODE_H
#define RELOAD_NODE_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadLoadMode {
    RELOAD_LOAD_CHILDREN = 0, /* one level */
    RELOAD_LOAD_BRANCH = 1    /* all descendants and their strings */
} ReloadLoadMode;

/* These never read the file. */

/* True if the handle names a node that is alive. */
RELOAD_ACCESSOR bool Reload_IsNode(ReloadNode node);

/* RELOAD_OK, RELOAD_NOT_FOUND for a missing node, or the error that the handle carries. */
RELOAD_API ReloadStatus Reload_NodeStatus(ReloadNode node);

/* True if both handles name one living node. */
RELOAD_ACCESSOR bool Reload_SameNode(ReloadNode a, ReloadNode b);

/* The name, or "" without a node. Lives as long as the document. */
RELOAD_ACCESSOR const char *Reload_NodeName(ReloadNode node);

RELOAD_ACCESSOR ReloadNode Reload_NextSibling(ReloadNode node);
RELOAD_ACCESSOR ReloadNode Reload_PrevSibling(ReloadNode node);
RELOAD_ACCESSOR ReloadNode Reload_NodeParent(ReloadNode node);

/* The nearest later, or earlier, sibling of that name. A NULL name matches any. */
RELOAD_API ReloadNode Reload_NextSiblingByName(ReloadNode node, const char *name);
RELOAD_API ReloadNode Reload_PrevSiblingByName(ReloadNode node, const char *name);

/* The number of children, loaded or not. */
RELOAD_ACCESSOR size_t Reload_NumChildren(ReloadNode node);

/* True if the node's children, if it has any, are in memory. */
RELOAD_ACCESSOR bool Reload_ChildrenLoaded(ReloadNode node);

/* True if `ancestor` is `node` or lies above it. */
RELOAD_API bool Reload_NodeHasAncestor(ReloadNode node, ReloadNode ancestor);

/*
 * Writes the path that selects this node, and only this node, from the root: "/hero[3]/stats", or
 * "/" for the root. It is UTF-8 without control codes. As with snprintf, the result is the whole
 * length and at most `capacity` bytes are written, the NUL included. Failure gives 0 and "".
 * In a branch that has no place in the tree, the path starts from the top of that branch.
 */
RELOAD_API size_t Reload_GetNodePath(ReloadNode node, char *buffer, size_t capacity);

/* These read the file if the node's children are not loaded. */

/* Decodes all the node's children, one level, and returns the first. */
RELOAD_ACCESSOR ReloadNode Reload_GetFirstChild(ReloadNode node);

/* The same, loading as much as `mode` says. */
RELOAD_API ReloadNode Reload_GetFirstChildEx(ReloadNode node, ReloadLoadMode mode);

RELOAD_API ReloadNode Reload_GetLastChild(ReloadNode node);

/* Loads the whole branch and its strings, also under levels that are already loaded. */
RELOAD_API ReloadStatus Reload_LoadBranch(ReloadNode node);

/*
 * In the next four calls a NULL name matches any child. Repeated on a node with many children,
 * they take constant time; docs/editing.md says which edits make the next one scan again.
 */

/* The first child of that name. */
RELOAD_API ReloadNode Reload_GetChildByName(ReloadNode node, const char *name);

/* The first child of that name whose value is the integer `key`. */
RELOAD_API ReloadNode Reload_GetChildByContent(ReloadNode node, int64_t key, const char *name);

/* Child number `index`, from 0, among those of that name. */
RELOAD_API ReloadNode Reload_NamedChildByIndex(ReloadNode node, const char *name, size_t index);

/* The number of children of that name. */
RELOAD_API size_t Reload_CountChildren(ReloadNode node, const char *name);

/* Child number `index`, from 0. */
RELOAD_API ReloadNode Reload_ChildByIndex(ReloadNode node, size_t index);

/* The first node of that name, depth first, starting with `node` itself. */
RELOAD_API ReloadNode Reload_FindDescendentByName(ReloadNode node, const char *name);

RELOAD_END_DECLARATIONS

#ifdef RELOAD_INLINE
#include <reload/inline.h>
#endif

#endif
