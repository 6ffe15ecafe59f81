/* Shares documents by name, and changes level only if all of the next one loads. */
#include <reload/reload.h>

#include <stdio.h>

static ReloadStatus enter_level(ReloadRegistry registry, const char *const *names,
                                ReloadError *error)
{
    ReloadRegistry staging = Reload_CreateStagingRegistry(registry, error);
    ReloadStatus status = RELOAD_OK;
    for (; *names && status == RELOAD_OK; names++)
        status = Reload_ResourceStatus(
            Reload_Acquire(staging, Reload_DocumentType(), *names, nullptr, error));
    if (status == RELOAD_OK)
        status = Reload_SwapRegistries(registry, staging);
    if (status == RELOAD_OK) /* The staging now holds the old level. */
        status = Reload_ClearRegistry(staging, RELOAD_KEEP_EDITS, error);
    if (status == RELOAD_ERROR_UNSAVED) /* It has edits, so stay there. */
        Reload_SwapRegistries(registry, staging);
    Reload_FreeRegistry(staging, nullptr);
    return status;
}

int main()
{
    ReloadError error;
    ReloadRegistry registry = Reload_CreateRegistry(nullptr, &error);
    if (Reload_Mount(registry, "sample.rpg", &error) != RELOAD_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ReloadResource heroes =
        Reload_Acquire(registry, Reload_DocumentType(), "heroes.reld", nullptr, &error);
    ReloadNode root = Reload_DocumentRoot(Reload_ResourceDocument(heroes));
    printf("%zu heroes\n", Reload_NumChildren(root));

    static const char *const levels[][3] = {{"general.reld", "missing.reld"}, {"general.reld"}};
    for (size_t i = 0; i < 2; i++) {
        ReloadStatus status = enter_level(registry, levels[i], &error);
        printf("%s; the heroes are %s\n", Reload_StatusText(status),
               Reload_IsResource(heroes) ? "still there" : "gone");
    }
    return Reload_FreeRegistry(registry, nullptr) != RELOAD_OK;
}
