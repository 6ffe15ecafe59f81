#include "source/location.h"

#include "base/error.h"
#include "source/identify.h"
#include "source/lumps.h"
#include "source/options.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_separator(char character)
{
    return character && strchr(OS_SEPARATORS, character);
}

size_t folder_prefix(const char *path)
{
    size_t size = strlen(path);
    while (size && !is_separator(path[size - 1]))
        size--;
    return size;
}

int join_path(const char *folder, const char *name, char path[OS_PATH_CAPACITY])
{
    const char *separator = folder[folder_prefix(folder)] ? "/" : "";
    int size = snprintf(path, OS_PATH_CAPACITY, "%s%s%s", folder, separator, name);
    return size >= 0 && size < OS_PATH_CAPACITY ? 0 : ENAMETOOLONG;
}

struct spelling {
    char *name;
    bool found;
};

/* Of several spellings the one that sorts last wins, whatever order the folder lists them in. */
static int adopt_spelling(void *context, const char *name)
{
    struct spelling *spelling = context;
    if (same_ignoring_case(name, spelling->name) &&
        (!spelling->found || strcmp(name, spelling->name) > 0)) {
        memcpy(spelling->name, name, strlen(name) + 1);
        spelling->found = true;
    }
    return 0;
}

int locate_in_folder(const char *folder, const char *lump, struct location *location)
{
    struct os_stamp stamp;
    location->kind = LOCATION_FOLDER_LUMP;
    location->lump = nullptr;
    int code = join_path(folder, lump, location->file);
    if (!code)
        code = os_look_at(location->file, &stamp);
    if (code || stamp.kind != OS_ABSENT)
        return code;

    struct spelling spelling = {.name = location->file + folder_prefix(location->file)};
    for (char *letter = spelling.name; *letter; letter++)
        *letter = to_lower_case(*letter);
    return os_list_folder(folder, adopt_spelling, &spelling);
}

int locate(const char *path, struct location *location)
{
    location->kind = LOCATION_FILE;
    location->lump = nullptr;
    int code = join_path("", path, location->file);
    size_t size = folder_prefix(path);
    const char *name = path + size;
    while (size && is_separator(path[size - 1]))
        size--;
    if (code || !size || !*name)
        return code;

    char parent[OS_PATH_CAPACITY];
    memcpy(parent, path, size);
    parent[size] = '\0';
    struct os_stamp stamp;
    code = os_look_at(parent, &stamp);
    if (stamp.kind == OS_REGULAR) {
        location->kind = LOCATION_ARCHIVE_LUMP;
        location->lump = name;
        location->file[size] = '\0';
    } else if (stamp.kind == OS_FOLDER && ends_ignoring_case(parent, size, ".rpgdir")) {
        code = locate_in_folder(parent, name, location);
    }
    return code;
}

static int same_inode(const char *a, const char *b, bool *same)
{
    struct os_stamp a_stamp = {.kind = OS_ABSENT};
    struct os_stamp b_stamp;
    int code = os_look_at(b, &b_stamp);
    if (b_stamp.kind != OS_ABSENT)
        code = os_look_at(a, &a_stamp);
    *same = os_same_file(&a_stamp, &b_stamp);
    return code;
}

/* One name in one folder is the same even while that file is missing, or is being replaced. */
static int same_entry(const char *a, const char *b, bool *same)
{
    char a_target[OS_PATH_CAPACITY];
    char b_target[OS_PATH_CAPACITY];
    int code = os_follow_links(a, a_target);
    if (!code)
        code = os_follow_links(b, b_target);
    if (code)
        return code == ENOENT || code == ENOTDIR ? 0 : code;
    char *a_name = a_target + folder_prefix(a_target);
    char *b_name = b_target + folder_prefix(b_target);
    if (strcmp(a_name, b_name) != 0)
        return 0;
    *a_name = *b_name = '\0';
    return same_inode(a_target, b_target, same);
}

int same_location(const struct location *a, const struct location *b, bool *same)
{
    *same = false;
    if (a->lump && b->lump ? !same_ignoring_case(a->lump, b->lump) : a->lump != b->lump)
        return 0;
    /* The inode sees through hard links, and through file systems that ignore case. */
    int code = same_inode(a->file, b->file, same);
    return code || *same ? code : same_entry(a->file, b->file, same);
}

ReloadStatus path_is_folder(const char *path, bool *is_folder, ReloadError *error)
{
    *is_folder = false;
    if (!path)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path is NULL");
    struct os_stamp stamp;
    int code = os_look_at(path, &stamp);
    *is_folder = stamp.kind == OS_FOLDER;
    if (!code)
        return RELOAD_OK;
    ReloadStatus status = error_from_system(error, code, "open");
    error_add_place(error, path, nullptr);
    return status;
}

static ReloadStatus narrow_to_lump(struct input *input, const char *name,
                                   const ReloadOptions *options, ReloadError *error)
{
    struct memory memory = memory_for(options);
    struct lump lump;
    ReloadStatus status = input_as_archive(input, options, error);
    if (status == RELOAD_OK)
        status = lumps_find(input, &memory, name, &lump, error);
    if (status == RELOAD_OK) {
        input->offset += lump.offset;
        input->size = lump.size;
    }
    return status;
}

ReloadStatus input_open(struct input *input, const char *path, const ReloadOptions *options,
                        ReloadError *error)
{
    *input = (struct input){};
    if (!path)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path is NULL");

    struct location location;
    location.lump = nullptr;
    os_file file = OS_NO_FILE;
    int code = os_open(path, &file);
    if (code == ENOENT || code == ENOTDIR) {
        int locating = locate(path, &location);
        if (locating || location.kind != LOCATION_FILE)
            code = locating ? locating : os_open(location.file, &file);
    }

    ReloadStatus status = code ? error_from_system(error, code, "open")
                               : input_from_file(input, file, options, error);
    if (status == RELOAD_OK && location.lump)
        status = narrow_to_lump(input, location.lump, options, error);
    if (status != RELOAD_OK) {
        input_close(input);
        error_add_place(error, location.lump ? location.file : path, nullptr);
    }
    return status;
}

ReloadStatus Reload_IdentifyFile(const char *path, ReloadFileKind *kind, ReloadError *error)
{
    if (!kind)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    bool is_folder;
    ReloadStatus status = path_is_folder(path, &is_folder, error);
    *kind = RELOAD_FILE_ARCHIVE;
    if (status != RELOAD_OK || is_folder)
        return status;

    ReloadOptions options = options_or_defaults(nullptr);
    ReloadError failure;
    struct input input;
    if (input_open(&input, path, &options, &failure) != RELOAD_OK)
        return error_copy(error, &failure);
    status = input_identify(&input, &options, kind, &failure);
    input_close(&input);
    return status == RELOAD_OK ? status : error_report(error, &failure, path);
}
