/* What a registry should do, written the slow and obvious way. model_steps.c compares the two. */
#ifndef REGISTRY_MODEL_H
#define REGISTRY_MODEL_H

#include "registry/thing.h"

enum { MODEL_FILES = 5, MODEL_STEPS = 200, MODEL_ENTRIES = 256, MAIN = 0, STAGING = 1 };

/* The file or lump named by a letter from "a". */
struct model_file {
    enum { FILE_MISSING, FILE_BROKEN, FILE_SOUND } state;
    int value;
    char needs[2];
};

/* A resource. Entries outlive their resources, which keeps stale handles in play. */
struct model_entry {
    ReloadResource handle;
    const ReloadResourceType *type;
    char name[48];
    int owner;
    const struct model_file *file; /* NULL if it was added */
    struct model_file loaded, refused;
    struct model_entry *needed;
    int64_t value;
    uint64_t version, uid;
    size_t references;
    bool alive, loading, cached, unlisted, unsaved, nameless, failed;
    bool reported; /* a failure, since any file was written */
};

struct model {
    struct model_file files[MODEL_FILES];
    struct model_entry entries[MODEL_ENTRIES];
    size_t count;
    struct model_entry *lent; /* needed by the old contents that a listener is being shown */
};

#define FOR_LIVING(entry, model)                                                                   \
    for (struct model_entry * (entry) = (model)->entries;                                          \
         (entry) < (model)->entries + (model)->count; (entry)++)                                   \
        if ((entry)->alive)

struct model_entry *model_find(struct model *model, int owner, const ReloadResourceType *type,
                               const char *name);
struct model_entry *model_create(struct model *model, int owner, const ReloadResourceType *type,
                                 const char *name);

/* These two set `status`, and count no reference. */
struct model_entry *model_acquire(struct model *model, int owner, const ReloadResourceType *type,
                                  const char *name, ReloadStatus *status);
bool model_load(struct model *model, struct model_entry *entry, ReloadStatus *status);

bool model_same_file(const struct model_file *a, const struct model_file *b);
bool model_is_current(const struct model_entry *entry);
size_t model_dependents(struct model *model, const struct model_entry *entry);

/* Frees the entry if nothing keeps it. Takes NULL too. */
void model_collect(struct model *model, struct model_entry *entry);
void model_free(struct model *model, struct model_entry *entry);

void model_purge(struct model *model, int owner, ReloadEdits edits);
ReloadStatus model_clear(struct model *model, int owner, ReloadEdits edits);
void model_swap(struct model *model);

/*
 * Runs the steps that `script` spells, on files in `folder`, and aborts where registry and model
 * differ. A step that meets the heap's fault may fail, but must then change nothing.
 */
void model_run(const char *folder, const uint8_t *script, size_t size, struct test_heap *heap);

#endif
