/* Every allocation and every read, failed in turn: once, and from then on. */
#include "support/calls.h"
#include "support/suite.h"

#include <sys/stat.h>

SCRATCH_SUITE(injection);

enum {
    CLONE = NODE_CALLS,
    CLONE_ELSEWHERE,
    LOAD_ALL,
    MANY_NAMES,
    SAVE_TO_MEMORY,
    SAVE_COMPACT,
    SAVE_TO_FILE,
    SAVE_TO_LUMP,
    SAVE_LUMPS,
    OPERATIONS
};

/* What one attempt runs on. Either of its faults may be armed. */
struct trial {
    struct test_heap heap;
    struct test_input input;
    ReloadDoc doc;
    ReloadNode node, other;
};

/* As CALLS_SKETCH, with enough siblings for an index, many levels and a long name. */
static struct bytes build_fixture()
{
    SCOPED struct bytes sketch = {};
    bytes_print(&sketch, "r{b a=#2000{c{deep=#1500}");
    for (int i = 0; i < 70; i++)
        bytes_print(&sketch, " n%d='%0100d'", i % 20, i);
    bytes_print(&sketch, " b=2 b='%%EB'} b=7 other");
    for (int i = 0; i < 80; i++)
        bytes_print(&sketch, i < 40 ? "{x" : "}");
    bytes_print(&sketch, " n%01100d}", 0);
    return sketch_build(sketch.data);
}

static void begin_trial(struct trial *trial, struct bytes stored, bool windowed)
{
    *trial = (struct trial){.input = {.data = stored.data, .size = stored.size}};
    ReloadReader reader = test_reader(&trial->input);
    ReloadOptions options = {.whole_read_limit = windowed,
                             .window_size = 512,
                             .allocator = test_allocator(&trial->heap)};
    trial->doc = Reload_LoadDocumentFromReader(&reader, &options, nullptr);
    trial->node = descend(Reload_DocumentRoot(trial->doc), "a");
    trial->other = descend(Reload_DocumentRoot(trial->doc), "other");
}

static ReloadStatus save_to_memory(ReloadDoc doc, bool compact, struct bytes *answer)
{
    void *bytes = nullptr;
    size_t size = 0;
    ReloadSaveOptions options = {.compact_names = compact};
#ifdef HAVE_ZLIB
    options.gzip = compact;
#endif
    ReloadStatus status = Reload_SaveDocumentToMemory(doc, &bytes, &size, &options, nullptr);
    bytes_append(answer, bytes, size);
    Reload_FreeBytes(bytes);
    return status;
}

static ReloadStatus save_to_disk(size_t operation, ReloadDoc doc, struct bytes *answer)
{
    const ReloadSaveOptions options = {.no_sync = true};
    const ReloadLumpChange changes[] = {{.name = "game.rpg", .document = doc},
                                        {.name = "second", .document = doc}};
    (void)remove("second");
    (void)remove("game.rpg");
    if (operation == SAVE_TO_FILE)
        sketch_write("game.rpg", "old");
    else
        write_game("game.rpg", "A", "a", nullptr);
    SCOPED struct bytes before = test_read_file("game.rpg");
    ReloadStatus status =
        operation == SAVE_LUMPS
            ? Reload_SaveLumps(".", changes, 2, &options, nullptr)
            : Reload_SaveDocument(doc, operation == SAVE_TO_FILE ? "game.rpg" : "game.rpg/b",
                                  &options, nullptr);
    SCOPED struct bytes after = test_read_file("game.rpg");
    if (status != RELOAD_OK) {
        assert_text(test_list_folder("."), "game.rpg");
        cr_assert(bytes_equal(before, after.data, after.size));
    }
    bytes_append(answer, after.data, after.size);
    return status;
}

static ReloadStatus clone_from_elsewhere(ReloadDoc doc, const char *sketch, struct bytes *answer)
{
    ReloadDoc source = sketch_load(sketch);
    ReloadNode clone = Reload_CloneNodeTree(Reload_DocumentRoot(source), doc);
    sketch_append(answer, clone);
    Reload_FreeDocument(source);
    return Reload_NodeStatus(clone);
}

static ReloadStatus operate(size_t operation, struct trial *trial, struct bytes *answer)
{
    if (operation < NODE_CALLS) {
        /* An index is built when a look-up is repeated. */
        for (int i = 0; i < 2 && operation < READING_CALLS; i++) {
            SCOPED struct bytes unused = {};
            call_on_node(operation, trial->node, trial->other, &unused);
        }
        return call_on_node(operation, trial->node, trial->other, answer);
    }
    if (operation == CLONE) {
        ReloadNode clone = Reload_CloneNodeTree(Reload_DocumentRoot(trial->doc), trial->doc);
        sketch_append(answer, clone);
        return Reload_NodeStatus(clone);
    }
    if (operation == CLONE_ELSEWHERE)
        return clone_from_elsewhere(trial->doc, PARTY, answer);
    if (operation == MANY_NAMES)
        return clone_from_elsewhere(trial->doc, "A{B C D E F G H I J K L M N O P=#2000}", answer);
    if (operation == LOAD_ALL)
        return Reload_LoadAllAndClose(trial->doc);
    return operation < SAVE_TO_FILE ? save_to_memory(trial->doc, operation == SAVE_COMPACT, answer)
                                    : save_to_disk(operation, trial->doc, answer);
}

/* Adds the document to the operation's answer, and frees it. */
static void end_trial(struct trial *trial, struct bytes *outcome)
{
    SCOPED struct bytes saved = saved_bytes(trial->doc, nullptr);
    bytes_append(outcome, saved.data, saved.size);
    sketch_append(outcome, Reload_DocumentRoot(trial->doc));
    assert_ok(Reload_LoadAllAndClose(trial->doc));
    bytes_print(outcome, "%zu nodes", statistics_of(Reload_DocumentRoot(trial->doc)).nodes);
    assert_ok(Reload_FreeDocument(trial->doc));
    cr_assert(trial->heap.blocks == 0 && trial->input.closes == 1);
}

struct plan {
    size_t operation;
    bool windowed, reads;
    struct fault fault;
};

/*
 * After a failure, the same call must succeed as if for the first time. Returns true if it
 * struck.
 */
static bool run_trial(struct bytes stored, struct plan plan, struct bytes *outcome)
{
    struct trial trial;
    begin_trial(&trial, stored, plan.windowed);
    struct fault *fault = plan.reads ? &trial.input.fault : &trial.heap.fault;
    *fault = plan.fault;
    ReloadStatus status = operate(plan.operation, &trial, outcome);
    bool struck = fault->failures > 0;
    *fault = (struct fault){};
    if (status == RELOAD_OK && plan.operation < READING_CALLS)
        status = Reload_DocumentStatus(trial.doc, nullptr);
    if (status != RELOAD_OK || (struck && outcome->size == 0 && plan.operation == GET_NODE_PATH)) {
        cr_assert(struck && (status == RELOAD_OK ||
                             status == (plan.reads ? RELOAD_ERROR_IO : RELOAD_ERROR_NO_MEMORY)),
                  "operation %zu gave %d", plan.operation, status);
        assert_ok(Reload_ClearDocumentStatus(trial.doc));
        SCOPED struct bytes saved = saved_bytes(trial.doc, nullptr);
        cr_assert(bytes_equal(saved, stored.data, stored.size) &&
                      !Reload_HasUnsavedEdits(trial.doc),
                  "operation %zu", plan.operation);
        outcome->size = 0;
        assert_ok(operate(plan.operation, &trial, outcome));
    }
    end_trial(&trial, outcome);
    return struck;
}

static size_t fail_in_turn(bool reads, bool windowed)
{
    SCOPED struct bytes stored = build_fixture();
    size_t failures = 0;
    for (size_t operation = 0; operation < OPERATIONS; operation++) {
        SCOPED struct bytes expected = {};
        run_trial(stored, (struct plan){operation, windowed, reads, {}}, &expected);
        bool struck = true;
        for (size_t turn = 2; struck; turn++, failures += struck) {
            SCOPED struct bytes outcome = {};
            struck = run_trial(
                stored,
                (struct plan){operation, windowed, reads, {.at = turn / 2, .sticky = turn % 2}},
                &outcome);
            cr_assert(bytes_equal(outcome, expected.data, expected.size), "operation %zu, call %zu",
                      operation, turn / 2);
        }
    }
    return failures;
}

Test(injection, a_call_that_runs_out_of_memory_changes_and_leaks_nothing)
{
    cr_assert_gt(fail_in_turn(false, false), 100);
    cr_assert_gt(fail_in_turn(false, true), 100);
}

Test(injection, a_call_whose_read_fails_changes_and_leaks_nothing)
{
    cr_assert_gt(fail_in_turn(true, true), 100);
}

static void write_every_kind_of_source(struct bytes stored)
{
    SCOPED struct bytes archive = {};
    for (int i = 0; i < 40; i++)
        build_lump(&archive, i < 39 ? "PART" : "DOC", stored.data, i < 39 ? 300 : stored.size);
    SCOPED struct bytes gzip = build_gzip(stored.data, stored.size);
    SCOPED struct bytes gzip_archive = build_gzip(archive.data, archive.size);
    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    test_write_file("game.rpgdir/doc", stored.data, stored.size);
    test_write_file("game.rpg", archive.data, archive.size);
    test_write_file("doc.gz", gzip.data, gzip.size);
    test_write_file("game.gz", gzip_archive.data, gzip_archive.size);
}

#ifdef HAVE_ZLIB
enum { KINDS_OF_SOURCE = 4 };
#else
enum { KINDS_OF_SOURCE = 2 };
#endif

Test(injection, opening_and_walking_survive_each_failed_allocation_in_every_mode)
{
    static const char *const paths[] = {"game.rpgdir/doc", "game.rpg/doc", "doc.gz", "game.gz/doc"};
    SCOPED struct bytes stored = build_fixture();
    struct tally expected = tally_by_decoding(stored.data, stored.size);
    write_every_kind_of_source(stored);
    int descriptors = test_count_descriptors();
    for (size_t way = 0; way < (size_t)KINDS_OF_SOURCE * LOAD_MODES; way++) {
        const struct load_mode *mode = &load_modes[way % LOAD_MODES];
        bool struck = way / LOAD_MODES < 3 || mode->source == FROM_PATH;
        for (size_t turn = 2; struck; turn++) {
            struct test_heap heap = {.fault = {.at = turn / 2, .sticky = turn % 2}};
            ReloadDoc doc =
                load_in_mode(mode, paths[way / LOAD_MODES],
                             &(ReloadOptions){.allocator = test_allocator(&heap)}, nullptr);
            struct tally found = tally_by_walking(Reload_DocumentRoot(doc));
            struck = heap.fault.failures;
            cr_assert(tallies_match(found, expected) ||
                          (struck && found.status == RELOAD_ERROR_NO_MEMORY),
                      "way %zu, turn %zu: %d", way, turn, found.status);
            Reload_FreeDocument(doc);
            cr_assert_eq(heap.blocks, 0, "way %zu, turn %zu", way, turn);
        }
    }
    cr_assert_eq(test_count_descriptors(), descriptors);
}

Test(injection, opening_and_walking_survive_each_failed_read)
{
    static const char *const paths[] = {"game.rpgdir/doc", "doc.gz"};
    SCOPED struct bytes stored = build_fixture();
    struct tally expected = tally_by_decoding(stored.data, stored.size);
    write_every_kind_of_source(stored);
    for (size_t way = 0; way < (size_t)2 * KINDS_OF_SOURCE; way++) {
        SCOPED struct bytes file = test_read_file(paths[way / 4]);
        for (size_t turn = 2, failures = 1; failures; turn++) {
            struct test_heap heap = {};
            struct test_input input = {file.data, file.size,
                                       .fault = {.at = turn / 2, .sticky = turn % 2}};
            ReloadReader reader = test_reader(&input);
            ReloadOptions options = {.no_delay = way & 1,
                                     .whole_read_limit = way & 2 ? RELOAD_NO_WHOLE_READS : 0,
                                     .window_size = 512,
                                     .allocator = test_allocator(&heap)};
            ReloadDoc doc = Reload_LoadDocumentFromReader(&reader, &options, nullptr);
            struct tally found = tally_by_walking(Reload_DocumentRoot(doc));
            failures = input.fault.failures;
            assert_status(Reload_DocumentStatus(doc, nullptr),
                          failures ? RELOAD_ERROR_IO : RELOAD_OK);
            cr_assert(failures ? found.status == RELOAD_ERROR_IO : tallies_match(found, expected));
            Reload_FreeDocument(doc);
            cr_assert(heap.blocks == 0 && input.closes == 1, "way %zu, turn %zu", way, turn);
        }
    }
}

/* Opens an archive, copies its last lump and walks it. Returns true if a fault struck. */
static bool use_archive(const char *path, int way, struct fault fault, struct tally expected)
{
    SCOPED struct bytes stored = way ? test_read_file(path) : (struct bytes){};
    struct test_heap heap = {.fault = way < 3 ? fault : (struct fault){}};
    struct test_input input = {stored.data, stored.size, way < 3 ? (struct fault){} : fault, 0, 0};
    ReloadReader reader = test_reader(&input);
    ReloadOptions options = {
        .whole_read_limit = way == 4, .allocator = test_allocator(&heap), .salvage = true};
    ReloadArchive archive =
        way == 0   ? Reload_OpenArchive(path, &options, nullptr)
        : way == 1 ? Reload_OpenArchiveFromMemory(stored.data, stored.size, &options, nullptr)
                   : Reload_OpenArchiveFromReader(&reader, &options, nullptr);
    SCOPED struct bytes copy = {};
    ReloadWriter writer = bytes_writer(&copy);
    ReloadStatus copied = Reload_CopyLump(archive, Reload_NumLumps(archive) - 1, &writer, nullptr);
    ReloadDoc doc = Reload_LoadLump(archive, Reload_NumLumps(archive) - 1, &options, nullptr);
    Reload_CloseArchive(archive);
    struct tally found = tally_by_walking(Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);

    bool struck = heap.fault.failures || input.fault.failures;
    ReloadStatus failure = way < 3 ? RELOAD_ERROR_NO_MEMORY : RELOAD_ERROR_IO;
    cr_assert(copied == RELOAD_OK ? tallies_match(tally_by_decoding(copy.data, copy.size), expected)
                                  : struck && copied == failure);
    cr_assert(tallies_match(found, expected) || (struck && found.status == failure));
    cr_assert(heap.blocks == 0 && input.closes == (way >= 2));
    return struck;
}

Test(injection, archives_survive_each_failed_allocation_and_read)
{
    static const char *const paths[] = {"game.rpgdir", "game.rpg", "game.gz"};
    SCOPED struct bytes stored = build_fixture();
    struct tally expected = tally_by_decoding(stored.data, stored.size);
    write_every_kind_of_source(stored);
    for (size_t kind = 0; kind < 1 + KINDS_OF_SOURCE / 2; kind++) {
        for (int way = 0; way < (kind ? 5 : 1); way++) {
            size_t turn = 2;
            while (use_archive(paths[kind], way, (struct fault){.at = turn / 2, .sticky = turn % 2},
                               expected))
                turn++;
            cr_assert_gt(turn, 2);
        }
    }
}

Test(injection, creating_a_document_survives_each_failed_allocation)
{
    for (size_t at = 1;; at++) {
        struct test_heap heap = {.fault.at = at};
        ReloadDoc doc =
            Reload_CreateDocument(&(ReloadOptions){.allocator = test_allocator(&heap)}, nullptr);
        ReloadStatus status = Reload_SetRootNode(doc, Reload_CreateNode(doc, "r"));
        Reload_FreeDocument(doc);
        assert_status(status, heap.fault.failures ? RELOAD_ERROR_NO_MEMORY : RELOAD_OK);
        cr_assert_eq(heap.blocks, 0);
        if (status == RELOAD_OK)
            break;
    }
}
