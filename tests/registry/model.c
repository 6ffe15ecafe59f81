#include "registry/model.h"

struct model_entry *model_find(struct model *model, int owner, const ReloadResourceType *type,
                               const char *name)
{
    FOR_LIVING (entry, model)
        if (entry->type == type && !entry->nameless && strcmp(entry->name, name) == 0 &&
            (entry->owner == owner || type->persistent))
            return entry;
    return nullptr;
}

struct model_entry *model_create(struct model *model, int owner, const ReloadResourceType *type,
                                 const char *name)
{
    REQUIRE(model->count < MODEL_ENTRIES);
    struct model_entry *entry = &model->entries[model->count++];
    *entry =
        (struct model_entry){.type = type, .owner = type->persistent ? MAIN : owner, .alive = true};
    (void)snprintf(entry->name, sizeof entry->name, "%s", name);
    return entry;
}

bool model_load(struct model *model, struct model_entry *entry, ReloadStatus *status)
{
    const struct model_file *file = entry->file;
    struct model_entry *needed = nullptr;
    size_t count = model->count;
    *status = file->state == FILE_MISSING  ? RELOAD_ERROR_NO_FILE
              : entry->unsaved             ? RELOAD_ERROR_UNSAVED
              : file->state == FILE_BROKEN ? RELOAD_ERROR_NOT_RELOAD
                                           : RELOAD_OK;
    if (*status == RELOAD_OK && entry->type != Reload_DocumentType()) {
        entry->loading = true;
        if (file->needs[0])
            needed = model_acquire(model, entry->owner, &thing_type, file->needs, status);
        entry->loading = false;
        if (*status == RELOAD_OK && !file->value) {
            model_collect(model, needed);
            model->count = count;
            *status = RELOAD_ERROR_RANGE;
        }
    }
    if (*status != RELOAD_OK)
        return false;
    entry->loaded = *file;
    entry->value = file->value;
    entry->needed = needed;
    entry->failed = false;
    entry->version++;
    return true;
}

struct model_entry *model_acquire(struct model *model, int owner, const ReloadResourceType *type,
                                  const char *name, ReloadStatus *status)
{
    struct model_entry *entry = model_find(model, owner, type, name);
    *status = RELOAD_OK;
    for (const struct model_entry *below = entry; below; below = below->needed)
        if (below->loading)
            *status = RELOAD_ERROR_CYCLE;
    if (entry)
        return *status == RELOAD_OK ? entry : nullptr;

    size_t count = model->count;
    entry = model_create(model, owner, type, name);
    entry->file = &model->files[name[0] - 'a'];
    if (model_load(model, entry, status))
        return entry;
    model->count = count;
    return nullptr;
}

bool model_same_file(const struct model_file *a, const struct model_file *b)
{
    return a->state == b->state &&
           (a->state == FILE_MISSING || (a->value == b->value && a->needs[0] == b->needs[0]));
}

bool model_is_current(const struct model_entry *entry)
{
    return !entry->file || model_same_file(entry->file, &entry->loaded);
}

size_t model_dependents(struct model *model, const struct model_entry *entry)
{
    size_t count = model->lent == entry;
    FOR_LIVING (other, model)
        count += other->needed == entry;
    return count;
}

void model_free(struct model *model, struct model_entry *entry)
{
    entry->alive = false;
    model_collect(model, entry->needed);
}

void model_collect(struct model *model, struct model_entry *entry)
{
    if (entry && entry->alive && entry->file && !entry->references && !entry->cached &&
        !entry->unsaved && !model_dependents(model, entry))
        model_free(model, entry);
}

void model_purge(struct model *model, int owner, ReloadEdits edits)
{
    for (bool again = true; again;) {
        again = false;
        FOR_LIVING (entry, model) {
            if (entry->owner == owner && entry->file && !entry->references &&
                (!entry->unsaved || edits) && !model_dependents(model, entry)) {
                model_free(model, entry);
                again = true;
            }
        }
    }
}

static void find_lasting(struct model *model, bool lasting[MODEL_ENTRIES])
{
    FOR_LIVING (entry, model) {
        bool stays = entry->type->persistent;
        for (const struct model_entry *below = entry; below; below = below->needed) {
            stays |= below->owner != entry->owner;
            lasting[below - model->entries] |= stays;
        }
    }
}

ReloadStatus model_clear(struct model *model, int owner, ReloadEdits edits)
{
    bool lasting[MODEL_ENTRIES] = {};
    find_lasting(model, lasting);
    FOR_LIVING (entry, model)
        if (entry->owner == owner && !lasting[entry - model->entries] && entry->unsaved && !edits)
            return RELOAD_ERROR_UNSAVED;
    FOR_LIVING (entry, model)
        if (entry->owner == owner && !lasting[entry - model->entries])
            model_free(model, entry);
    return RELOAD_OK;
}

void model_swap(struct model *model)
{
    bool lasting[MODEL_ENTRIES] = {};
    find_lasting(model, lasting);
    FOR_LIVING (entry, model)
        if (lasting[entry - model->entries] && !entry->type->persistent &&
            model_find(model, STAGING, entry->type, entry->name))
            entry->nameless = true;
    FOR_LIVING (entry, model)
        if (!lasting[entry - model->entries])
            entry->owner = !entry->owner;
}
