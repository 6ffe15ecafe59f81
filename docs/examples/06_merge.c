#include <reload/reload.h>

#include <stdio.h>

static bool print_change(void *context, const ReloadChange *change)
{
    if (change->kind == RELOAD_CHANGE_VALUE)
        fprintf(context, "%s: %s -> %s\n", change->path, Reload_GetText(change->before, NULL),
                Reload_GetText(change->after, NULL));
    return true;
}

static void print_conflict(void *context, const ReloadConflict *conflict)
{
    fprintf(context, "conflict at %s: ours %s, theirs %s\n", conflict->path,
            Reload_GetText(conflict->ours, NULL), Reload_GetText(conflict->theirs, NULL));
}

static ReloadNode load_heroes(void)
{
    return Reload_DocumentRoot(Reload_LoadDocument("sample.rpg/heroes.reld", NULL, NULL));
}

int main(void)
{
    ReloadNode base = load_heroes();
    ReloadNode ours = load_heroes();
    ReloadNode theirs = load_heroes();
    Reload_SetInteger(Reload_NodeByPath(ours, "hero[0]/default_level"), 5);
    Reload_SetInteger(Reload_NodeByPath(theirs, "hero[0]/default_level"), 9);
    Reload_SetText(Reload_NodeByPath(theirs, "hero[1]/name"), "Bran", RELOAD_TERMINATED, NULL);

    ReloadError error;
    ReloadNode merged;
    ReloadDoc doc = Reload_GetDocument(ours);
    ReloadMergeOptions options = {.on_conflict = print_conflict, .context = stdout};
    ReloadStatus status = Reload_MergeNodes(base, ours, theirs, &options, doc, &merged, &error);
    if (status == RELOAD_OK || status == RELOAD_ERROR_CONFLICT) {
        Reload_SetRootNode(doc, merged);
        status = Reload_DiffNodes(base, merged, NULL, print_change, stdout, &error);
    }
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);

    Reload_Shutdown();
    return status != RELOAD_OK;
}
