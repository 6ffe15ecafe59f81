#include <reload/reload.h>

#include <stdio.h>

static ReloadStatus list_documents(ReloadArchive game, ReloadError *error)
{
    for (size_t i = 0; i < Reload_NumLumps(game); i++) {
        bool is_document = false;
        if (Reload_IsDocumentLump(game, i, &is_document, error) != RELOAD_OK)
            return error->status;
        if (!is_document)
            continue;
        ReloadDoc doc = Reload_LoadLump(game, i, nullptr, error);
        if (!Reload_IsDocument(doc))
            return error->status;
        printf("%s: %s\n", Reload_DocumentName(doc), Reload_NodeName(Reload_DocumentRoot(doc)));
        Reload_FreeDocument(doc);
    }
    return RELOAD_OK;
}

int main()
{
    ReloadError error;
    ReloadArchive game = Reload_OpenArchive("sample.rpg", nullptr, &error);
    bool listed = Reload_IsArchive(game) && list_documents(game, &error) == RELOAD_OK;
    if (!listed)
        fprintf(stderr, "%s\n", error.message);
    Reload_CloseArchive(game);
    return !listed;
}
