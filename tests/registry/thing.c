#include "registry/thing.h"

struct things things;

static ReloadStatus init(void *block, const void *arguments, ReloadError *)
{
    static const unsigned char zeros[sizeof(struct thing)];
    struct thing *thing = block;
    REQUIRE(memcmp(block, zeros, sizeof zeros) == 0);
    thing->argument = arguments ? *(const int *)arguments : 0;
    thing->counted = true;
    things.alive++;
    return RELOAD_OK;
}

static ReloadStatus reload(struct thing *thing, const ReloadResourceType *needed_type,
                           const ReloadSource *source, ReloadError *error)
{
    things.reloads++;
    if (things.on_reload)
        things.on_reload(thing, source);
    ReloadDoc doc =
        Reload_LoadDocumentFromMemory(source->bytes, source->size, source->options, error);
    if (!Reload_IsDocument(doc))
        return error->status;
    ReloadStatus status = RELOAD_OK;
    const char *needs = Reload_GetChildNodeStr(Reload_DocumentRoot(doc), "needs", nullptr);
    if (needs) {
        thing->needed = Reload_Acquire(source->registry, needed_type, needs, nullptr, error);
        status = Reload_IsResource(thing->needed) ? RELOAD_OK : error->status;
    }
    thing->value = Reload_GetInteger(Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
    return status == RELOAD_OK && !thing->value ? RELOAD_ERROR_RANGE : status;
}

static ReloadStatus reload_thing(void *block, const ReloadSource *source, ReloadError *error)
{
    return reload(block, &thing_type, source, error);
}

static ReloadStatus reload_follower(void *block, const ReloadSource *source, ReloadError *error)
{
    struct thing *thing = block;
    ReloadStatus status = reload(thing, &follower_type, source, error);
    if (Reload_IsResource(thing->needed))
        thing->value += value_of(thing->needed);
    return status == RELOAD_OK && !thing->value ? RELOAD_ERROR_RANGE : status;
}

static void dtor(void *block)
{
    struct thing *thing = block;
    /* Dependents go first, so whatever it acquired must still be there. */
    REQUIRE(!thing->needed.opaque.slot || Reload_IsResource(thing->needed));
    things.alive -= thing->counted;
    things.dtors++;
    if (things.on_dtor)
        things.on_dtor(thing);
}

#define THING_TYPE .size = sizeof(struct thing), .init = init, .dtor = dtor

const ReloadResourceType thing_type = {"thing", THING_TYPE, .reload = reload_thing};
const ReloadResourceType lasting_type = {"lasting thing", THING_TYPE, .reload = reload_thing,
                                         .persistent = true};
const ReloadResourceType follower_type = {"follower", THING_TYPE, .reload = reload_follower,
                                          .follows_dependencies = true};

struct bytes thing_build(int value, const char *needs)
{
    struct builder builder = {};
    builder_add(&builder, "thing", Reload_Integer(value), needs != nullptr);
    if (needs)
        builder_add(&builder, "needs", Reload_String(needs), 0);
    return builder_finish(&builder);
}

void thing_write(const char *path, int value, const char *needs)
{
    struct bytes bytes = thing_build(value, needs);
    test_write_file(path, bytes.data, bytes.size);
    bytes_free(&bytes);
}

int64_t value_of(ReloadResource resource)
{
    const ReloadResourceType *types[] = {&thing_type, &lasting_type, &follower_type};
    for (size_t i = 0; i < sizeof types / sizeof types[0]; i++) {
        const struct thing *thing = Reload_GetResource(resource, types[i]);
        if (thing)
            return thing->value;
    }
    ReloadNode root = Reload_DocumentRoot(Reload_ResourceDocument(resource));
    return Reload_IsNode(root) ? Reload_GetInteger(root) : -1;
}
