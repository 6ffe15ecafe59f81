#include <reload/reload.h>

#include <stdio.h>

static bool print_change(void *context, const ReloadChange *change)
{
    if (change->kind == RELOAD_CHANGE_VALUE)
        fprintf(context, "%s: %s -> %s\n", change->path, Reload_GetText(change->before, nullptr),
                Reload_GetText(change->after, nullptr));
    return true;
}

static void print_conflict(void *context, const ReloadConflict *conflict)
{
    fprintf(context, "conflict at %s: ours %s, theirs %s\n", conflict->path,
            Reload_GetText(conflict->ours, nullptr), Reload_GetText(conflict->theirs, nullptr));
}

static ReloadNode load_heroes()
{
    return Reload_DocumentRoot(Reload_LoadDocument("sample.rpg/heroes.reld", nullptr, nullptr));
}

int main()
{
    ReloadNode base = load_heroes();
    ReloadNode ours = load_heroes();
    ReloadNode theirs = load_heroes();
    Reload_SetInteger(Reload_NodeByPath(ours, "hero[0]/default_level"), 5);
    Reload_SetInteger(Reload_NodeByPath(theirs, "hero[0]/default_level"), 9);
    Reload_SetText(Reload_NodeByPath(theirs, "hero[1]/name"), "Bran", RELOAD_TERMINATED, nullptr);

    ReloadError error;
    ReloadNode merged;
    ReloadDoc doc = Reload_GetDocument(ours);
    ReloadMergeOptions options = {.on_conflict = print_conflict, .context = stdout};
    ReloadStatus status = Reload_MergeNodes(base, ours, theirs, &options, doc, &merged, &error);
    if (status == RELOAD_OK || status == RELOAD_ERROR_CONFLICT) {
        Reload_SetRootNode(doc, merged);
        status = Reload_DiffNodes(base, merged, nullptr, print_change, stdout, &error);
    }
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);

    Reload_Shutdown();
    return status != RELOAD_OK;
}
