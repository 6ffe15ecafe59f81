/* Lists the heroes of a game. */
#include <reload/reload.h>

#include <inttypes.h>
#include <stdio.h>

static int complain(const ReloadError *error)
{
    fprintf(stderr, "%s\n", error->message);
    return 1;
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "sample.rpg/heroes.reld";

    ReloadError error;
    ReloadDoc doc = Reload_LoadDocument(path, nullptr, &error); /* such as "game.rpg/heroes.reld" */
    if (!Reload_IsDocument(doc))
        return complain(&error);

    ReloadNode hero = Reload_GetFirstChild(Reload_DocumentRoot(doc));
    for (; Reload_IsNode(hero); hero = Reload_NextSibling(hero))
        printf("%" PRId64 " %s\n", Reload_GetInteger(hero),
               Reload_GetChildNodeText(hero, "name", "?"));

    ReloadStatus status = Reload_DocumentStatus(doc, &error); /* did any lazy load fail? */
    Reload_FreeDocument(doc);
    return status == RELOAD_OK ? 0 : complain(&error);
}
