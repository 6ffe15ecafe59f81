/* A game loop that sees edits to its data. Usage: 09_game_loop [GAME [FRAMES]]; 0 is for ever. */
#include <reload/reload.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct leader {
    int64_t id;
    int64_t level;
    char name[32];
};

static ReloadStatus init_leader(void *block, const void *arguments, ReloadError *)
{
    ((struct leader *)block)->id = *(const int64_t *)arguments;
    return RELOAD_OK;
}

static ReloadStatus load_leader(void *block, const ReloadSource *source, ReloadError *error)
{
    struct leader *leader = block;
    ReloadDoc doc =
        Reload_LoadDocumentFromMemory(source->bytes, source->size, source->options, error);
    ReloadNode hero = Reload_GetChildByContent(Reload_DocumentRoot(doc), leader->id, "hero");
    ReloadStatus status = Reload_NodeStatus(hero);
    leader->level = Reload_GetChildNodeInt(hero, "default_level", 1);
    snprintf(leader->name, sizeof leader->name, "%s", Reload_GetChildNodeText(hero, "name", "?"));
    Reload_FreeDocument(doc);
    return status;
}

static const ReloadResourceType leader_type = {
    .name = "leader", .size = sizeof(struct leader), .init = init_leader, .reload = load_leader};

RELOAD_RESOURCE_ACCESSOR(leader_of, struct leader, &leader_type)

static void on_event(void *, const ReloadEvent *event)
{
    if (event->kind == RELOAD_EVENT_FAILED)
        fprintf(stderr, "keeping the old data: %s\n", event->error->message);
}

static void play(ReloadRegistry registry, ReloadResource leader, ReloadExit way_out, long frames)
{
    uint64_t shown = 0;
    for (long frame = 1; !Reload_SleepUnlessExiting(way_out, 16); frame++) {
        Reload_PollRegistry(registry, nullptr);
        if (Reload_ResourceVersion(leader) != shown) {
            shown = Reload_ResourceVersion(leader);
            printf("%s, level %" PRId64 "\n", leader_of(leader)->name, leader_of(leader)->level);
            fflush(stdout);
        }
        if (frame == frames)
            Reload_RequestExit(way_out, nullptr);
    }
    Reload_WaitForExit(way_out, RELOAD_FOREVER, nullptr);
}

int main(int argc, char **argv)
{
    const char *game = argc > 1 ? argv[1] : "sample.rpg";
    long frames = argc > 2 ? strtol(argv[2], nullptr, 10) : 3;

    ReloadExit way_out = Reload_CreateExit(nullptr, nullptr);
    Reload_CatchExitSignals();

    ReloadError error;
    ReloadRegistryOptions options = {.listener = on_event, .exit = way_out};
    ReloadRegistry registry = Reload_CreateRegistry(&options, &error);
    ReloadStatus status = Reload_Mount(registry, game, &error);
    if (status == RELOAD_OK) {
        int64_t id = 0;
        ReloadResourceOptions first_hero = {.arguments = &id, .arguments_size = sizeof id};
        ReloadResource leader =
            Reload_Acquire(registry, &leader_type, "heroes.reld", &first_hero, &error);
        status = Reload_ResourceStatus(leader);
        if (status == RELOAD_OK)
            play(registry, leader, way_out, frames);
        Reload_Release(leader);
    }
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);
    Reload_FreeRegistry(registry, nullptr);
    Reload_FreeExit(way_out);
    return status != RELOAD_OK;
}
