#include "exit/signals.h"

#include "base/compiler.h"

#include <signal.h>
#include <time.h>

static const int numbers[] = {SIGINT, SIGTERM};
static struct sigaction earlier[COUNT_OF(numbers)];

static void on_signal(int number)
{
    if (signals_count(number) != SIGNAL_END_PROCESS)
        return;
    /* Ending by the signal itself, as this handler returns, tells the parent process why. */
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void signals_install_handlers()
{
    /* Without SA_RESTART, output that the program is in the middle of would fail. */
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        /* A shell ignores SIGINT on behalf of a background job, which must not undo that. */
        sigaction(numbers[i], nullptr, &earlier[i]);
        if (earlier[i].sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, nullptr);
    }
}

void signals_restore_handlers()
{
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &earlier[i], nullptr);
}

void signals_sleep(uint32_t milliseconds)
{
    struct timespec length = {.tv_sec = (time_t)(milliseconds / 1000),
                              .tv_nsec = (long)(milliseconds % 1000) * 1000000};
    nanosleep(&length, nullptr);
}
