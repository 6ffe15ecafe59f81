/* Bytes in and out: the options of loading and saving, callbacks, and atomic files. */
#ifndef RELOAD_IO_H
#define RELOAD_IO_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

#define RELOAD_DEFAULT_MAX_DEPTH 1024
#define RELOAD_DEFAULT_MAX_INFLATED ((size_t)512 << 20)
#define RELOAD_DEFAULT_WHOLE_READ_LIMIT ((size_t)128 << 10)
#define RELOAD_DEFAULT_WINDOW_SIZE ((size_t)128 << 10)

/* A `whole_read_limit` that keeps even the smallest file on its cached handle. */
#define RELOAD_NO_WHOLE_READS ((size_t)1)

/* How to load or create a document, or open an archive. Zero, or a NULL pointer, is the default. */
typedef struct ReloadOptions {
    bool no_delay;             /* load everything at once and close the file */
    bool salvage;              /* open a damaged archive with the lumps that precede the damage */
    uint32_t max_depth;        /* levels below the root */
    size_t max_inflated;       /* bytes that gzip input, or a pipe, may fill in memory */
    size_t memory_budget;      /* bytes that one document or archive may hold; 0: no budget */
    size_t whole_read_limit;   /* a file up to this size is read in one call and closed */
    size_t window_size;        /* the most that a lazy load reads ahead */
    const char *name;          /* what messages call input that has no path */
    ReloadAllocator allocator; /* its context must outlive what is loaded */
    uint64_t reserved[8];
} ReloadOptions;

/* How to write a file. Zero, or a NULL pointer, is the default. */
typedef struct ReloadSaveOptions {
    bool force;         /* save although the file has changed, or a read has failed */
    bool no_sync;       /* skip both fsyncs: faster, but a power cut may lose the file */
    bool gzip;          /* compress, whatever the target is called; lumps never are */
    bool no_gzip;       /* write the bytes as they are, whatever the target is called */
    bool compact_names; /* write only the names in use; this loads the whole tree */
    /* Asked between writes. True abandons the save and leaves the old file. */
    bool (*cancelled)(void *context);
    void *cancel_context;
    uint64_t reserved[8];
} ReloadSaveOptions;

/*
 * Input with random access. `read` fills all `size` bytes from `offset`, always within the stated
 * size, or returns an error. `close`, if set, is called exactly once, when the input is no longer
 * needed, also if opening fails. Neither may use the document or archive that it serves.
 */
typedef struct ReloadReader {
    ReloadStatus (*read)(void *context, uint64_t offset, void *buffer, size_t size);
    void (*close)(void *context);
    void *context;
    uint64_t size;
} ReloadReader;

/* Output in order. `write` takes all `size` bytes or returns an error, which ends the job. */
typedef struct ReloadWriter {
    ReloadStatus (*write)(void *context, const void *bytes, size_t size);
    void *context;
} ReloadWriter;

/*
 * Writes a file's contents to `writer`. If it fails for a reason of its own, it describes that in
 * `error`, which is never NULL. A failure of the writer only needs to be returned.
 */
typedef ReloadStatus (*ReloadProducer)(void *context, const ReloadWriter *writer,
                                       ReloadError *error);

typedef enum ReloadFileKind {
    RELOAD_FILE_DOCUMENT = 1,
    RELOAD_FILE_ARCHIVE = 2 /* a lump archive or a folder */
} ReloadFileKind;

/*
 * Tells a document from a game by its first bytes, looking through gzip. Anything else is
 * RELOAD_ERROR_NOT_RELOAD. A pipe can be read only once, so do not ask this of one.
 */
RELOAD_API ReloadStatus Reload_IdentifyFile(const char *path, ReloadFileKind *kind,
                                            ReloadError *error);

/* The same for callbacks. This call alone never calls the reader's `close`. */
RELOAD_API ReloadStatus Reload_IdentifyReader(const ReloadReader *reader,
                                              const ReloadOptions *options, ReloadFileKind *kind,
                                              ReloadError *error);

/*
 * Replaces or creates a file or lump, all or nothing, with what `produce` writes, under the same
 * rules of paths, compression and durability as Reload_SaveDocument. The writer is buffered.
 */
RELOAD_API ReloadStatus Reload_WriteFile(const char *path, ReloadProducer produce, void *context,
                                         const ReloadSaveOptions *options, ReloadError *error);

/* Continues the CRC-32 of gzip and PNG over more bytes. Start with 0. */
RELOAD_API uint32_t Reload_Crc32(uint32_t crc, const void *bytes, size_t size);

RELOAD_END_DECLARATIONS

#endif
