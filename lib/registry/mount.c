#include "registry/mount.h"

#include "registry/lifetime.h"
#include "registry/manifest.h"
#include "source/location.h"

#include <string.h>

/* The registry whose mount and manifest serve `registry`. */
static const struct registry *namer_of(const struct registry *registry)
{
    return registry->mount || resource_of(registry->manifest) ? registry : &registry->family->main;
}

/* The first `root_size` bytes of `root` are the folder or game that `relative` must not leave. */
static ReloadStatus join_under(const char *root, size_t *root_size, const char *relative,
                               char path[OS_PATH_CAPACITY], ReloadError *error)
{
    char folder[OS_PATH_CAPACITY];
    memcpy(folder, root, *root_size);
    folder[*root_size] = '\0';
    int code = join_path(folder, relative, path);
    if (code)
        return error_from_system(error, code, "open");
    *root_size = strlen(path) - strlen(relative);
    return check_relative_path(relative, error);
}

static ReloadStatus path_for_name(struct resource *resource, char path[OS_PATH_CAPACITY],
                                  ReloadError *error)
{
    struct origin *origin = &resource->origin;
    const struct registry *namer = namer_of(resource->owner);
    const struct resource *manifest = resource_of(namer->manifest);
    const char *listed = manifest ? manifest_find(manifest, resource->name) : nullptr;
    if (listed) {
        origin->manifest = namer->manifest;
        origin->root_size = folder_prefix(manifest->origin.path);
        return join_under(manifest->origin.path, &origin->root_size, listed, path, error);
    }
    if (!namer->mount)
        return error_set(error, RELOAD_ERROR_NO_FILE, "%s, and nothing is mounted",
                         manifest ? "the manifest lacks this name" : "there is no manifest");
    origin->root_size = strlen(namer->mount);
    return join_under(namer->mount, &origin->root_size, resource->name, path, error);
}

static bool find_new_path(const struct resource *resource, char path[OS_PATH_CAPACITY])
{
    const struct origin *origin = &resource->origin;
    const struct resource *manifest = resource_of(origin->manifest);
    const char *listed = manifest ? manifest_find(manifest, resource->name) : nullptr;
    size_t root_size = origin->root_size;
    return listed && join_under(origin->path, &root_size, listed, path, nullptr) == RELOAD_OK &&
           strcmp(path, origin->path) != 0;
}

bool has_been_repointed(const struct resource *resource)
{
    char path[OS_PATH_CAPACITY];
    return find_new_path(resource, path);
}

bool move_begin(struct move *move, struct resource *resource, ReloadEdits edits)
{
    struct origin *origin = &resource->origin;
    char path[OS_PATH_CAPACITY];
    *move = (struct move){};
    if (!find_new_path(resource, path) || check_edits(resource, edits, nullptr) != RELOAD_OK)
        return true;
    char *copy = memory_copy_string(&family_of(resource)->memory, path);
    if (!copy)
        return false;
    *move = (struct move){origin->path, origin->loaded};
    origin->path = copy;
    origin->loaded = 0;
    return true;
}

void move_end(struct move *move, struct resource *resource, bool loaded)
{
    if (!move->path)
        return;
    struct origin *origin = &resource->origin;
    memory_free_string(&family_of(resource)->memory, loaded ? move->path : origin->path);
    if (!loaded) {
        origin->path = move->path;
        origin->loaded = move->loaded;
    }
}

/* Paths are kept absolute, so that the program may change its folder afterwards. */
static ReloadStatus make_absolute(const char *path, char absolute[OS_PATH_CAPACITY],
                                  ReloadError *error)
{
    if (!path || !*path)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    int code = os_absolute_path(path, absolute);
    if (!code)
        return RELOAD_OK;
    ReloadStatus status = error_from_system(error, code, "open");
    error_add_place(error, path, nullptr);
    return status;
}

/* Kept out of line, so that its paths are off the stack before one load starts another. */
NEVER_INLINE ReloadStatus resolve_origin(struct resource *resource, const char *path,
                                         ReloadError *error)
{
    char absolute[OS_PATH_CAPACITY];
    if (path && make_absolute(path, absolute, error) != RELOAD_OK)
        return error->status;
    if (!path && path_for_name(resource, absolute, error) != RELOAD_OK)
        return error_report(nullptr, error, resource->name);
    resource->origin.path = memory_copy_string(&family_of(resource)->memory, absolute);
    return error_from_status(error, resource->origin.path ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY);
}

static ReloadStatus check_mountable(const char *path, ReloadError *error)
{
    struct os_stamp stamp;
    ReloadFileKind kind = RELOAD_FILE_DOCUMENT;
    int code = os_path_stamp(path, &stamp);
    if (!code && stamp.kind != OS_STREAM) {
        ReloadStatus status = Reload_IdentifyFile(path, &kind, error);
        if (status != RELOAD_OK || kind == RELOAD_FILE_ARCHIVE)
            return status;
    }
    ReloadStatus status =
        code ? error_from_system(error, code, "mount")
             : error_set(error, RELOAD_ERROR_ARGUMENT, "only a folder or a game can be mounted");
    error_add_place(error, path, nullptr);
    return status;
}

ReloadStatus Reload_Mount(ReloadRegistry handle, const char *path, ReloadError *error)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_LISTENING, &status, error);
    char absolute[OS_PATH_CAPACITY];
    if (registry)
        status = make_absolute(path, absolute, error);
    if (status == RELOAD_OK)
        status = check_mountable(path, error);
    if (status != RELOAD_OK)
        return status;
    char *mount = memory_copy_string(&registry->family->memory, absolute);
    if (!mount)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    memory_free_string(&registry->family->memory, registry->mount);
    registry->mount = mount;
    return RELOAD_OK;
}

ReloadStatus Reload_UseManifest(ReloadRegistry handle, const char *path, ReloadError *error)
{
    ReloadStatus status;
    struct registry *registry = enter_registry(handle, PHASE_LISTENING, &status, error);
    char absolute[OS_PATH_CAPACITY];
    if (registry)
        status = make_absolute(path, absolute, error);
    if (status != RELOAD_OK)
        return status;
    ReloadResourceOptions options = {.path = absolute, .unlisted = true};
    ReloadResource manifest = Reload_Acquire(handle, &manifest_type, absolute, &options, error);
    if (!resource_of(manifest))
        return handle_failure(manifest.opaque);
    Reload_Release(registry->manifest);
    registry->manifest = manifest;
    return RELOAD_OK;
}
