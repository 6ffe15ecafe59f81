/* The records behind registry and resource handles. */
#ifndef REGISTRY_RECORDS_H
#define REGISTRY_RECORDS_H

#include "base/error.h"
#include "base/os.h"
#include "base/slots.h"
#include "registry/list.h"
#include "registry/table.h"
#include "source/input.h"

#include <reload/archive.h>
#include <reload/registry.h>

/* Which of the program's functions is running, from the least restricted to the most. */
enum phase {
    PHASE_IDLE,
    PHASE_LISTENING,
    PHASE_LOADING,    /* init or reload */
    PHASE_DESTROYING, /* a dtor */
    PHASE_INSPECTING  /* has_unsaved_edits, or the listener hearing what is still held */
};

/* One loaded state of a resource. A reload makes the next before it gives up the last. */
struct contents {
    struct resource *resource; /* NULL once they have been replaced or their resource is gone */
    const ReloadResourceType *type;
    struct link dependencies;
    struct link dying;
    size_t arguments_size; /* the arguments follow the block */
    max_align_t block[];
};

/* A reference that contents hold. */
struct dependency {
    struct contents *holder;
    struct resource *target;
    struct link of_holder, of_target;
};

/* A file on disk that resources were loaded from. */
struct watched_file {
    struct entry by_path;
    struct link in_rotation;
    struct link resources;
    struct link waiting;
    struct os_stamp stamp; /* at the latest look; all zero if it was missing */
    uint64_t settles_at;   /* until then a write might not move the stamp; 0 once it is past */
    bool suspect;          /* to be read at the next look, whatever its stamp */
    char path[];
};

/* A file that a failed reload acquired, or tried to. Mending it earns the reload another try. */
struct awaited_file {
    struct resource *resource;
    struct watched_file *file;
    struct link of_file;
    struct awaited_file *next;
    uint64_t attempt;
};

/* Where a resource's contents come from, and what was last seen there. */
struct origin {
    char *path;              /* absolute; NULL for a resource that was added */
    size_t root_size;        /* how much of `path` is a folder or game that it must not leave */
    ReloadResource manifest; /* the one that gave the path, if any */
    struct watched_file *file;
    struct link of_file;
    struct awaited_file *awaited;
    uint64_t loaded;     /* the fingerprint of what the contents were made from */
    struct input unread; /* that itself, if it is a lump whose fingerprint is only a stamp's */
    uint64_t refused;    /* a failed attempt that is not worth repeating; see attempt_of */
    uint64_t reported; /* the failed attempts that the listener heard of last, awaited files' too */
    ReloadStatus status; /* of the latest attempt */
    bool lazy;
    bool foreign; /* the contents were swapped in, and do not know the bytes at `path` */
};

struct resource {
    /* What acquiring a loaded name reads comes first, to share a cache line. */
    struct entry by_name;
    const ReloadResourceType *type;
    struct registry *owner;
    char *name;
    ReloadSlot *slot;
    size_t references;
    bool cached, unlisted, edited;
    bool hidden;   /* not in the table of names */
    bool loading;  /* one of its callbacks is on the stack */
    bool doomed;   /* to be freed as soon as nothing depends on it */
    bool outdated; /* something that it follows has changed */

    struct contents *contents; /* NULL during the first load */
    struct link dependents;
    unsigned pins; /* calls under way that need it to outlive their callbacks */
    struct link of_family, queued;
    uint64_t uid, version;
    uint64_t mark; /* see is_marked */
    struct resource *next_marked;
    struct origin origin;
};

struct registry {
    struct family *family;
    ReloadSlot *slot;
    struct link staging;
    char *mount;
    ReloadResource manifest;
    uint64_t epoch;
};

/* The archive that was read last, so that a run of loads lists its lumps only once. */
struct open_game {
    ReloadArchive archive;
    const struct watched_file *file;
    struct os_stamp stamp;
    bool settled; /* when it was opened */
};

/* What a registry and its stagings share. */
struct family {
    struct registry main;
    struct link stagings;
    struct memory memory;
    ReloadRegistryOptions options;
    uint64_t exit_ticket;

    struct table names;
    struct link resources; /* oldest first */
    uint64_t uids, marks;

    enum phase phase;
    struct contents *current;   /* being filled or destroyed */
    struct resource *outermost; /* of the loads within loads */
    uint32_t nesting, visits;
    struct link dying;
    bool destroying;

    struct table files;
    struct link rotation;
    struct link due;      /* resources that this poll has yet to check */
    struct link deferred; /* those for the next */
    struct open_game game;
    bool polling;
    bool met_cycle; /* a reload has failed on one, which any other reload may undo */
};

static inline struct registry *registry_of(ReloadRegistry handle)
{
    return slot_object(handle.opaque, SLOT_REGISTRY);
}

/* A resource's slot points straight at the control block, which is what programs ask for. */
static inline struct resource *resource_of(ReloadResource handle)
{
    void *block = slot_object(handle.opaque, SLOT_RESOURCE);
    return block ? ITEM_OF(block, struct contents, block)->resource : nullptr;
}

static inline ReloadResource handle_of(const struct resource *resource)
{
    return (ReloadResource){slot_handle(resource->slot)};
}

static inline ReloadResource failed_resource(ReloadStatus status)
{
    return (ReloadResource){failed_handle(status)};
}

static inline struct family *family_of(const struct resource *resource)
{
    return resource->owner->family;
}

static inline const char *type_name(const ReloadResourceType *type)
{
    return type->name ? type->name : "resource";
}

/* The registry that holds this type's resources on behalf of `registry`. */
static inline struct registry *home_of(struct registry *registry, const ReloadResourceType *type)
{
    return type->persistent ? &registry->family->main : registry;
}

static inline ReloadStatus refuse_without_source(const struct resource *resource,
                                                 ReloadError *error)
{
    return error_set(error, RELOAD_ERROR_NO_FILE, "the %s \"%s\" was added, and has no file",
                     type_name(resource->type), resource->name);
}

/* Whether a call that may be made up to phase `latest` can go ahead. `error` may be NULL. */
static inline ReloadStatus check_phase(const struct family *family, enum phase latest,
                                       ReloadError *error)
{
    if (family->phase <= latest)
        return RELOAD_OK;
    return error_set(error, RELOAD_ERROR_BUSY, "a registry's callback cannot make this call");
}

/* These check the handle and the phase. On failure they return NULL and set `status`. */
static inline struct registry *enter_registry(ReloadRegistry handle, enum phase latest,
                                              ReloadStatus *status, ReloadError *error)
{
    struct registry *registry = registry_of(handle);
    *status = registry ? check_phase(registry->family, latest, error)
                       : error_from_status(error, handle_failure(handle.opaque));
    return *status == RELOAD_OK ? registry : nullptr;
}

static inline struct resource *enter_resource(ReloadResource handle, enum phase latest,
                                              ReloadStatus *status, ReloadError *error)
{
    struct resource *resource = resource_of(handle);
    *status = resource ? check_phase(family_of(resource), latest, error)
                       : error_from_status(error, handle_failure(handle.opaque));
    return *status == RELOAD_OK ? resource : nullptr;
}

#endif
