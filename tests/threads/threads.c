/* What may be done from several threads at once. It is a plain program, to run under TSan. */
#include "support/support.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, ITEMS = 300 };

struct task {
    void (*work)(void *shared, size_t number);
    void *shared;
    size_t number;
    pthread_barrier_t *start;
};

static void *run_task(void *argument)
{
    const struct task *task = argument;
    pthread_barrier_wait(task->start);
    task->work(task->shared, task->number);
    return nullptr;
}

static void run_at_once(void (*work)(void *shared, size_t number), void *shared)
{
    pthread_t threads[THREADS];
    struct task tasks[THREADS];
    pthread_barrier_t start;
    REQUIRE(pthread_barrier_init(&start, nullptr, THREADS) == 0);
    for (size_t i = 0; i < THREADS; i++) {
        tasks[i] = (struct task){work, shared, i, &start};
        REQUIRE(pthread_create(&threads[i], nullptr, run_task, &tasks[i]) == 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], nullptr) == 0);
    pthread_barrier_destroy(&start);
}

static void require_sketch(ReloadNode node, const char *expected)
{
    SCOPED struct bytes sketch = {};
    sketch_append(&sketch, node);
    REQUIRE(strcmp(sketch.data, expected) == 0);
}

static void use_own_documents(void *archive, size_t number)
{
    char path[32];
    (void)snprintf(path, sizeof path, "game.rpg/%zu", number);
    for (int round = 0; round < 25; round++) {
        ReloadOptions options = {.whole_read_limit = (size_t)round % 2, .window_size = 256};
        ReloadDoc lump = Reload_LoadLump(*(ReloadArchive *)archive, THREADS, &options, nullptr);
        ReloadDoc own = Reload_LoadDocument(path, &options, nullptr);
        ReloadNode counter = Reload_DocumentRoot(own);
        char magic[4];
        REQUIRE(Reload_ReadLump(*(ReloadArchive *)archive, number, 0, magic, 4, nullptr) ==
                RELOAD_OK);
        require_sketch(Reload_CloneNodeTree(Reload_DocumentRoot(lump), own), PARTY);
        REQUIRE(Reload_GetInteger(counter) == round &&
                Reload_SetInteger(counter, round + 1) == RELOAD_OK);
        REQUIRE(Reload_SaveDocument(own, path, &(ReloadSaveOptions){.no_sync = true}, nullptr) ==
                RELOAD_OK);
        REQUIRE(Reload_FreeDocument(lump) == RELOAD_OK && Reload_FreeDocument(own) == RELOAD_OK);
    }
}

static void different_documents_of_one_archive_load_and_save_at_once()
{
    write_game("game.rpg", "0", "n=0", "1", "n=0", "2", "n=0", "3", "n=0", "PARTY", PARTY, nullptr);
    ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, nullptr);
    run_at_once(use_own_documents, &archive);
    REQUIRE(Reload_CloseArchive(archive) == RELOAD_OK);
}

struct shared_list {
    ReloadNode list;
    struct bytes stored;
    struct tally expected;
    const char *texts[THREADS][ITEMS];
};

/* Most of these calls build something on first use. */
static void read_shared_list(void *argument, size_t number)
{
    struct shared_list *shared = argument;
    for (size_t step = 0; step < ITEMS; step++) {
        size_t i = number % 2 ? step : ITEMS - 1 - step;
        char text[32];
        ReloadNode item =
            Reload_GetChildByContent(shared->list, (int64_t)i, number < 2 ? "item" : nullptr);
        REQUIRE(Reload_SameNode(item, Reload_NamedChildByIndex(shared->list, "item", i)));
        REQUIRE(Reload_CountChildren(shared->list, "item") == ITEMS);
        shared->texts[number][i] = Reload_GetString(item, nullptr);
        REQUIRE(strtoul(shared->texts[number][i], nullptr, 10) == i);
        REQUIRE(strcmp(Reload_GetChildNodeText(item, "name", ""), "Zo\xC3\xAB") == 0);
        REQUIRE(Reload_GetNodePath(item, text, sizeof text) ==
                strlen("/item[]") + strlen(shared->texts[number][i]));
    }
    ReloadDoc own = Reload_CreateDocument(nullptr, nullptr);
    REQUIRE(
        tallies_match(tally_by_walking(Reload_CloneNodeTree(shared->list, own)), shared->expected));
    REQUIRE(tallies_match(tally_by_walking(shared->list), shared->expected));
    SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(shared->list), nullptr);
    REQUIRE(bytes_equal(saved, shared->stored.data, shared->stored.size));
    REQUIRE(Reload_DocumentMemoryUsage(Reload_GetDocument(shared->list)) > 0);
    REQUIRE(Reload_FreeDocument(own) == RELOAD_OK);
}

static void a_loaded_document_is_read_by_many()
{
    static struct shared_list shared;
    SCOPED struct bytes large = bytes_pattern(5000);
    struct builder builder = {};
    builder_add(&builder, "list", Reload_Bytes(large.data, large.size), ITEMS);
    for (int i = 0; i < ITEMS; i++) {
        builder_add(&builder, "item", Reload_Integer(i), 1);
        builder_add(&builder, "name", Reload_String("Zo\xEB"), 0);
    }
    shared.stored = builder_finish(&builder);
    shared.expected = tally_by_decoding(shared.stored.data, shared.stored.size);
    test_write_file("list.reld", shared.stored.data, shared.stored.size);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        if (mode->extent == MODE_LAZY)
            continue;
        ReloadDoc doc = load_in_mode(mode, "list.reld", nullptr, nullptr);
        shared.list = Reload_DocumentRoot(doc);
        run_at_once(read_shared_list, &shared);
        for (size_t i = 1; i < THREADS; i++)
            REQUIRE(memcmp(shared.texts[i], shared.texts[0], sizeof shared.texts[0]) == 0);
        REQUIRE(Reload_FreeDocument(doc) == RELOAD_OK);
    }
    bytes_free(&shared.stored);
}

struct stale {
    ReloadDoc doc;
    ReloadNode node;
    atomic_int reusers_done;
};

static void use_or_reuse_slot(void *argument, size_t number)
{
    struct stale *stale = argument;
    if (number > 0) {
        for (int round = 0; round < 1000; round++) {
            ReloadDoc doc = sketch_load("other{x=2}");
            REQUIRE(Reload_FreeChildren(Reload_DocumentRoot(doc)) == RELOAD_OK);
            REQUIRE(Reload_FreeDocument(doc) == RELOAD_OK);
        }
        atomic_fetch_add_explicit(&stale->reusers_done, 1, memory_order_relaxed);
    }
    while (number == 0 &&
           atomic_load_explicit(&stale->reusers_done, memory_order_relaxed) < THREADS - 1) {
        REQUIRE(Reload_GetInteger(stale->node) == 0 && !*Reload_NodeName(stale->node));
        REQUIRE(Reload_NodeStatus(Reload_GetFirstChild(stale->node)) == RELOAD_ERROR_STALE_HANDLE);
        REQUIRE(Reload_SetInteger(stale->node, 3) == RELOAD_ERROR_STALE_HANDLE);
        REQUIRE(Reload_FreeDocument(stale->doc) == RELOAD_ERROR_STALE_HANDLE);
    }
}

static void a_stale_handle_stays_stale_while_its_slot_is_reused()
{
    struct stale stale = {.doc = sketch_load("r{x=1}")};
    stale.node = Reload_GetFirstChild(Reload_DocumentRoot(stale.doc));
    REQUIRE(Reload_FreeDocument(stale.doc) == RELOAD_OK);
    run_at_once(use_or_reuse_slot, &stale);
}

int main()
{
    scratch_enter();
    different_documents_of_one_archive_load_and_save_at_once();
    a_loaded_document_is_read_by_many();
    a_stale_handle_stays_stale_while_its_slot_is_reused();
    REQUIRE(Reload_Shutdown() == 0);
    scratch_leave();
    return 0;
}
