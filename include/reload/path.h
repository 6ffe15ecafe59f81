/*
 * Finding and creating nodes by path, such as "/hero[3]/stats" or "frame[id=100]/image". A path is
 * UTF-8 and starts below the node that it is given with; "/" is that node. spec/paths.md has the
 * syntax. These calls read the file, but only the levels that the path leads through.
 */
#ifndef RELOAD_PATH_H
#define RELOAD_PATH_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

/*
 * Is given each match, and returns false to end the search. It may edit the match, or free it.
 * Freeing other nodes can end the search with RELOAD_ERROR_STALE_HANDLE.
 */
typedef bool (*ReloadMatchCallback)(void *context, ReloadNode match);

/* The first match in document order, a missing node, or one that carries the error. */
RELOAD_API ReloadNode Reload_NodeByPath(ReloadNode node, const char *path);

/*
 * Calls `callback` once for each match, in document order. Returns RELOAD_OK if there was one, and
 * RELOAD_NOT_FOUND, leaving `error` alone, if there was none. A fault in the path is
 * RELOAD_ERROR_SYNTAX or RELOAD_ERROR_ENCODING, with its column. A failed load ends the search.
 */
RELOAD_API ReloadStatus Reload_Select(ReloadNode node, const char *path,
                                      ReloadMatchCallback callback, void *context,
                                      ReloadError *error);

/*
 * The first match, made if there is none by appending what is missing, or a node that carries the
 * error. Either all is made or nothing. A missing step that does not say what to make, such as a
 * wildcard, is RELOAD_ERROR_ARGUMENT.
 */
RELOAD_API ReloadNode Reload_CreateByPath(ReloadNode node, const char *path, ReloadError *error);

/* A parsed path. It never changes, belongs to no document, and serves many threads at once. */
typedef struct ReloadPath ReloadPath;

/* Parses a path once, for many uses. Returns NULL on failure. `allocator` may be NULL. */
RELOAD_API ReloadPath *Reload_ParsePath(const char *text, const ReloadAllocator *allocator,
                                        ReloadError *error);

/* Takes NULL too. */
RELOAD_API void Reload_FreePath(ReloadPath *path);

/* The three calls above, for a parsed path. */
RELOAD_API ReloadNode Reload_NodeByParsedPath(ReloadNode node, const ReloadPath *path);
RELOAD_API ReloadStatus Reload_SelectParsed(ReloadNode node, const ReloadPath *path,
                                            ReloadMatchCallback callback, void *context,
                                            ReloadError *error);
RELOAD_API ReloadNode Reload_CreateByParsedPath(ReloadNode node, const ReloadPath *path,
                                                ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
