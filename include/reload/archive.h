/* Games as collections of lumps: a .rpg archive, or a folder such as a .rpgdir. */
#ifndef RELOAD_ARCHIVE_H
#define RELOAD_ARCHIVE_H

#include <reload/io.h>

RELOAD_BEGIN_DECLARATIONS

#define RELOAD_MAX_LUMP_NAME 50

typedef struct ReloadLump {
    const char *name; /* as stored; lives until the archive is closed */
    uint64_t size;
    uint64_t reserved[4];
} ReloadLump;

/*
 * Opens an archive, gzipped or not, or a folder, and lists its lumps. A damaged archive is refused
 * unless `options->salvage` is set. Several threads may read one archive at once.
 */
RELOAD_API ReloadArchive Reload_OpenArchive(const char *path, const ReloadOptions *options,
                                            ReloadError *error);

/* The same from bytes, which are copied. */
RELOAD_API ReloadArchive Reload_OpenArchiveFromMemory(const void *bytes, size_t size,
                                                      const ReloadOptions *options,
                                                      ReloadError *error);

/* The same from callbacks. */
RELOAD_API ReloadArchive Reload_OpenArchiveFromReader(const ReloadReader *reader,
                                                      const ReloadOptions *options,
                                                      ReloadError *error);

/* Documents loaded from the archive stay usable. A second call is RELOAD_ERROR_STALE_HANDLE. */
RELOAD_API ReloadStatus Reload_CloseArchive(ReloadArchive archive);

RELOAD_API bool Reload_IsArchive(ReloadArchive archive);

/* RELOAD_OK, the damage that `salvage` passed over, or why the handle names no archive. */
RELOAD_API ReloadStatus Reload_ArchiveStatus(ReloadArchive archive, ReloadError *error);

/* The number of lumps, or 0 for a bad handle. */
RELOAD_API size_t Reload_NumLumps(ReloadArchive archive);

/* Describes a lump. An archive's are in stored order, a folder's in the order of their names. */
RELOAD_API ReloadStatus Reload_GetLump(ReloadArchive archive, size_t index, ReloadLump *lump);

/*
 * Finds a lump by name in any letter case, or returns RELOAD_ERROR_NO_FILE. Of two with one name
 * in an archive, the last counts, as in the engine.
 */
RELOAD_API ReloadStatus Reload_FindLump(ReloadArchive archive, const char *name, size_t *index);

/* Reads exactly `size` bytes from `offset` in a lump. Past its end is RELOAD_ERROR_RANGE. */
RELOAD_API ReloadStatus Reload_ReadLump(ReloadArchive archive, size_t index, uint64_t offset,
                                        void *buffer, size_t size, ReloadError *error);

/* Streams a whole lump to `writer`, in little memory. */
RELOAD_API ReloadStatus Reload_CopyLump(ReloadArchive archive, size_t index,
                                        const ReloadWriter *writer, ReloadError *error);

/* Reads a lump's first bytes and tells whether they are those of a RELOAD document. */
RELOAD_API ReloadStatus Reload_IsDocumentLump(ReloadArchive archive, size_t index,
                                              bool *is_document, ReloadError *error);

/*
 * Starts a lump in an archive that is being written, as from a ReloadProducer. Write its `size`
 * bytes next. Refuses a name or size that an archive cannot hold.
 */
RELOAD_API ReloadStatus Reload_WriteLumpHeader(const ReloadWriter *writer, const char *name,
                                               uint64_t size, ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
