/* Each query under failed allocations and reads, on damaged bytes, and from many threads. */
#include "helpers.h"

#include <pthread.h>

TestSuite(faults, .fini = free_documents);

static const char *const sketches[] = {
    "r{h=0{n=#1500} h=1{a=1} m=1{x} s{a b=1} s{c} i=0 i=0 i=1 i=0 g=1 k=1{int=1 z}"
    " u{w} t{_{x=1 y=1 z=1}}}",
    "r{h=0{n=#1500} h=1{a=2} m=2{x} s{n} s{a b=2} i=1 i=0 i=1 i=1 g=2 k=1{int=1 z} o"
    " u{a} t{_{x=2 y=2 z=1}} h=2{a{b=1}}}",
    "r{h=1{a=1 new='name'} m=1{x} s{a b=1} s{c d} s{n} i=0 i=0 i=1 i=0 g=3 k=1{int=1 z}"
    " u{b} t{_{x=1 y=1 z=2}} h=2{a{b=2}}}",
};

/* Works on lazy copies of the sketches, and writes its answer. */
typedef ReloadStatus query(const ReloadNode roots[3], struct bytes *answer);

static bool note_match(void *context, ReloadNode match)
{
    bytes_print(context, "%s ", Reload_NodeName(match));
    return true;
}

static ReloadStatus select_deeply(const ReloadNode roots[3], struct bytes *answer)
{
    char path[2000];
    (void)snprintf(path, sizeof path, "%*s", (int)sizeof path - 1, "**/*[a=1]/**");
    return Reload_Select(roots[0], path, note_match, answer, nullptr);
}

static ReloadStatus compare(const ReloadNode roots[3], struct bytes *answer)
{
    bool equal = true;
    ReloadCompareOptions options = {.ignore_order = true};
    ReloadStatus status = Reload_CompareNodes(roots[0], roots[1], &options, &equal, nullptr);
    bytes_print(answer, "%d", equal);
    return status;
}

static bool note_change(void *context, const ReloadChange *change)
{
    bytes_print(context, "%d%s ", change->kind, change->path);
    return true;
}

static ReloadStatus diff(const ReloadNode roots[3], struct bytes *answer)
{
    return Reload_DiffNodes(roots[0], roots[1], nullptr, note_change, answer, nullptr);
}

static void note_conflict(void *context, const ReloadConflict *conflict)
{
    bytes_print(context, "%s ", conflict->path);
}

static ReloadStatus merge(const ReloadNode roots[3], struct bytes *answer)
{
    ReloadMergeOptions options = {.on_conflict = note_conflict, .context = answer};
    ReloadNode merged;
    ReloadStatus status = Reload_MergeNodes(roots[0], roots[1], roots[2], &options,
                                            Reload_GetDocument(roots[0]), &merged, nullptr);
    sketch_append(answer, merged);
    return status == RELOAD_ERROR_CONFLICT ? RELOAD_OK : status;
}

static ReloadStatus note_result(ReloadNode node, struct bytes *answer)
{
    sketch_append(answer, node);
    return Reload_NodeStatus(node);
}

static ReloadStatus create(const ReloadNode roots[3], struct bytes *answer)
{
    return note_result(Reload_CreateByPath(roots[0], "h[1]/p[q=text]/t[3]/u", nullptr), answer);
}

static ReloadStatus replace_pair(const ReloadNode roots[3], struct bytes *answer)
{
    return note_result(Reload_SetKeyValueNode(roots[0], "k", 1, 5, "value"), answer);
}

static ReloadStatus add_date(const ReloadNode roots[3], struct bytes *answer)
{
    return note_result(Reload_SetChildNodeDate(roots[0], "saved", 1), answer);
}

static ReloadStatus replace_date(const ReloadNode roots[3], struct bytes *answer)
{
    return note_result(Reload_SetChildNodeDate(roots[0], "m", 1), answer);
}

static query *const queries[] = {select_deeply, compare,      diff,     merge,
                                 create,        replace_pair, add_date, replace_date};

/* Runs a query with one fault planted, or none, and tells whether that struck. */
static bool run_with_fault(query *run, bool in_reads, struct fault fault, struct bytes *expected)
{
    struct test_heap heap = {};
    struct bytes files[3];
    struct test_input inputs[3];
    ReloadNode roots[3];
    for (size_t i = 0; i < 3; i++) {
        files[i] = sketch_build(sketches[i]);
        inputs[i] = (struct test_input){.data = files[i].data, .size = files[i].size};
        ReloadReader reader = test_reader(&inputs[i]);
        ReloadOptions options = {TINY_WINDOW_OPTIONS, .allocator = test_allocator(&heap)};
        roots[i] = Reload_DocumentRoot(Reload_LoadDocumentFromReader(&reader, &options, nullptr));
    }
    ReloadDoc doc = Reload_GetDocument(roots[0]);
    size_t names = Reload_NumNames(doc);
    struct fault *planted = in_reads ? &inputs[0].fault : &heap.fault;
    struct bytes answer = {};
    *planted = fault;
    ReloadStatus status = run(roots, fault.at ? &answer : expected);
    bool struck = planted->failures;
    *planted = (struct fault){};

    if (status != RELOAD_OK) {
        cr_assert(struck);
        assert_status(status, in_reads ? RELOAD_ERROR_IO : RELOAD_ERROR_NO_MEMORY);
        cr_assert(are_equal(roots[0], tree(sketches[0]), nullptr));
        cr_assert_eq(Reload_NumNames(doc), names);
        cr_assert_not(Reload_HasUnsavedEdits(doc));
    } else if (fault.at) {
        assert_text(answer.data, expected->data);
    }
    free_documents();
    cr_assert_eq(heap.blocks, 0);
    bytes_free(&answer);
    for (size_t i = 0; i < 3; i++)
        bytes_free(&files[i]);
    return struck;
}

Test(faults, any_failed_allocation_or_read_is_an_error_that_changes_and_leaks_nothing)
{
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        struct bytes expected = {};
        run_with_fault(queries[i], false, (struct fault){}, &expected);
        for (int kind = 0; kind < 4; kind++) {
            struct fault fault = {.at = 1, .sticky = kind & 1};
            while (run_with_fault(queries[i], kind & 2, fault, &expected))
                fault.at++;
            cr_assert_gt(fault.at, 1);
        }
        bytes_free(&expected);
    }
}

static ReloadNode damaged_tree()
{
    struct bytes file = sketch_build("r{sound{x=1} broken{x=85}}");
    ((char *)memchr(file.data, 85, file.size))[-1] = 99; /* the type */
    return tree_with(file, (ReloadOptions){.name = "bad.reld"});
}

Test(faults, a_damaged_branch_is_neither_equal_nor_different_nor_missing)
{
    ReloadNode sound = tree("r{sound{x=1} broken{x=85}}");
    ReloadNode damaged = damaged_tree();
    ReloadError error;
    for (int mode = 0; mode < 4; mode++) {
        bool equal = mode & 1;
        ReloadCompareOptions options = {.ignore_order = mode & 2};
        assert_status(Reload_CompareNodes(sound, damaged, &options, &equal, &error),
                      RELOAD_ERROR_CORRUPT);
        cr_assert_eq(equal, mode & 1);
        assert_contains(error.message, "bad.reld: byte ");
    }
    struct bytes answer = {};
    assert_status(diff((ReloadNode[3]){sound, damaged}, &answer), RELOAD_ERROR_CORRUPT);
    cr_assert_eq(answer.size, 0);

    assert_tree(Reload_NodeByPath(damaged, "sound/x"), "x=1");
    assert_status(Reload_NodeStatus(Reload_NodeByPath(damaged, "*[x=2]")), RELOAD_ERROR_CORRUPT);
    assert_status(Reload_Select(damaged, "**/y", note_match, &answer, &error),
                  RELOAD_ERROR_CORRUPT);
    assert_contains(error.message, "in /broken");
    assert_status(Reload_NodeStatus(Reload_CreateByPath(damaged, "broken/x", nullptr)),
                  RELOAD_ERROR_CORRUPT);
}

static void *read_everything(void *context)
{
    const ReloadNode *roots = context;
    REQUIRE(count_matches(roots[0], "item[700]") == 1);
    REQUIRE(count_matches(roots[0], "**") == 1001);
    REQUIRE(!are_equal(roots[0], roots[1], &(ReloadCompareOptions){true, true, {}}));
    REQUIRE(count_changes(roots[0], roots[1]) == 100);
    ReloadNode merged;
    ReloadDoc own = Reload_CreateDocument(nullptr, nullptr);
    REQUIRE(Reload_MergeNodes(roots[0], roots[0], roots[1], nullptr, own, &merged, nullptr) ==
            RELOAD_OK);
    REQUIRE(are_equal(merged, roots[1], nullptr));
    return nullptr;
}

Test(faults, many_threads_query_the_same_loaded_documents)
{
    ReloadNode roots[] = {tree_with(build_list(1000), (ReloadOptions){.no_delay = true}),
                          tree_with(build_list(1100), (ReloadOptions){.no_delay = true})};
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        cr_assert_eq(pthread_create(&threads[i], nullptr, read_everything, roots), 0);
    for (size_t i = 0; i < 4; i++)
        cr_assert_eq(pthread_join(threads[i], nullptr), 0);
}
