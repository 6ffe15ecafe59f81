/* Hot reload: deciding what a changed file means for each resource, and telling the listener. */
#include "base/hash.h"
#include "registry/lifetime.h"
#include "registry/loading.h"
#include "registry/mount.h"

/* What the system has refused, such as a descriptor, it may grant with the file as it is. */
static bool may_pass(const ReloadError *error)
{
    return error->status == RELOAD_ERROR_NO_MEMORY ||
           (error->status == RELOAD_ERROR_IO && error->system_error);
}

/* Notes a failure, and returns whether it is news. */
static bool note_failure(struct origin *origin, const struct reading *reading,
                         const ReloadError *error)
{
    uint64_t attempts = origin->refused = attempt_of(reading);
    for (const struct awaited_file *awaited = origin->awaited; awaited; awaited = awaited->next)
        attempts = hash_pair(attempts, awaited->attempt);
    bool is_news = error->status != origin->status || attempts != origin->reported;
    origin->status = error->status;
    origin->reported = attempts;
    if (may_pass(error)) {
        origin->refused = 0;
        origin->file->suspect = true;
    }
    return is_news;
}

static bool is_known_failure(const struct origin *origin, const struct reading *reading)
{
    return origin->status != RELOAD_OK && origin->refused == attempt_of(reading);
}

/* Brings a resource up to date. Returns what the listener should hear, or 0 for nothing. */
static int update(struct resource *resource, struct reading *reading, struct contents **previous,
                  ReloadError *error)
{
    struct origin *origin = &resource->origin;
    ReloadStatus status = load_begin(reading, resource, error);
    if (status == RELOAD_OK && !resource->outdated && is_as_loaded(origin, reading)) {
        bool had_failed = origin->status != RELOAD_OK;
        origin->status = RELOAD_OK;
        return had_failed ? RELOAD_EVENT_RECOVERED : 0;
    }
    if (status == RELOAD_OK && is_known_failure(origin, reading))
        return 0;
    if (status == RELOAD_OK)
        status = load_again(resource, reading, RELOAD_KEEP_EDITS, previous, error);
    if (status == RELOAD_OK)
        return RELOAD_EVENT_RELOADED;
    /* A writer that is still at work is no failure: its result will be seen in turn. */
    if (status != RELOAD_ERROR_NO_MEMORY && has_moved_on(origin->file, &reading->sighting)) {
        origin->file->suspect = true;
        return 0;
    }
    return note_failure(origin, reading, error) ? RELOAD_EVENT_FAILED : 0;
}

/* Returns whether it was reloaded. The listener may free it. */
static bool check_resource(struct resource *resource)
{
    struct family *family = family_of(resource);
    struct reading reading;
    struct contents *previous = nullptr;
    ReloadError error;
    struct move move;
    if (!move_begin(&move, resource, RELOAD_KEEP_EDITS)) {
        resource->origin.file->suspect = true;
        return false;
    }
    int kind = update(resource, &reading, &previous, &error);
    reading_end(&reading);
    move_end(&move, resource, kind == RELOAD_EVENT_RELOADED);
    if (kind && family->options.listener) {
        ReloadEvent event = {.kind = (ReloadEventKind)kind,
                             .resource = handle_of(resource),
                             .previous = previous ? previous->block : nullptr,
                             .error = kind == RELOAD_EVENT_FAILED ? &error : nullptr};
        family->phase = PHASE_LISTENING;
        family->options.listener(family->options.listener_context, &event);
        family->phase = PHASE_IDLE;
    }
    contents_destroy(family, previous);
    return kind == RELOAD_EVENT_RELOADED;
}

static size_t check_due(struct family *family)
{
    size_t reloaded = 0;
    for (struct link *link; (link = list_take(&family->due));)
        reloaded += check_resource(ITEM_OF(link, struct resource, queued));
    return reloaded;
}

static size_t check_files(struct family *family, bool all)
{
    /* Between polls an open archive only speeds up a run of loads, so let go of its memory. */
    close_game(family);
    family->polling = true;
    for (struct link *link; (link = list_take(&family->deferred));)
        list_append(&family->due, link);
    size_t reloaded = check_due(family);
    size_t files = family->files.count;
    for (files = all ? files : MINIMUM(files, family->options.files_per_poll); files; files--) {
        watch_next_file(family, all);
        reloaded += check_due(family);
    }
    family->polling = false;
    return reloaded;
}

static ReloadStatus poll_registry(ReloadRegistry handle, bool all, size_t *reloaded)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_IDLE, &status, nullptr);
    size_t count = registry ? check_files(registry->family, all) : 0;
    if (reloaded)
        *reloaded = count;
    return status;
}

ReloadStatus Reload_PollRegistry(ReloadRegistry registry, size_t *reloaded)
{
    return poll_registry(registry, false, reloaded);
}

ReloadStatus Reload_SweepRegistry(ReloadRegistry registry, size_t *reloaded)
{
    return poll_registry(registry, true, reloaded);
}

ReloadStatus Reload_RefreshResource(ReloadResource handle, ReloadEdits edits, ReloadError *error)
{
    ReloadStatus status;
    struct resource *resource = enter_resource(handle, PHASE_LISTENING, &status, error);
    if (!resource)
        return status;
    if (!resource->origin.path)
        return refuse_without_source(resource, error);

    struct family *family = family_of(resource);
    struct reading reading;
    struct contents *previous = nullptr;
    ReloadError failure;
    struct move move;
    if (!move_begin(&move, resource, edits))
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    status = load_begin(&reading, resource, &failure);
    if (status == RELOAD_OK)
        status = load_again(resource, &reading, edits, &previous, &failure);
    reading_end(&reading);
    move_end(&move, resource, status == RELOAD_OK);
    contents_destroy(family, previous);
    return status == RELOAD_OK ? status : error_copy(error, &failure);
}
