/*
 * Resources: named, typed pieces of game data that a registry owns (see registry.h). A handle stays
 * the same through every reload, and goes stale for good when its resource is freed.
 */
#ifndef RELOAD_RESOURCE_H
#define RELOAD_RESOURCE_H

#include <reload/io.h>

RELOAD_BEGIN_DECLARATIONS

typedef struct ReloadRegistry {
    ReloadHandle opaque;
} ReloadRegistry;

typedef struct ReloadResource {
    ReloadHandle opaque;
} ReloadResource;

/* Types */

/* What a control block is filled from. It lives until the callback returns. */
typedef struct ReloadSource {
    ReloadRegistry registry; /* where to acquire other resources */
    const char *name;
    const char *path;  /* the file or lump, as Reload_LoadDocument takes it */
    const void *bytes; /* all of it, as stored and followed by a NUL; NULL for a lazy resource */
    size_t size;
    const ReloadOptions *options; /* the registry's, for a document made from the source */
} ReloadSource;

/*
 * A type is known by this struct's address, so it must outlive its resources. Every load starts
 * from a new, zeroed control block of `size` bytes, aligned as by malloc, and calls `init` and then
 * `reload`. `dtor` is called for each block, also if either has failed. Any function may be NULL.
 *
 * `init` and `reload` describe a failure in `error`, which is never NULL. What they acquire is held
 * for the block, and released after its `dtor` if that has not done so. Of the calls that change a
 * registry they may only acquire and release, and `dtor` only release: others are
 * RELOAD_ERROR_BUSY.
 */
typedef struct ReloadResourceType {
    const char *name; /* for messages */
    size_t size;
    /* `arguments` is the registry's copy, or NULL. It lives as long as the block. */
    ReloadStatus (*init)(void *block, const void *arguments, ReloadError *error);
    /* Without this, resources of the type can only be added. */
    ReloadStatus (*reload)(void *block, const ReloadSource *source, ReloadError *error);
    void (*dtor)(void *block);
    /* For contents that know. Otherwise edits last from Reload_EditResource until marked saved. */
    bool (*has_unsaved_edits)(const void *block);
    bool persistent;           /* stays put through a clear and a swap of registries */
    bool follows_dependencies; /* is also reloaded when something that it acquired changes */
    uint64_t reserved[8];
} ReloadResourceType;

/* The built-in type. Its control block is a ReloadDoc, which the registry frees. */
RELOAD_API const ReloadResourceType *Reload_DocumentType(void);

/* Reading. These take any handle, and never read a file. */

RELOAD_API bool Reload_IsResource(ReloadResource resource);

/*
 * The control block, or NULL unless the handle names a living resource of that type. The pointer
 * is good until the resource is reloaded, replaced or freed, so keep the handle instead.
 */
RELOAD_ACCESSOR const void *Reload_GetResource(ReloadResource resource,
                                               const ReloadResourceType *type);

/* Defines `const block_type *function(ReloadResource)`: Reload_GetResource for one type. */
#define RELOAD_RESOURCE_ACCESSOR(function, block_type, type)                                       \
    static inline const block_type *function(ReloadResource resource)                              \
    {                                                                                              \
        return (const block_type *)Reload_GetResource(resource, (type));                           \
    }

/* The document that a resource of the built-in type holds now, or a handle that says why not. */
RELOAD_API ReloadDoc Reload_ResourceDocument(ReloadResource resource);

/* The name, or "" for a bad handle. Lives until the resource is renamed or freed. */
RELOAD_API const char *Reload_ResourceName(ReloadResource resource);

/* 1 at first, and higher after each reload, commit, replacement and swap. 0 for a bad handle. */
RELOAD_API uint64_t Reload_ResourceVersion(ReloadResource resource);

/* RELOAD_OK, why the contents are older than their source, or why the handle names nothing. */
RELOAD_API ReloadStatus Reload_ResourceStatus(ReloadResource resource);

typedef struct ReloadResourceInfo {
    const ReloadResourceType *type;
    const char *path;  /* NULL if it was added; lives until the registry next changes */
    uint64_t uid;      /* never 0, and never given out twice by a registry and its stagings */
    size_t references; /* that the program holds */
    size_t dependents; /* references that other resources hold */
    bool cached, unlisted, unsaved;
    uint64_t reserved[4];
} ReloadResourceInfo;

/* Fills `info`, with zeros if the handle is bad. */
RELOAD_API ReloadStatus Reload_DescribeResource(ReloadResource resource, ReloadResourceInfo *info);

/* Editing */

/* The control block, to be changed, or NULL as from Reload_GetResource. */
RELOAD_API void *Reload_EditResource(ReloadResource resource, const ReloadResourceType *type);

/* Raises the version, so that consumers see the edits. They are still unsaved. */
RELOAD_API ReloadStatus Reload_CommitResource(ReloadResource resource);

/*
 * Exchanges the control block's bytes with those at `contents`, as one committed edit. Handle,
 * name, uid and source stay. The caller now owns the old contents.
 */
RELOAD_API ReloadStatus Reload_SwapResourceContents(ReloadResource resource,
                                                    const ReloadResourceType *type, void *contents);

/*
 * Says that the program has just stored the edits itself. The source, which this reads, is taken to
 * match the contents as it is now, so that the program's own save causes no reload.
 */
RELOAD_API ReloadStatus Reload_MarkResourceSaved(ReloadResource resource);

/*
 * Saves a document to its source, failing as Reload_SaveDocument does, and marks it saved. Node
 * handles stay valid. A document that was added has no source: RELOAD_ERROR_NO_FILE.
 */
RELOAD_API ReloadStatus Reload_SaveResource(ReloadResource resource,
                                            const ReloadSaveOptions *options, ReloadError *error);

RELOAD_END_DECLARATIONS

#ifdef RELOAD_INLINE
#include <reload/resource_inline.h>
#endif

#endif
