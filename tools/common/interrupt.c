#include "common/interrupt.h"

#include <signal.h>
#include <stddef.h>

#ifdef _WIN32
static const int signals[] = {SIGINT, SIGTERM, SIGBREAK};
#else
static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
#endif

enum { SIGNAL_COUNT = sizeof signals / sizeof signals[0] };

typedef void (*signal_handler)(int number);

static signal_handler earlier_handlers[SIGNAL_COUNT];
static unsigned nesting;
static volatile sig_atomic_t caught;

static signal_handler set_handler(int number, signal_handler handler)
{
#ifdef _WIN32
    return signal(number, handler);
#else
    /* Without SA_RESTART, so that a wait for a lock ends too. */
    struct sigaction action = {.sa_handler = handler};
    struct sigaction earlier;
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, &earlier);
    return earlier.sa_handler;
#endif
}

static void note_signal(int number)
{
    caught = number;
#ifdef _WIN32
    signal(number, note_signal); /* Windows forgets a handler that it has called. */
#endif
}

void interrupts_defer()
{
    if (nesting++ > 0)
        return;
    for (size_t index = 0; index < SIGNAL_COUNT; index++) {
        earlier_handlers[index] = set_handler(signals[index], note_signal);
        if (earlier_handlers[index] == SIG_IGN) /* as under nohup */
            set_handler(signals[index], SIG_IGN);
    }
}

void interrupts_resume()
{
    if (--nesting > 0)
        return;
    for (size_t index = 0; index < SIGNAL_COUNT; index++)
        set_handler(signals[index], earlier_handlers[index]);
    int number = caught;
    caught = 0;
    if (number)
        (void)raise(number);
}

bool interrupted(void *)
{
    return caught != 0;
}
