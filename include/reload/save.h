/*
 * Saving. Unloaded branches are checked and copied without building nodes, and the document and
 * its handles stay usable. After a failed read (see Reload_DocumentStatus) every save is refused
 * with RELOAD_ERROR_INCOMPLETE unless forced, so that a default never replaces real data.
 */
#ifndef RELOAD_SAVE_H
#define RELOAD_SAVE_H

#include <reload/io.h>

RELOAD_BEGIN_DECLARATIONS

/*
 * Replaces or creates a file, or a lump of an existing game, all or nothing. A file is compressed
 * if asked, if it is named *.gz or if it replaces a gzip file. If the target is where the document
 * came from and someone else has changed it, the save is RELOAD_ERROR_FILE_CHANGED unless forced.
 * Every error leaves the old file, except RELOAD_ERROR_NOT_DURABLE.
 */
RELOAD_API ReloadStatus Reload_SaveDocument(ReloadDoc doc, const char *path,
                                            const ReloadSaveOptions *options, ReloadError *error);

/* Saves to a new block from malloc. Release it with Reload_FreeBytes. */
RELOAD_API ReloadStatus Reload_SaveDocumentToMemory(ReloadDoc doc, void **bytes, size_t *size,
                                                    const ReloadSaveOptions *options,
                                                    ReloadError *error);

RELOAD_API void Reload_FreeBytes(void *bytes);

/* Saves through a callback. The whole tree is checked before the first byte is written. */
RELOAD_API ReloadStatus Reload_SaveDocumentToWriter(ReloadDoc doc, const ReloadWriter *writer,
                                                    const ReloadSaveOptions *options,
                                                    ReloadError *error);

typedef enum ReloadLumpAction {
    RELOAD_LUMP_SAVE_DOCUMENT = 0,
    RELOAD_LUMP_SAVE_BYTES = 1,
    RELOAD_LUMP_REMOVE = 2
} ReloadLumpAction;

typedef struct ReloadLumpChange {
    const char *name;
    ReloadLumpAction action;
    ReloadDoc document;
    const void *bytes;
    size_t size;
    uint64_t reserved[2];
} ReloadLumpChange;

/*
 * Replaces, adds and removes several lumps of an existing game. An archive is replaced once, all or
 * nothing, and its other lumps keep their bytes and order. In a folder every new file is written
 * and checked before the first is renamed into place.
 */
RELOAD_API ReloadStatus Reload_SaveLumps(const char *game, const ReloadLumpChange *changes,
                                         size_t count, const ReloadSaveOptions *options,
                                         ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
