/* The making and freeing of resources and their contents. */
#ifndef REGISTRY_LIFETIME_H
#define REGISTRY_LIFETIME_H

#include "registry/records.h"

/* The defaults for NULL, and NULL for options that contradict themselves. */
static inline const ReloadResourceOptions *resource_options(const ReloadResourceOptions *options)
{
    static const ReloadResourceOptions defaults;
    if (!options)
        return &defaults;
    return options->arguments_size && !options->arguments ? nullptr : options;
}

/* A named resource without contents or references. NULL if memory is out. */
struct resource *resource_create(struct registry *owner, const ReloadResourceType *type,
                                 const char *name, const ReloadResourceOptions *options);

/* A zeroed block with a copy of the arguments. NULL if memory is out. */
struct contents *contents_create(struct resource *resource, const void *arguments, size_t size);
const void *contents_arguments(const struct contents *contents);

/* Runs the type's init, and its reload unless `source` is NULL. */
ReloadStatus contents_fill(struct contents *contents, const ReloadSource *source,
                           ReloadError *error);

/* Makes `contents` those of their resource. Returns the earlier ones, or NULL, to be destroyed. */
struct contents *contents_install(struct contents *contents);

/* Runs the dtor, and frees whatever only these contents kept alive. Takes NULL too. */
void contents_destroy(struct family *family, struct contents *contents);

/* Frees contents whose block was never filled, or is someone else's to destroy. */
void contents_free(struct family *family, struct contents *contents);

/* Frees a resource that nothing depends on. */
void resource_free(struct resource *resource);

/* The same, if nothing else keeps it alive either. */
void resource_collect(struct resource *resource);

/* Frees the doomed that no survivor depends on: dependents first, and otherwise the newest. */
void free_doomed(struct family *family);

bool resource_is_unsaved(const struct resource *resource);

/* RELOAD_ERROR_UNSAVED, naming the resource, if it has edits that are to be kept. */
ReloadStatus check_edits(const struct resource *resource, ReloadEdits edits, ReloadError *error);

#endif
