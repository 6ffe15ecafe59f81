#include "support/suite.h"

#include <pthread.h>

static ReloadExit way_out;
static char calls[64];

struct part {
    char letter;
    bool done;
    ReloadStatus answer;
    uint64_t ticket;
};

static void start()
{
    way_out = Reload_CreateExit(nullptr, nullptr);
}

static void stop()
{
    Reload_FreeExit(way_out);
}

TestSuite(exit, .init = start, .fini = stop);

static void note(const struct part *part, char call)
{
    size_t size = strlen(calls);
    calls[size] = part->letter;
    calls[size + 1] = call;
}

static ReloadStatus ask(void *context, ReloadError *)
{
    note(context, '?');
    return ((struct part *)context)->answer;
}

static bool notify(void *context)
{
    note(context, '!');
    return ((struct part *)context)->done;
}

static void join(struct part *part)
{
    ReloadExitPart callbacks = {.name = "audio", .ask = ask, .notify = notify, .context = part};
    assert_ok(Reload_JoinExit(way_out, &callbacks, &part->ticket));
}

Test(exit, a_request_asks_each_part_and_then_tells_each_once)
{
    struct part a = {'a', .done = true}, b = {'b', .done = true};
    join(&a);
    join(&b);
    cr_assert_not(Reload_SleepUnlessExiting(way_out, 1));
    assert_ok(Reload_RequestExit(way_out, nullptr));
    cr_assert(Reload_IsExiting(way_out) && Reload_SleepUnlessExiting(way_out, RELOAD_FOREVER));
    assert_ok(Reload_RequestExit(way_out, nullptr));
    assert_ok(Reload_WaitForExit(way_out, RELOAD_FOREVER, nullptr));
    assert_text(calls, "b?a?b!a!");
    assert_status(Reload_JoinExit(way_out, &(ReloadExitPart){}, nullptr), RELOAD_ERROR_CANCELLED);
}

Test(exit, any_part_may_refuse_but_not_a_forced_exit)
{
    struct part a = {'a', .answer = RELOAD_ERROR_UNSAVED}, b = {.letter = 'b'};
    ReloadError error;
    join(&a);
    join(&b);
    assert_status(Reload_RequestExit(way_out, &error), RELOAD_ERROR_UNSAVED);
    assert_text(error.message, "audio refuses to exit: there are unsaved edits");
    cr_assert_not(Reload_IsExiting(way_out));
    assert_status(Reload_WaitForExit(way_out, 0, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_ok(Reload_ForceExit(way_out));
    assert_text(calls, "b?a?b!a!");
}

Test(exit, the_exit_waits_for_each_part_to_report_done)
{
    struct part a = {.letter = 'a'};
    ReloadError error;
    join(&a);
    assert_ok(Reload_RequestExit(way_out, nullptr));
    assert_status(Reload_WaitForExit(way_out, 10, &error), RELOAD_ERROR_BUSY);
    assert_text(error.message, "audio is not done yet");
    assert_ok(Reload_LeaveExit(way_out, a.ticket));
    assert_status(Reload_LeaveExit(way_out, a.ticket), RELOAD_NOT_FOUND);
    assert_ok(Reload_WaitForExit(way_out, 0, nullptr));
}

static void *work(void *context)
{
    struct part *part = context;
    Reload_SleepUnlessExiting(way_out, RELOAD_FOREVER);
    part->done = true;
    Reload_LeaveExit(way_out, part->ticket);
    return nullptr;
}

Test(exit, loops_on_other_threads_see_the_flag_and_are_waited_for)
{
    enum { THREADS = 4 };
    struct part parts[THREADS] = {};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        assert_ok(Reload_JoinExit(way_out, &(ReloadExitPart){}, &parts[i].ticket));
        cr_assert_eq(pthread_create(&threads[i], nullptr, work, &parts[i]), 0);
    }
    assert_ok(Reload_RequestExit(way_out, nullptr));
    assert_ok(Reload_WaitForExit(way_out, RELOAD_FOREVER, nullptr));
    for (int i = 0; i < THREADS; i++) {
        cr_assert(parts[i].done);
        pthread_join(threads[i], nullptr);
    }
}

static ReloadStatus meddle(void *other, ReloadError *)
{
    assert_status(Reload_FreeExit(way_out), RELOAD_ERROR_BUSY);
    assert_status(Reload_RequestExit(way_out, nullptr), RELOAD_ERROR_BUSY);
    return Reload_LeaveExit(way_out, ((struct part *)other)->ticket);
}

Test(exit, a_callback_can_make_a_part_leave_but_not_free_the_exit_or_ask_again)
{
    struct part a = {.letter = 'a'};
    join(&a);
    assert_ok(Reload_JoinExit(way_out, &(ReloadExitPart){.ask = meddle, .context = &a}, nullptr));
    assert_ok(Reload_RequestExit(way_out, nullptr));
    assert_text(calls, "");
}

Test(exit, a_freed_exit_ends_loops_and_is_otherwise_an_error)
{
    cr_assert_eq(Reload_Shutdown(), 1);
    cr_assert(Reload_IsExiting(way_out));
    assert_status(Reload_RequestExit(way_out, nullptr), RELOAD_ERROR_STALE_HANDLE);
    assert_status(Reload_LeaveExit(way_out, 1), RELOAD_ERROR_STALE_HANDLE);
}

Test(exit, each_allocation_can_fail)
{
    for (size_t at = 1; at <= 3; at++) {
        struct test_heap heap = {.fault.at = at};
        ReloadAllocator allocator = test_allocator(&heap);
        ReloadExit own = Reload_CreateExit(&allocator, nullptr);
        assert_status(Reload_JoinExit(own, &(ReloadExitPart){}, nullptr),
                      at < 3 ? RELOAD_ERROR_NO_MEMORY : RELOAD_OK);
        Reload_FreeExit(own);
        cr_assert_eq(heap.blocks, 0);
    }
}
