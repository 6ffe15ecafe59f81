#include "reloadtool/lumps.h"

#include <ctype.h>

struct lump lump_at(ReloadArchive game, size_t index)
{
    ReloadLump lump = {};
    bool exists = Reload_GetLump(game, index, &lump) == RELOAD_OK;
    return (struct lump){game, exists, index, lump.name, lump.size};
}

struct lump lump_named(ReloadArchive game, const char *name)
{
    size_t index;
    if (Reload_FindLump(game, name, &index) != RELOAD_OK)
        return (struct lump){.name = name};
    return lump_at(game, index);
}

bool lump_is_hidden(const struct lump *lump)
{
    return lump_named(lump->game, lump->name).index != lump->index;
}

ReloadStatus lump_is_document(const struct lump *lump, bool *is_document, ReloadError *error)
{
    *is_document = false;
    return lump->exists ? Reload_IsDocumentLump(lump->game, lump->index, is_document, error)
                        : RELOAD_OK;
}

ReloadStatus lump_load(const struct lump *lump, ReloadDoc *document, ReloadError *error)
{
    *document = Reload_LoadLump(lump->game, lump->index, nullptr, error);
    return Reload_IsDocument(*document) ? RELOAD_OK : error->status;
}

ReloadStatus lumps_equal(const struct lump *a, const struct lump *b, bool *equal,
                         ReloadError *error)
{
    char ours[64 * 1024], theirs[sizeof ours];
    *equal = a->exists == b->exists && a->size == b->size;
    for (uint64_t offset = 0; *equal && offset < a->size; offset += sizeof ours) {
        size_t size = a->size - offset < sizeof ours ? (size_t)(a->size - offset) : sizeof ours;
        ReloadStatus status = Reload_ReadLump(a->game, a->index, offset, ours, size, error);
        if (status == RELOAD_OK)
            status = Reload_ReadLump(b->game, b->index, offset, theirs, size, error);
        if (status != RELOAD_OK)
            return status;
        *equal = memcmp(ours, theirs, size) == 0;
    }
    return RELOAD_OK;
}

ReloadStatus lump_write(const struct lump *lump, const char *name, const ReloadWriter *writer,
                        ReloadError *error)
{
    ReloadStatus status = Reload_WriteLumpHeader(writer, name, lump->size, error);
    return status == RELOAD_OK ? Reload_CopyLump(lump->game, lump->index, writer, error) : status;
}

static struct lump_name change_case(const char *name, int (*change)(int))
{
    struct lump_name changed = {{}};
    for (size_t i = 0; name[i] && i < sizeof changed.text - 1; i++)
        changed.text[i] = (char)change((unsigned char)name[i]);
    return changed;
}

struct lump_name name_in_folder(const char *name)
{
    return change_case(name, tolower);
}

struct lump_name name_in_archive(const char *name)
{
    return change_case(name, toupper);
}
