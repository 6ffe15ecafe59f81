/* The start and the end of a tool's process. */
#ifndef COMMON_TOOL_H
#define COMMON_TOOL_H

/*
 * Call first. Messages will start with `name`. Makes the arguments UTF-8 and the standard streams
 * binary where they are not already.
 */
void tool_start(const char *name, int *argc, char ***argv);

const char *tool_name();

/*
 * Return this from main. Flushes standard output and gives `exit_status`; if anything printed there
 * was lost, reports that and gives `failure_status`.
 */
int tool_finish(int exit_status, int failure_status);

#endif
