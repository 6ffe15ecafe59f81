#include <reload/reload.h>

#include <stdio.h>

static bool print_match(void *context, ReloadNode match)
{
    char path[256];
    Reload_GetNodePath(match, path, sizeof path);
    fprintf(context, "%s = %s\n", path, Reload_GetText(match, nullptr));
    return true; /* go on */
}

int main()
{
    ReloadError error;
    ReloadDoc doc = Reload_LoadDocument("sample.rpg/heroes.reld", nullptr, &error);
    if (!Reload_IsDocument(doc)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ReloadNode root = Reload_DocumentRoot(doc);

    printf("%s\n", Reload_GetText(Reload_NodeByPath(root, "/hero[1]/name"), nullptr));
    ReloadNode stat = Reload_CreateByPath(root, "/hero[0]/stats_at_max/stat[7]/value", nullptr);
    Reload_SetInteger(stat, 99);

    ReloadStatus status =
        Reload_Select(root, "hero[name=Zoë]/stats_at_max/**/value", print_match, stdout, &error);
    bool failed = status != RELOAD_OK && status != RELOAD_NOT_FOUND;
    if (failed)
        fprintf(stderr, "%s\n", error.message);

    Reload_FreeDocument(doc);
    return failed;
}
