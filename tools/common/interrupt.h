/*
 * Putting off the signals that end a tool, for as long as it has a temporary file to remove. Unlike
 * Reload_CatchExitSignals, this covers a hang-up and a closed pipe, and breaks off a wait.
 */
#ifndef COMMON_INTERRUPT_H
#define COMMON_INTERRUPT_H

/* Pairs of these may nest. The outermost resume ends the tool by the signal that came, if any. */
void interrupts_defer();
void interrupts_resume();

/* True once such a signal has come. Fits ReloadSaveOptions.cancelled, and ignores `context`. */
bool interrupted(void *context);

#endif
