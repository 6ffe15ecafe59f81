/* Counting the signals that ask a process to end, and the system's share in that. */
#ifndef EXIT_SIGNALS_H
#define EXIT_SIGNALS_H

#include <stdint.h>

/* What each signal in turn stands for. */
enum signal_step { SIGNAL_NONE, SIGNAL_EXIT, SIGNAL_STOP_WAITING, SIGNAL_END_PROCESS };

enum signal_step signals_step();

/* For the handlers: counts a signal and returns the step reached. Async-signal-safe. */
enum signal_step signals_count(int number);

/* Written once for each system. */
void signals_install_handlers();
void signals_restore_handlers();
void signals_sleep(uint32_t milliseconds);

#endif
