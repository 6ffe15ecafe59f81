#include "common/input.h"

#include "common/platform.h"
#include "common/report.h"
#include "common/stream.h"

constexpr ReloadFileKind EITHER_KIND = 0;

bool is_standard_stream(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

const char *input_name(const char *path)
{
    return is_standard_stream(path) ? "standard input" : path;
}

static ReloadStatus check_kind(const struct input *input, ReloadFileKind wanted, bool is_stream,
                               ReloadError *error)
{
    if (wanted == EITHER_KIND || input->kind == wanted)
        return RELOAD_OK;
    if (wanted == RELOAD_FILE_ARCHIVE)
        return fail(error, RELOAD_ERROR_NOT_RELOAD,
                    "%s: this is one document, not a game; name a .rpg file or a .rpgdir folder",
                    input->name);
    return fail(error, RELOAD_ERROR_NOT_RELOAD,
                "%s: this is a whole game; name one of its lumps, as in %s/general.reld",
                input->name, is_stream ? "game.rpg" : input->name);
}

static ReloadStatus status_of_handle(const struct input *input, const ReloadError *error)
{
    bool opened = Reload_IsDocument(input->document) || Reload_IsArchive(input->archive);
    return opened ? RELOAD_OK : error->status;
}

static ReloadStatus open_stream(struct input *input, const char *path, ReloadFileKind wanted,
                                const ReloadOptions *options, ReloadError *error)
{
    ReloadOptions named = options ? *options : (ReloadOptions){};
    if (!named.name)
        named.name = input->name;
    ReloadReader reader;
    ReloadStatus status = stream_open(&reader, path, &named, error);
    if (status != RELOAD_OK)
        return status;

    status = Reload_IdentifyReader(&reader, &named, &input->kind, error);
    if (status == RELOAD_OK)
        status = check_kind(input, wanted, true, error);
    if (status != RELOAD_OK) {
        reader.close(reader.context);
        return status;
    }
    if (input->kind == RELOAD_FILE_DOCUMENT)
        input->document = Reload_LoadDocumentFromReader(&reader, &named, error);
    else
        input->archive = Reload_OpenArchiveFromReader(&reader, &named, error);
    return status_of_handle(input, error);
}

static ReloadStatus open_kind(struct input *input, const char *path, ReloadFileKind wanted,
                              const ReloadOptions *options, ReloadError *error)
{
    *input = (struct input){.name = input_name(path)};
    if (is_standard_stream(path) || platform_is_stream(path))
        return open_stream(input, path, wanted, options, error);

    ReloadStatus status = Reload_IdentifyFile(path, &input->kind, error);
    if (status == RELOAD_OK)
        status = check_kind(input, wanted, false, error);
    if (status != RELOAD_OK)
        return status;
    if (input->kind == RELOAD_FILE_DOCUMENT)
        input->document = Reload_LoadDocument(path, options, error);
    else
        input->archive = Reload_OpenArchive(path, options, error);
    return status_of_handle(input, error);
}

ReloadStatus input_open_any(struct input *input, const char *path, const ReloadOptions *options,
                            ReloadError *error)
{
    return open_kind(input, path, EITHER_KIND, options, error);
}

ReloadStatus input_open_document(struct input *input, const char *path,
                                 const ReloadOptions *options, ReloadError *error)
{
    return open_kind(input, path, RELOAD_FILE_DOCUMENT, options, error);
}

ReloadStatus input_open_game(struct input *input, const char *path, const ReloadOptions *options,
                             ReloadError *error)
{
    return open_kind(input, path, RELOAD_FILE_ARCHIVE, options, error);
}

ReloadStatus fail_no_match(ReloadError *error, const char *name, ReloadDoc document,
                           const char *path)
{
    const char *root = Reload_NodeName(Reload_DocumentRoot(document));
    const char *step = path + (*path == '/');
    size_t size = strcspn(step, "/");
    bool names_root = size > 0 && size == strlen(root) && memcmp(step, root, size) == 0;
    return fail(error, RELOAD_NOT_FOUND, "%s: nothing matches %s%s", name, path,
                names_root ? "; a path starts below the root, without its name" : "");
}

void input_release(struct input *input)
{
    Reload_FreeDocument(input->document);
    Reload_CloseArchive(input->archive);
}
