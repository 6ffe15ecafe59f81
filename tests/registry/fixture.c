#include "registry/fixture.h"

#include <time.h>
#include <utime.h>

ReloadRegistry registry;
ReloadError error;
void (*on_event)(const ReloadEvent *event);

static struct bytes heard;
static struct test_heap heap;

static void listen(void *context, const ReloadEvent *event)
{
    static const char *const kinds[] = {"", "reloaded", "failed", "recovered", "held"};
    (void)context;
    bytes_print(&heard, "%s%s %s", heard.size ? ", " : "", kinds[event->kind],
                Reload_ResourceName(event->resource));
    if (event->error)
        error = *event->error;
    if (on_event)
        on_event(event);
}

void fixture_restart(ReloadRegistryOptions options)
{
    Reload_FreeRegistry(registry, nullptr);
    options.listener = listen;
    if (!options.document.allocator.reallocate)
        options.document.allocator = test_allocator(&heap);
    registry = Reload_CreateRegistry(&options, nullptr);
    assert_ok(Reload_Mount(registry, ".", nullptr));
}

void fixture_start()
{
    scratch_enter();
    fixture_restart((ReloadRegistryOptions){});
}

void fixture_stop()
{
    on_event = nullptr;
    things.on_dtor = nullptr;
    Reload_FreeRegistry(registry, nullptr);
    bytes_free(&heard);
    scratch_leave();
    cr_assert_eq(things.alive, 0);
    cr_assert_eq(heap.blocks, 0);
}

const char *events()
{
    bool any = heard.size;
    heard.size = 0;
    return any ? heard.data : "";
}

const char *sweep()
{
    assert_ok(Reload_SweepRegistry(registry, nullptr));
    return events();
}

ReloadResource try_acquire(const ReloadResourceType *type, const char *name)
{
    return Reload_Acquire(registry, type, name, nullptr, &error);
}

ReloadResource acquire_with(const ReloadResourceType *type, const char *name,
                            ReloadResourceOptions options)
{
    ReloadResource resource = Reload_Acquire(registry, type, name, &options, &error);
    if (!Reload_IsResource(resource))
        cr_assert_fail("%s", error.message);
    return resource;
}

ReloadResource acquire(const char *name)
{
    return acquire_with(&thing_type, name, (ReloadResourceOptions){});
}

ReloadResource acquire_document(const char *name)
{
    return acquire_with(Reload_DocumentType(), name, (ReloadResourceOptions){});
}

ReloadResource add(const char *name, int value)
{
    ReloadResource resource = Reload_AddResource(registry, &thing_type, name,
                                                 &(struct thing){.value = value}, nullptr, &error);
    assert_ok(Reload_ResourceStatus(resource));
    return resource;
}

ReloadResourceInfo info_of(ReloadResource resource)
{
    ReloadResourceInfo info;
    assert_ok(Reload_DescribeResource(resource, &info));
    return info;
}

void edit(ReloadResource thing, int value)
{
    ((struct thing *)Reload_EditResource(thing, &thing_type))->value = value;
}

ReloadNode root_of(ReloadResource document)
{
    return Reload_DocumentRoot(Reload_ResourceDocument(document));
}

bool same_resource(ReloadResource a, ReloadResource b)
{
    return Reload_IsResource(a) && a.opaque.slot == b.opaque.slot && a.opaque.key == b.opaque.key;
}

struct bytes game_build(int a, int b)
{
    struct bytes game = {}, first = thing_build(a, nullptr), second = thing_build(b, nullptr);
    build_lump(&game, "A", first.data, first.size);
    build_lump(&game, "B", second.data, second.size);
    bytes_free(&first);
    bytes_free(&second);
    return game;
}

void game_write(const char *path, int a, int b)
{
    struct bytes game = game_build(a, b);
    test_write_file(path, game.data, game.size);
    bytes_free(&game);
}

void set_age(const char *path, int seconds)
{
    /* One "now" for the whole test, so that the same age is the same time. */
    static time_t now;
    if (!now)
        now = time(nullptr);
    cr_assert_eq(utime(path, &(struct utimbuf){now - seconds, now - seconds}), 0);
}
