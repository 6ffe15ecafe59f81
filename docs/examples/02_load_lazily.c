#include <reload/reload.h>

#include <inttypes.h>
#include <stdio.h>

static void show_progress(ReloadDoc doc, const char *step)
{
    ReloadStatistics statistics;
    Reload_DocumentStatistics(doc, &statistics);
    printf("%-10s %2zu nodes\n", step, statistics.nodes);
}

static void load_in_steps(ReloadDoc doc)
{
    ReloadNode root = Reload_DocumentRoot(doc);
    show_progress(doc, "open");
    ReloadNode bram = Reload_GetChildByContent(root, 1, "hero"); /* decodes all three heroes */
    show_progress(doc, "one level");
    Reload_LoadBranch(bram);
    show_progress(doc, "one branch");
    Reload_LoadAllAndClose(doc);
    show_progress(doc, "everything");
}

static void chain_look_ups(ReloadNode root)
{
    ReloadNode hero = Reload_GetChildByContent(root, 7, "hero"); /* there is none */
    ReloadNode look = Reload_GetChildByName(hero, "appearance");
    int64_t picture = Reload_GetChildNodeInt(Reload_GetChildByName(look, "walkabout"), "pic", -1);
    printf("picture %" PRId64 ": %s\n", picture, Reload_StatusText(Reload_NodeStatus(look)));
}

static ReloadVisitAction count_string_bytes(void *total, const ReloadEntry *entry)
{
    if (entry->value.type == RELOAD_STRING)
        *(size_t *)total += entry->value.size;
    return RELOAD_VISIT_CONTINUE;
}

static void measure_strings(ReloadNode root)
{
    size_t total = 0;
    ReloadVisitor visitor = {.enter = count_string_bytes, .skip_strings = true};
    if (Reload_Visit(root, &visitor, &total) == RELOAD_OK)
        printf("%zu bytes of strings\n", total);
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
    load_in_steps(doc);
    chain_look_ups(root);
    measure_strings(root);

    ReloadStatus status = Reload_DocumentStatus(doc, &error);
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);

    Reload_FreeDocument(doc);
    printf("root: %s\n", Reload_StatusText(Reload_NodeStatus(root)));
    return status != RELOAD_OK;
}
