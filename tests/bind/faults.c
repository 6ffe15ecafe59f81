/* Every allocation and every read is failed in turn. */
#include "tables.h"

TestSuite(bind_faults, .fini = free_everything);

static const char sketch[] = "r{u8=4 chars='%EB' string='Zo%EB' volume=1 title='t' flags{flag} "
                             "slot=3{level=2} stats{stat=1{value=5}} lines{line='a' line='b'}}";

struct trial {
    struct bytes file;
    struct test_heap heap;
    struct test_input input;
    ReloadNode root;
};

static struct fault *begin(struct trial *trial, bool of_reads, size_t at)
{
    *trial = (struct trial){.file = sketch_build(sketch)};
    trial->input = (struct test_input){.data = trial->file.data, .size = trial->file.size};
    ReloadReader reader = test_reader(&trial->input);
    ReloadOptions options = {TINY_WINDOW_OPTIONS, .allocator = test_allocator(&trial->heap)};
    trial->root = Reload_DocumentRoot(Reload_LoadDocumentFromReader(&reader, &options, nullptr));
    struct fault *fault = of_reads ? &trial->input.fault : &trial->heap.fault;
    *fault = (struct fault){.at = at, .sticky = true};
    return fault;
}

static void end(struct trial *trial)
{
    assert_ok(Reload_FreeDocument(Reload_GetDocument(trial->root)));
    cr_assert_eq(trial->heap.blocks, 0);
    bytes_free(&trial->file);
}

static void fail_each_step_of_filling(bool of_reads, ReloadStatus expected)
{
    static const char untouched[sizeof all];
    size_t at = 0;
    for (ReloadStatus status = expected; status != RELOAD_OK;) {
        struct trial trial;
        ReloadError error;
        begin(&trial, of_reads, ++at);
        status = Reload_FillStruct(trial.root, everything_table, &all, &error);
        if (status != RELOAD_OK) {
            assert_status(status, expected);
            assert_status(error.status, expected);
            cr_assert_arr_eq((char *)&all, untouched, sizeof all);
        }
        end(&trial);
    }
    cr_assert_gt(at, 2);
    cr_assert(all.u8 == 4 && all.flag && all.picked == 2 && all.keyed[1] == 5);
    assert_text(all.string, "Zoë");
    assert_text(all.listed[1], "b");
}

Test(bind_faults, a_fill_without_memory_changes_nothing)
{
    fail_each_step_of_filling(false, RELOAD_ERROR_NO_MEMORY);
}

Test(bind_faults, a_failed_read_is_never_taken_for_a_default)
{
    fail_each_step_of_filling(true, RELOAD_ERROR_IO);
}

static void assert_untouched(const struct trial *trial)
{
    ReloadDoc doc = Reload_GetDocument(trial->root);
    void *bytes;
    size_t size;
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    assert_ok(Reload_ClearDocumentStatus(doc));
    assert_ok(Reload_SaveDocumentToMemory(doc, &bytes, &size, nullptr, nullptr));
    cr_assert(bytes_equal(trial->file, bytes, size));
    Reload_FreeBytes(bytes);
}

static void fail_each_step_of_storing(bool of_reads, bool sticky, ReloadStatus expected)
{
    fill_from("r{u8=5 string='%C9mile' a{b{deep=1}} stats{stat=3{value=1}} point=1{x=1} "
              "lines{line='c'}}");
    static char long_text[3000];
    free(all.listed[0]);
    all.listed[0] = strdup(memset(long_text, 'c', sizeof long_text - 1));
    size_t at = 0;
    for (ReloadStatus status = expected; status != RELOAD_OK;) {
        struct trial trial;
        ReloadError error;
        struct fault *fault = begin(&trial, of_reads, ++at);
        fault->sticky = sticky;
        status = Reload_StoreStruct(trial.root, everything_table, &all, &error);
        *fault = (struct fault){};
        if (status != RELOAD_OK) {
            assert_status(status, expected);
            assert_status(error.status, expected);
            assert_untouched(&trial);
            assert_ok(Reload_StoreStruct(trial.root, everything_table, &all, nullptr));
        }
        ReloadNode line = Reload_NodeByPath(trial.root, "lines/line");
        assert_text(Reload_GetString(line, nullptr), long_text);
        assert_ok(Reload_SetContent(line, Reload_String("c")));
        assert_tree(trial.root, "r{u8=5 chars='none' string='%C9mile' volume=3 title='' flags "
                                "slot=3{level=0} stats{stat=1{value=9} stat=3{value=1}} "
                                "lines{line='c'} a{b{deep=1}} point=1{x=1}}");
        end(&trial);
    }
    cr_assert_gt(at, 2);
}

Test(bind_faults, a_store_without_memory_changes_nothing)
{
    fail_each_step_of_storing(false, false, RELOAD_ERROR_NO_MEMORY);
    fail_each_step_of_storing(false, true, RELOAD_ERROR_NO_MEMORY);
}

Test(bind_faults, a_store_that_cannot_read_edits_nothing)
{
    fail_each_step_of_storing(true, false, RELOAD_ERROR_IO);
    fail_each_step_of_storing(true, true, RELOAD_ERROR_IO);
}
