#include <reload/reload.h>

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    ReloadError error;
    ReloadDoc doc =
        Reload_LoadDocument(argc > 1 ? argv[1] : "sample.rpg/heroes.reld", NULL, &error);
    if (!Reload_IsDocument(doc)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    ReloadNode hero = Reload_GetFirstChild(Reload_DocumentRoot(doc));
    for (; Reload_IsNode(hero); hero = Reload_NextSibling(hero))
        printf("%" PRId64 " %s\n", Reload_GetInteger(hero),
               Reload_GetChildNodeText(hero, "name", "?"));

    ReloadStatus status = Reload_DocumentStatus(doc, &error); /* did any lazy load fail? */
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);
    Reload_FreeDocument(doc);
    return status != RELOAD_OK;
}
