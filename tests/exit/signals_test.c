#include "support/suite.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(signals, .timeout = 60);

static int channel[2];

static void say(char step)
{
    if (write(channel[1], &step, 1) != 1)
        _exit(EXIT_FAILURE);
}

static ReloadStatus refuse(void *, ReloadError *)
{
    say('?');
    return RELOAD_ERROR_UNSAVED;
}

static bool notify(void *done)
{
    say('!');
    return *(bool *)done;
}

/* A program with a part that would refuse an exit, and that hangs if it has to give up on it. */
[[noreturn]] static void run_program(bool part_finishes)
{
    ReloadExit way_out = Reload_CreateExit(nullptr, nullptr);
    ReloadExitPart part = {.ask = refuse, .notify = notify, .context = &part_finishes};
    Reload_JoinExit(way_out, &part, nullptr);
    Reload_CatchExitSignals();
    say('r');
    Reload_SleepUnlessExiting(way_out, 30000);
    ReloadStatus status = Reload_WaitForExit(way_out, 30000, nullptr);
    if (status == RELOAD_OK)
        _exit(Reload_ExitSignal());
    say(status == RELOAD_ERROR_CANCELLED ? 'c' : 'x');
    for (int i = 0; i < 30; i++)
        sleep(1);
    _exit(EXIT_FAILURE);
}

static void hear(char expected)
{
    char step = 0;
    cr_assert_eq(read(channel[0], &step, 1), 1);
    cr_assert_eq(step, expected, "heard %c, not %c", step, expected);
}

static pid_t start_child(bool part_finishes, void (*interrupt)(int))
{
    cr_assert_eq(pipe(channel), 0);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (!child) {
        (void)signal(SIGINT, interrupt);
        (void)signal(SIGTERM, SIG_DFL);
        run_program(part_finishes);
    }
    close(channel[1]);
    hear('r');
    return child;
}

static int end_of(pid_t child)
{
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

Test(signals, the_first_exits_without_asking)
{
    static const int numbers[] = {SIGINT, SIGTERM};
    for (int i = 0; i < 2; i++) {
        pid_t child = start_child(true, SIG_DFL);
        kill(child, numbers[i]);
        hear('!');
        cr_assert_eq(end_of(child), numbers[i]);
    }
}

Test(signals, the_second_stops_waiting_and_the_third_ends_the_process)
{
    pid_t child = start_child(false, SIG_DFL);
    kill(child, SIGINT);
    hear('!');
    usleep(50000);
    kill(child, SIGTERM);
    hear('c');
    kill(child, SIGINT);
    cr_assert_eq(end_of(child), -SIGINT);
}

Test(signals, one_that_is_ignored_stays_so)
{
    pid_t child = start_child(true, SIG_IGN);
    kill(child, SIGINT);
    kill(child, SIGTERM);
    cr_assert_eq(end_of(child), SIGTERM);
}

static volatile sig_atomic_t own_handler_calls;

static void own_handler(int number)
{
    own_handler_calls += number == SIGTERM;
}

Test(signals, they_are_caught_only_between_the_calls_that_ask_for_it)
{
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = own_handler}, nullptr);
    ReloadExit way_out = Reload_CreateExit(nullptr, nullptr);
    cr_assert(raise(SIGTERM) == 0 && own_handler_calls == 1 && !Reload_IsExiting(way_out));
    Reload_CatchExitSignals();
    Reload_CatchExitSignals();
    cr_assert(raise(SIGTERM) == 0 && own_handler_calls == 1 && Reload_IsExiting(way_out));
    cr_assert_eq(Reload_ReleaseExitSignals(), SIGTERM);
    cr_assert(raise(SIGTERM) == 0 && own_handler_calls == 2 && Reload_ExitSignal() == 0);
    Reload_FreeExit(way_out);
}
