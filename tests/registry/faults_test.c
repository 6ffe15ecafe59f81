/* Every allocation and every system call is failed in turn, once and from then on. */
#include "registry/fixture.h"
#include "source/system_calls.h"

#include <errno.h>
#include <unistd.h>

REGISTRY_SUITE(faults);

/* One of each way to be loaded. All have the same value. */
static const struct {
    const char *name;
    bool is_document, lazy;
} wanted[] = {{"needy", false, false},    {"listed", true, false},     {"game.rpg/a", false, false},
              {"game.rpg/b", true, true}, {"game.rpg/b", true, false}, {"loose", true, true}};
enum { WANTED = sizeof wanted / sizeof wanted[0] };

static struct test_heap heap;
static ReloadResource held[WANTED];

static void write_all(int value)
{
    game_write("new.rpg", value, value);
    cr_assert_eq(rename("new.rpg", "game.rpg"), 0);
    thing_write("needy", value, value == 1 ? "needed" : "game.rpg/a");
    thing_write("needed", value, nullptr);
    thing_write("loose", value, nullptr);
}

static ReloadStatus acquire_wanted(size_t i)
{
    held[i] =
        Reload_Acquire(registry, wanted[i].is_document ? Reload_DocumentType() : &thing_type,
                       wanted[i].name, &(ReloadResourceOptions){.lazy = wanted[i].lazy}, &error);
    return Reload_ResourceStatus(held[i]);
}

static void begin(bool loaded)
{
    write_all(1);
    test_write_text("manifest.kdl", "manifest { listed \"game.rpg/a\" }");
    fixture_restart((ReloadRegistryOptions){.document = {.whole_read_limit = RELOAD_NO_WHOLE_READS,
                                                         .allocator = test_allocator(&heap)}});
    if (loaded)
        assert_ok(Reload_UseManifest(registry, "manifest.kdl", nullptr));
    for (size_t i = 0; loaded && i < WANTED; i++)
        assert_ok(acquire_wanted(i));
}

struct trial {
    bool of_memory;
    struct fault fault;
};

static void strike(const struct trial *trial)
{
    if (trial->of_memory)
        heap.fault = trial->fault;
    else
        system_calls = (struct system_calls){.watching = true, .fault = trial->fault, .code = EIO};
}

static void relent(struct trial *trial)
{
    trial->fault = trial->of_memory ? heap.fault : system_calls.fault;
    heap.fault = (struct fault){};
    system_calls.watching = false;
}

static void assert_struck(const struct trial *trial, ReloadStatus status)
{
    assert_status(status, trial->of_memory ? RELOAD_ERROR_NO_MEMORY : RELOAD_ERROR_IO);
}

static void fail_each_step(void (*scene)(struct trial *trial))
{
    int descriptors = test_count_descriptors();
    for (int kind = 0; kind < 4; kind++) {
        struct trial trial = {.of_memory = kind & 1};
        do {
            trial.fault = (struct fault){.at = trial.fault.at + 1, .sticky = kind & 2};
            scene(&trial);
            assert_ok(Reload_FreeRegistry(registry, nullptr));
            events();
            cr_assert(heap.blocks == 0 && things.alive == 0);
            cr_assert_eq(test_count_descriptors(), descriptors);
        } while (trial.fault.failures);
        cr_assert_gt(trial.fault.at, 5);
    }
}

static void load(struct trial *trial)
{
    begin(false);
    strike(trial);
    ReloadStatus status = Reload_UseManifest(registry, "manifest.kdl", &error);
    size_t count = 0, next = 0;
    while (status == RELOAD_OK && next < WANTED) {
        count = Reload_CountResources(registry, nullptr);
        status = acquire_wanted(next++);
    }
    relent(trial);
    if (status != RELOAD_OK) {
        assert_struck(trial, status);
        assert_status(error.status, status);
        cr_assert_eq(Reload_CountResources(registry, nullptr), count);
    }
    assert_ok(Reload_UseManifest(registry, "manifest.kdl", nullptr));
    for (size_t i = 0; i < WANTED; i++)
        cr_assert(acquire_wanted(i) == RELOAD_OK && value_of(held[i]) == 1, "%s", error.message);
}

Test(faults, a_first_load_that_fails_leaves_nothing_behind_and_can_be_repeated)
{
    fail_each_step(load);
}

static void reload(struct trial *trial)
{
    begin(true);
    write_all(2);
    test_write_text("manifest.kdl", "manifest { listed \"needed\" }");
    strike(trial);
    assert_ok(Reload_SweepRegistry(registry, nullptr));
    relent(trial);
    for (size_t i = 0; i < WANTED; i++)
        cr_assert_eq(value_of(held[i]), Reload_ResourceVersion(held[i]) == 1 ? 1 : 2);
    sweep();
    for (size_t i = 0; i < WANTED; i++) {
        assert_ok(Reload_ResourceStatus(held[i]));
        cr_assert_eq(value_of(held[i]), 2, "%s, at %zu", wanted[i].name, trial->fault.at);
    }
    assert_contains(info_of(held[1]).path, "/needed");
}

Test(faults, a_reload_that_fails_keeps_the_old_contents_and_is_made_up_for_unprompted)
{
    fail_each_step(reload);
}

static void save(struct trial *trial)
{
    begin(true);
    ReloadResource resource = held[1];
    ReloadDoc doc = sketch_load("thing=5");
    assert_ok(Reload_SwapResourceContents(resource, Reload_DocumentType(), &doc));
    Reload_FreeDocument(doc);
    strike(trial);
    ReloadStatus status =
        Reload_SaveResource(resource, &(ReloadSaveOptions){.no_sync = true}, nullptr);
    relent(trial);
    if (status != RELOAD_OK)
        assert_struck(trial, status);
    cr_assert_eq(info_of(resource).unsaved, status != RELOAD_OK);
    sweep();
    cr_assert_eq(value_of(resource), 5);
    cr_assert_eq(value_of(held[2]), status == RELOAD_OK ? 5 : 1);
}

Test(faults, a_save_that_fails_keeps_the_edits_and_the_old_file)
{
    fail_each_step(save);
}

Test(faults, a_file_that_could_not_be_opened_is_reported_once_and_read_when_it_can_be)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    thing_write("a", 2, nullptr);
    usleep(100000); /* or it would be read again merely for being so new */
    system_calls = (struct system_calls){
        .watching = true, .fault = {.at = 1, .sticky = true}, .code = EMFILE, .only = "open"};
    assert_text(sweep(), "failed a");
    assert_text(sweep(), "");
    system_calls.watching = false;
    assert_text(sweep(), "reloaded a");
    cr_assert_eq(value_of(a), 2);
}
