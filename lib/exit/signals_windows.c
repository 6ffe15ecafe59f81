#include "exit/signals.h"

#include <signal.h>
#include <windows.h>

/* Windows runs this on a thread of its own. */
static BOOL WINAPI on_console_event(DWORD event)
{
    bool keyboard = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (signals_count(keyboard ? SIGINT : SIGTERM) == SIGNAL_END_PROCESS)
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    /* Returning from any other event ends the process, so use the seconds that Windows allows. */
    if (!keyboard)
        Sleep(INFINITE);
    return TRUE;
}

void signals_install_handlers()
{
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void signals_restore_handlers()
{
    SetConsoleCtrlHandler(on_console_event, FALSE);
}

void signals_sleep(uint32_t milliseconds)
{
    Sleep(milliseconds);
}
