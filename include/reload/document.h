/* Documents: loading, creating and freeing them, and asking how they are. */
#ifndef RELOAD_DOCUMENT_H
#define RELOAD_DOCUMENT_H

#include <reload/io.h>

RELOAD_BEGIN_DECLARATIONS

/* The most names that the engine can read in one document. */
#define RELOAD_MAX_NAMES 32767

/*
 * Opens a file, or a lump as in "game.rpg/heroes.reld", gzipped or not. Reads the header, the name
 * table and the root, and the rest on demand unless `options->no_delay` is set. On failure the
 * handle carries the status, and every call that is given it passes that on.
 */
RELOAD_API ReloadDoc Reload_LoadDocument(const char *path, const ReloadOptions *options,
                                         ReloadError *error);

/* The same from bytes, which are copied. */
RELOAD_API ReloadDoc Reload_LoadDocumentFromMemory(const void *bytes, size_t size,
                                                   const ReloadOptions *options,
                                                   ReloadError *error);

/* The same from callbacks, which are kept for as long as something is left to read. */
RELOAD_API ReloadDoc Reload_LoadDocumentFromReader(const ReloadReader *reader,
                                                   const ReloadOptions *options,
                                                   ReloadError *error);

/* The same from a lump of an open archive, sharing its descriptor. */
RELOAD_API ReloadDoc Reload_LoadLump(ReloadArchive archive, size_t index,
                                     const ReloadOptions *options, ReloadError *error);

/* Makes an empty document. Give it a root with Reload_CreateNode and Reload_SetRootNode. */
RELOAD_API ReloadDoc Reload_CreateDocument(const ReloadOptions *options, ReloadError *error);

/* Frees every node, attached or not. A second call is RELOAD_ERROR_STALE_HANDLE. */
RELOAD_API ReloadStatus Reload_FreeDocument(ReloadDoc doc);

/*
 * Loads all that is still unloaded, then lets go of the file. Handles and strings stay valid, and
 * many threads may then read the document at once. Reload_DocumentStatus describes a failure.
 */
RELOAD_API ReloadStatus Reload_LoadAllAndClose(ReloadDoc doc);

RELOAD_API bool Reload_IsDocument(ReloadDoc doc);

/* The root, or a missing node if the document has none. Never reads the file. */
RELOAD_API ReloadNode Reload_DocumentRoot(ReloadDoc doc);

/* The document that owns `node`. */
RELOAD_API ReloadDoc Reload_GetDocument(ReloadNode node);

/* What messages call the document: its path, or `options->name`. Lives as long as it does. */
RELOAD_API const char *Reload_DocumentName(ReloadDoc doc);

/* RELOAD_OK, the first read that failed in this document, or why the handle names none. */
RELOAD_API ReloadStatus Reload_DocumentStatus(ReloadDoc doc, ReloadError *error);

/* Forgets a failed read that the program has dealt with, which allows saving again. */
RELOAD_API ReloadStatus Reload_ClearDocumentStatus(ReloadDoc doc);

/* The bytes that the document holds from its allocator, or 0 for a bad handle. */
RELOAD_API size_t Reload_DocumentMemoryUsage(ReloadDoc doc);

typedef struct ReloadStatistics {
    uint64_t bytes_read; /* from the file or callbacks, so far */
    uint64_t reads;
    size_t nodes;    /* decoded or created, and not freed */
    bool holds_file; /* a descriptor, or the callbacks, are still in use */
    uint64_t reserved[4];
} ReloadStatistics;

/* Tells how much work loading has done. */
RELOAD_API ReloadStatus Reload_DocumentStatistics(ReloadDoc doc, ReloadStatistics *statistics);

/* The number of entries in the name table, which keeps its stored order and unused names. */
RELOAD_API size_t Reload_NumNames(ReloadDoc doc);

/* Entry `index` of the name table, from 0, or NULL. Lives as long as the document. */
RELOAD_API const char *Reload_GetName(ReloadDoc doc, size_t index);

RELOAD_END_DECLARATIONS

#endif
