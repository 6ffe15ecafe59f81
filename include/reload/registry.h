/*
 * A registry shares resources by name and reloads them when their files change. A resource's
 * identity is its type and name together. Names are compared exactly. One thread at a time may use
 * a registry and its stagings; while none changes them, many may call Reload_GetResource.
 */
#ifndef RELOAD_REGISTRY_H
#define RELOAD_REGISTRY_H

#include <reload/exit.h>
#include <reload/resource.h>

RELOAD_BEGIN_DECLARATIONS

#define RELOAD_DEFAULT_FILES_PER_POLL 16
#define RELOAD_DEFAULT_MAX_NESTING 64

/* What a call does when unsaved edits are in its way. */
typedef enum ReloadEdits { RELOAD_KEEP_EDITS = 0, RELOAD_DISCARD_EDITS = 1 } ReloadEdits;

typedef enum ReloadEventKind {
    RELOAD_EVENT_RELOADED = 1,  /* it has new contents */
    RELOAD_EVENT_FAILED = 2,    /* its source has changed, but it keeps the contents that it had */
    RELOAD_EVENT_RECOVERED = 3, /* after a failure, its source matches the contents again */
    RELOAD_EVENT_STILL_HELD = 4 /* its registry is being freed despite references or edits */
} ReloadEventKind;

/* It lives until the listener returns. */
typedef struct ReloadEvent {
    ReloadEventKind kind;
    ReloadResource resource;
    const void *previous;     /* RELOADED: the old control block, just before its dtor */
    const ReloadError *error; /* FAILED: why */
} ReloadEvent;

/* Zero, or a NULL pointer, is the default. */
typedef struct ReloadRegistryOptions {
    /* May use the registry, but not poll, clear, swap or free it; on STILL_HELD, only read it. */
    void (*listener)(void *context, const ReloadEvent *event);
    void *listener_context;
    uint32_t files_per_poll;
    uint32_t max_nesting;   /* loads within loads, each of which takes a few KB of stack */
    ReloadExit exit;        /* joined, to refuse requests while there are unsaved edits */
    ReloadOptions document; /* for what is loaded; the allocator serves the registry too */
    uint64_t reserved[8];
} ReloadRegistryOptions;

/* How to acquire or add. Zero, or a NULL pointer, is the default. */
typedef struct ReloadResourceOptions {
    const void *arguments; /* for `init`; these bytes are copied, and kept for each reload */
    size_t arguments_size;
    const char
        *path;     /* load from this file or lump, wherever it is, instead of resolving the name */
    bool cached;   /* outlive the last release, until a purge */
    bool lazy;     /* load a document on demand; give another type no bytes */
    bool unlisted; /* private: found by name, but neither visited nor counted */
    ReloadEdits edits; /* of a loaded resource that Reload_AddResource replaces */
    uint64_t reserved[4];
} ReloadResourceOptions;

/* Registries */

/* On failure the handle carries the status, and every call that is given it passes that on. */
RELOAD_API ReloadRegistry Reload_CreateRegistry(const ReloadRegistryOptions *options,
                                                ReloadError *error);

/*
 * Frees its stagings and runs every dtor, dependents first. What the program still holds, or has
 * not saved, goes to the listener beforehand and is counted in `held`, which may be NULL.
 */
RELOAD_API ReloadStatus Reload_FreeRegistry(ReloadRegistry registry, size_t *held);

RELOAD_API bool Reload_IsRegistry(ReloadRegistry registry);

/*
 * Lets names that no manifest has stand for paths under a folder, or for lumps of a game. This
 * replaces an earlier mount. Resources that are loaded keep their sources.
 */
RELOAD_API ReloadStatus Reload_Mount(ReloadRegistry registry, const char *path, ReloadError *error);

/* The same for a manifest (spec/manifest.md). It is watched, and a poll follows its edits. */
RELOAD_API ReloadStatus Reload_UseManifest(ReloadRegistry registry, const char *path,
                                           ReloadError *error);

/* Sharing */

/*
 * Counts a reference, and loads the resource on first use. Later calls heed only `cached`, and the
 * absence of `lazy`. A failure leaves nothing behind, and the handle carries the status:
 * RELOAD_ERROR_NO_FILE, RELOAD_ERROR_ARGUMENT for a name that would leave its folder,
 * RELOAD_ERROR_CYCLE, RELOAD_ERROR_LIMIT for nesting, or whatever the type returned.
 */
RELOAD_API ReloadResource Reload_Acquire(ReloadRegistry registry, const ReloadResourceType *type,
                                         const char *name, const ReloadResourceOptions *options,
                                         ReloadError *error);

/*
 * Gives a reference back; without one it is RELOAD_ERROR_RANGE. The last frees the resource, unless
 * it is cached, was added or has unsaved edits.
 */
RELOAD_API ReloadStatus Reload_Release(ReloadResource resource);
RELOAD_API ReloadStatus Reload_ReleaseEx(ReloadResource resource, ReloadEdits edits);

/* Frees what was loaded and has no references, passing over unsaved edits that are to be kept. */
RELOAD_API ReloadStatus Reload_PurgeRegistry(ReloadRegistry registry, ReloadEdits edits);

/* The named graph */

/*
 * Adds a resource that lives, without a reference, until it is removed. The bytes at `contents`
 * become its control block, and on success are the registry's to destroy; if that is NULL, `init`
 * fills the block. A NULL or empty name stands for the first free of "asset", "asset (2)" and so
 * on.
 *
 * An existing resource keeps its handle and references, gets a fresh uid and is no longer watched.
 * If it has edits that its source lacks, `options->edits` decides.
 */
RELOAD_API ReloadResource Reload_AddResource(ReloadRegistry registry,
                                             const ReloadResourceType *type, const char *name,
                                             const void *contents,
                                             const ReloadResourceOptions *options,
                                             ReloadError *error);

/*
 * Frees a resource, whatever references the program holds. RELOAD_ERROR_UNSAVED for edits that are
 * to be kept; RELOAD_ERROR_BUSY while another resource depends on it.
 */
RELOAD_API ReloadStatus Reload_RemoveResource(ReloadResource resource, ReloadEdits edits,
                                              ReloadError *error);

/* A name that is taken gets " (N)": see Reload_ResourceName. The source stays the same. */
RELOAD_API ReloadStatus Reload_RenameResource(ReloadResource resource, const char *name);

/* In constant time, loading and counting nothing. Without one: RELOAD_NOT_FOUND in the handle. */
RELOAD_API ReloadResource Reload_FindResource(ReloadRegistry registry,
                                              const ReloadResourceType *type, const char *name);

/* Counts the listed resources of a type, or of all for NULL, in one pass over the registry. */
RELOAD_API size_t Reload_CountResources(ReloadRegistry registry, const ReloadResourceType *type);

/*
 * Visits those, oldest first, until `visit` returns other than RELOAD_OK, and returns that. It may
 * change the registry, but not free it: what it adds is not visited, nor what it has freed.
 */
RELOAD_API ReloadStatus Reload_VisitResources(ReloadRegistry registry,
                                              const ReloadResourceType *type,
                                              ReloadStatus (*visit)(void *context, ReloadResource),
                                              void *context);

/* Levels */

/*
 * Frees all resources, held or not, but those of persistent types and what they or a staging
 * depend on. If any has edits that are to be kept, it frees none: RELOAD_ERROR_UNSAVED.
 */
RELOAD_API ReloadStatus Reload_ClearRegistry(ReloadRegistry registry, ReloadEdits edits,
                                             ReloadError *error);

/*
 * An empty registry to load the next level into. It shares the options, the polling and the
 * persistent resources of `registry`, and its mount and manifest unless it is given either.
 */
RELOAD_API ReloadRegistry Reload_CreateStagingRegistry(ReloadRegistry registry, ReloadError *error);

/*
 * Exchanges what a clear would free between a registry and a staging of it. Handles follow their
 * resources, and so do references. It fails only for its arguments, or from a callback.
 */
RELOAD_API ReloadStatus Reload_SwapRegistries(ReloadRegistry registry, ReloadRegistry staging);

/* 1 at first, and higher after each clear and swap. 0 for a bad handle. */
RELOAD_API uint64_t Reload_RegistryEpoch(ReloadRegistry registry);

/* Hot reload */

/*
 * Looks at the next few files, in rotation, and reloads what has changed. `reloaded`, which may be
 * NULL, is set to how many resources that was. A failed reload goes to the listener, once.
 */
RELOAD_API ReloadStatus Reload_PollRegistry(ReloadRegistry registry, size_t *reloaded);

/* The same for every file. */
RELOAD_API ReloadStatus Reload_SweepRegistry(ReloadRegistry registry, size_t *reloaded);

/* Reloads one resource now, changed or not, and without calling the listener. */
RELOAD_API ReloadStatus Reload_RefreshResource(ReloadResource resource, ReloadEdits edits,
                                               ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
