#include "registry/manifest.h"

#include "base/charset.h"
#include "source/gzip.h"
#include "source/identify.h"

#include <reload/document.h>
#include <reload/edit.h>
#include <reload/node.h>
#include <reload/text.h>

ReloadStatus check_relative_path(const char *path, ReloadError *error)
{
    if (path[0] == '/')
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path must be relative");
    if (strchr(path, ':'))
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path must have no drive or colon");
    if (strchr(path, '\\'))
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path must use / and not \\");
    for (const char *dots = path; (dots = strstr(dots, "..")); dots++)
        if ((dots == path || dots[-1] == '/') && (dots[2] == '/' || dots[2] == '\0'))
            return error_set(error, RELOAD_ERROR_ARGUMENT, "the path must not climb with ..");
    return RELOAD_OK;
}

/* Programs ask in UTF-8, and a document that txt2reload has made holds Latin-1. */
static ReloadStatus spell_in_utf8(ReloadNode entry, struct memory *memory)
{
    const char *name = Reload_NodeName(entry);
    size_t size = strlen(name);
    if (charset_of(name, size) != CHARSET_LATIN1)
        return RELOAD_OK;
    char *text = memory_allocate_zeroed(memory, 2 * size + 1);
    if (!text)
        return RELOAD_ERROR_NO_MEMORY;
    latin1_to_utf8(name, size, text);
    ReloadStatus status = Reload_RenameNode(entry, text);
    memory_free(memory, text, 2 * size + 1);
    return status;
}

static ReloadStatus check_entry(ReloadNode entry, ReloadError *error)
{
    if (!Reload_StringSize(entry) || Reload_NumChildren(entry))
        return error_set(error, RELOAD_ERROR_STRUCTURE, "an entry is a name and a path, no more");
    size_t size;
    const char *path = Reload_GetText(entry, &size);
    if (!size)
        return error_from_status(error, RELOAD_ERROR_NO_MEMORY);
    if (strlen(path) != size)
        return error_set(error, RELOAD_ERROR_STRUCTURE, "the path holds a NUL");
    ReloadNode first = Reload_GetChildByName(Reload_NodeParent(entry), Reload_NodeName(entry));
    if (!Reload_SameNode(first, entry))
        return error_set(error, RELOAD_ERROR_STRUCTURE, "this name is listed twice");
    return check_relative_path(path, error);
}

static ReloadStatus check_entries(ReloadNode root, const ReloadSource *source, ReloadError *error)
{
    if (strcmp(Reload_NodeName(root), "manifest") != 0)
        return error_set(error, RELOAD_ERROR_STRUCTURE,
                         "the root of a manifest is \"manifest\", not \"%s\"",
                         Reload_NodeName(root));
    struct memory memory = {.allocator = source->options->allocator};
    ReloadNode entry;
    for (entry = Reload_GetFirstChild(root); Reload_IsNode(entry);
         entry = Reload_NextSibling(entry))
        if (error_from_status(error, spell_in_utf8(entry, &memory)) != RELOAD_OK)
            return error->status;
    for (entry = Reload_GetFirstChild(root); Reload_IsNode(entry);
         entry = Reload_NextSibling(entry)) {
        if (check_entry(entry, error) != RELOAD_OK) {
            char place[256];
            Reload_GetNodePath(entry, place, sizeof place);
            error_add_place(error, source->path, place);
            return error->status;
        }
    }
    return RELOAD_OK;
}

static ReloadStatus load_manifest(void *block, const ReloadSource *source, ReloadError *error)
{
    ReloadDoc *doc = block;
    ReloadParseOptions text = {.utf8 = true, .name = source->path, .document = source->options};
    if (has_document_magic(source->bytes, source->size) ||
        has_gzip_magic(source->bytes, source->size))
        *doc = Reload_LoadDocumentFromMemory(source->bytes, source->size, source->options, error);
    else
        *doc = Reload_ParseText(source->bytes, source->size, &text, error);
    if (!Reload_IsDocument(*doc))
        return error->status;
    return check_entries(Reload_DocumentRoot(*doc), source, error);
}

static void free_manifest(void *block)
{
    Reload_FreeDocument(*(ReloadDoc *)block);
}

const ReloadResourceType manifest_type = {.name = "manifest",
                                          .size = sizeof(ReloadDoc),
                                          .reload = load_manifest,
                                          .dtor = free_manifest,
                                          .persistent = true};

const char *manifest_find(const struct resource *manifest, const char *name)
{
    const ReloadDoc *doc = (const void *)manifest->contents->block;
    return Reload_GetChildNodeText(Reload_DocumentRoot(*doc), name, nullptr);
}
