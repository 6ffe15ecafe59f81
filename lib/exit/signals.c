#include "exit/signals.h"

#include "base/compiler.h"
#include "base/os.h"

#include <reload/exit.h>

#include <stdatomic.h>

static_assert(ATOMIC_INT_LOCK_FREE == 2, "a signal handler may use only lock-free atomics");

static atomic_int caught, first_signal;

static os_mutex installing = OS_MUTEX_INITIALIZER;
static bool installed;

enum signal_step signals_step()
{
    int count = atomic_load(&caught);
    return (enum signal_step)MINIMUM(count, SIGNAL_END_PROCESS);
}

enum signal_step signals_count(int number)
{
    int none = 0;
    atomic_compare_exchange_strong(&first_signal, &none, number);
    atomic_fetch_add(&caught, 1);
    return signals_step();
}

void Reload_CatchExitSignals()
{
    os_lock(&installing);
    if (!installed)
        signals_install_handlers();
    installed = true;
    os_unlock(&installing);
}

int Reload_ExitSignal()
{
    return atomic_load(&first_signal);
}

int Reload_ReleaseExitSignals()
{
    os_lock(&installing);
    if (installed)
        signals_restore_handlers();
    installed = false;
    atomic_store(&caught, 0);
    int number = atomic_exchange(&first_signal, 0);
    os_unlock(&installing);
    return number;
}
