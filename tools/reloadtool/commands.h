/* The commands. Each takes its own name as argv[0], and returns the exit status. */
#ifndef RELOADTOOL_COMMANDS_H
#define RELOADTOOL_COMMANDS_H

/* As for grep and diff, 1 is an answer of find and diff, so their failures are 2. */
enum { EXIT_NO_MATCH = 1, EXIT_DIFFERENT = 1, EXIT_TROUBLE = 2 };

int run_ls(int argc, char **argv);
int run_extract(int argc, char **argv);
int run_pack(int argc, char **argv);
int run_get(int argc, char **argv);
int run_find(int argc, char **argv);
int run_set(int argc, char **argv);
int run_rm(int argc, char **argv);
int run_diff(int argc, char **argv);
int run_merge(int argc, char **argv);
int run_check(int argc, char **argv);
int run_watch(int argc, char **argv);

#endif
