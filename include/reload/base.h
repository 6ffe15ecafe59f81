/* Statuses, errors, allocators and the shape of a handle: what every other header stands on. */
#ifndef RELOAD_BASE_H
#define RELOAD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RELOAD_VERSION "1.0.0"

#ifdef __cplusplus
#define RELOAD_BEGIN_DECLARATIONS extern "C" {
#define RELOAD_END_DECLARATIONS }
#else
#define RELOAD_BEGIN_DECLARATIONS
#define RELOAD_END_DECLARATIONS
#endif

#if defined(_WIN32) && defined(RELOAD_BUILDING) && defined(DLL_EXPORT)
#define RELOAD_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__ELF__)
/* An accessor is so short that the extra jump of a lazily bound call shows. */
#define RELOAD_API __attribute__((visibility("default"), noplt))
#elif defined(__GNUC__) && !defined(_WIN32)
#define RELOAD_API __attribute__((visibility("default")))
#else
#define RELOAD_API
#endif

/* An accessor is an exported function, or the same source inlined if RELOAD_INLINE is defined. */
#ifdef RELOAD_INLINE
#define RELOAD_ACCESSOR static inline
#else
#define RELOAD_ACCESSOR RELOAD_API
#endif

/* Stands for the size of a string that ends at its first NUL. */
#define RELOAD_TERMINATED SIZE_MAX

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadStatus {
    RELOAD_OK = 0,
    RELOAD_NOT_FOUND = 1, /* no such node: an answer, not a failure */

    RELOAD_ERROR_STALE_HANDLE = 10,   /* what the handle named has been freed */
    RELOAD_ERROR_INVALID_HANDLE = 11, /* all zero, or a handle of another kind */
    RELOAD_ERROR_WRONG_DOCUMENT = 12, /* a node of another document */
    RELOAD_ERROR_ARGUMENT = 13,       /* an argument that the call cannot take */
    RELOAD_ERROR_CYCLE = 14,          /* something would contain, or depend on, itself */
    RELOAD_ERROR_BUSY = 15,           /* in use by a call that has not returned yet */
    RELOAD_ERROR_TYPE = 16,           /* not of the type that the call needs */
    RELOAD_ERROR_RANGE = 17,          /* a value does not fit where it must go */

    RELOAD_ERROR_NO_MEMORY = 20,
    RELOAD_ERROR_LIMIT = 21,       /* past a limit of the format or of ReloadOptions */
    RELOAD_ERROR_UNSUPPORTED = 22, /* another format version, or left out of this build */
    RELOAD_ERROR_CANCELLED = 23,

    RELOAD_ERROR_NO_FILE = 30, /* no such file or lump */
    RELOAD_ERROR_IO = 31,
    RELOAD_ERROR_FILE_CHANGED = 32, /* someone else wrote to the file */
    RELOAD_ERROR_NOT_DURABLE = 33,  /* saved, but a power cut could still undo it */
    RELOAD_ERROR_INCOMPLETE = 34,   /* data is missing, so saving could destroy the real thing */
    RELOAD_ERROR_UNSAVED = 35,      /* the call would discard unsaved edits */
    RELOAD_ERROR_CONFLICT = 36,     /* two sides of a merge disagree */

    RELOAD_ERROR_NOT_RELOAD = 40, /* some other kind of file */
    RELOAD_ERROR_CORRUPT = 41,    /* the bytes do not add up */
    RELOAD_ERROR_SYNTAX = 42,     /* ill-formed text or node path */
    RELOAD_ERROR_ENCODING = 43,   /* not UTF-8, or a character that Latin-1 cannot hold */
    RELOAD_ERROR_STRUCTURE = 44   /* well-formed, but not the tree that is needed */
} ReloadStatus;

/* Filled in by a call that fails, and left alone by one that succeeds. May always be NULL. */
typedef struct ReloadError {
    ReloadStatus status;
    int system_error; /* the errno value behind the failure, or 0 */
    int64_t offset;   /* the byte at fault, from the start of the file or lump, or -1 */
    uint32_t line;    /* in text input, counted from 1; otherwise 0 */
    uint32_t column;
    uint64_t reserved[5];
    char message[960]; /* place and cause, as one line of UTF-8 without control codes */
} ReloadError;

/*
 * Where memory comes from. `reallocate` allocates if `block` is NULL, frees if `new_size` is 0 and
 * otherwise resizes. Blocks are aligned as by malloc. On failure it returns NULL and leaves `block`
 * alone. It must not call the library. A NULL `reallocate` means the C library's heap.
 */
typedef struct ReloadAllocator {
    void *(*reallocate)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} ReloadAllocator;

/* The 16 opaque bytes inside every kind of handle. Copy handles freely. All zero is never valid. */
typedef struct ReloadHandle {
    struct ReloadSlot *slot;
#if UINTPTR_MAX == UINT32_MAX
    uint32_t padding;
#endif
    uint64_t key;
} ReloadHandle;

typedef struct ReloadDoc {
    ReloadHandle opaque;
} ReloadDoc;

typedef struct ReloadNode {
    ReloadHandle opaque;
} ReloadNode;

typedef struct ReloadArchive {
    ReloadHandle opaque;
} ReloadArchive;

/* The version of the library that is running, such as "1.0.0". */
RELOAD_API const char *Reload_Version(void);

/* A short phrase for `status`, such as "out of memory". Never NULL; lives for ever. */
RELOAD_API const char *Reload_StatusText(ReloadStatus status);

/*
 * Closes every registry, document, archive and exit that is still open and returns how many there
 * were. Their handles go stale, and the library stays usable. No other call may be under way.
 */
RELOAD_API size_t Reload_Shutdown(void);

RELOAD_END_DECLARATIONS

#endif
