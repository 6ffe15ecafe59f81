/* Loads every hero with one call, changes one, and stores them back into the tree. */
#include "heroes.h"

#include <reload/reload.h>

#include <inttypes.h>
#include <stdio.h>

static ReloadStatus promote_first_hero(ReloadNode root, ReloadError *error)
{
    static struct roster roster;
    ReloadStatus status = Reload_FillStruct(root, &roster_table, &roster, error);
    if (status != RELOAD_OK)
        return status;
    for (const struct hero *hero = roster.heroes; hero < roster.heroes + roster.count; hero++)
        printf("%s: level %d, %" PRId32 " HP\n", hero->name, hero->level, hero->first_stats[0]);

    roster.heroes[0].level++;
    return Reload_StoreStruct(root, &roster_table, &roster, error);
}

int main(int argc, char **argv)
{
    ReloadError error;
    ReloadDoc doc =
        Reload_LoadDocument(argc > 1 ? argv[1] : "sample.rpg/heroes.reld", nullptr, &error);
    ReloadNode root = Reload_DocumentRoot(doc);
    bool done = Reload_IsDocument(doc) && promote_first_hero(root, &error) == RELOAD_OK;
    if (done)
        printf("The first hero's node now says level %s.\n",
               Reload_GetString(Reload_NodeByPath(root, "hero[0]/default_level"), nullptr));
    else
        fprintf(stderr, "%s\n", error.message);
    Reload_FreeDocument(doc);
    return !done;
}
