#include <reload/reload.h>

#include <stdio.h>

static ReloadStatus add_hero(ReloadDoc doc, ReloadError *error)
{
    ReloadNode root = Reload_DocumentRoot(doc);
    ReloadNode hero = Reload_CloneNodeTree(Reload_GetChildByContent(root, 2, "hero"), doc);
    ReloadNode name = Reload_GetOrCreateChild(hero, "name");

    ReloadStatus status = Reload_SetText(name, "Noël", RELOAD_TERMINATED, error);
    if (status == RELOAD_OK)
        status = Reload_SetInteger(hero, (int64_t)Reload_CountChildren(root, "hero"));
    if (status == RELOAD_OK)
        status = Reload_AddChild(root, hero); /* only now does the tree change */
    if (status == RELOAD_OK)
        status = Reload_SaveDocument(doc, "sample.rpg/heroes.reld", nullptr, error);
    return status;
}

static ReloadStatus write_settings(ReloadError *error)
{
    ReloadDoc doc = Reload_CreateDocument(nullptr, error);
    ReloadNode root = Reload_CreateNode(doc, "settings");
    ReloadNode audio = Reload_AppendChildNode(root, "audio", Reload_Null());
    ReloadNode volume = Reload_SetChildNode(audio, "volume", Reload_Float(0.8));

    ReloadStatus status = Reload_NodeStatus(volume); /* one check for the whole chain */
    if (status == RELOAD_OK)
        status = Reload_SetRootNode(doc, root);
    if (status == RELOAD_OK)
        status = Reload_SaveDocument(doc, "settings.reld", nullptr, error);
    Reload_FreeDocument(doc);
    return status;
}

static ReloadStatus change_two_lumps(ReloadDoc heroes, ReloadError *error)
{
    const ReloadLumpChange changes[] = {
        {.name = "backup.reld", .document = heroes},
        {.name = "notes.txt", .action = RELOAD_LUMP_SAVE_BYTES, .bytes = "Four heroes", .size = 11},
    };
    return Reload_SaveLumps("sample.rpg", changes, 2, nullptr, error);
}

int main()
{
    ReloadError error = {};
    ReloadDoc doc = Reload_LoadDocument("sample.rpg/heroes.reld", nullptr, &error);
    ReloadStatus status = Reload_IsDocument(doc) ? add_hero(doc, &error) : error.status;
    if (status == RELOAD_OK)
        status = change_two_lumps(doc, &error);
    if (status == RELOAD_OK)
        status = write_settings(&error);
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.status == status ? error.message : Reload_StatusText(status));
    Reload_FreeDocument(doc);
    return status != RELOAD_OK;
}
