/*
 * Running the built tools from a test, in its scratch folder, which is entered on first use unless
 * the test has done that. Results live until the test ends.
 */
#ifndef SUPPORT_RUN_H
#define SUPPORT_RUN_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct run {
    int status;         /* the exit status, or 128 plus the signal that ended it */
    const char *output; /* followed by a NUL, as is `errors` */
    size_t output_size;
    const char *errors;
    long peak_kilobytes; /* resident, in its largest process; no less than the test holds */
};

/* Runs a program with these arguments and empty input: RUN("reload2txt", "a.reld"). */
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, nullptr}, nullptr, 0)

/* The same, with bytes arriving through a pipe on standard input. */
#define RUN_WITH_INPUT(input, size, ...)                                                           \
    run_program((const char *const[]){__VA_ARGS__, nullptr}, input, size)

/* Programs are looked for among the built tools first, then on PATH. */
struct run run_program(const char *const *arguments, const void *input, size_t size);

/* Runs a command line, made as by printf, in sh. */
[[gnu::format(printf, 1, 2)]] struct run run_shell(const char *format, ...);

/* The two halves of run_program, for a test that acts while the program runs. */
struct process {
    pid_t id;
    int input; /* the pipe to its standard input */
    int output, errors;
};

struct process run_start(const char *const *arguments);
struct run run_wait(struct process process);

/* Asserts exit status 0 and no message, and returns the output. */
const char *assert_success(struct run run);

/* Asserts this exit status and a message that contains `phrase`; for status 1, of just one line. */
void assert_failure(struct run run, int status, const char *phrase);

/* The path of a file in the scratch folder. */
const char *run_path(const char *name);

/* Writes, or reads, a file in the scratch folder. `size` may be SIZE_MAX for a string, or NULL. */
void run_write(const char *name, const void *bytes, size_t size);
const char *run_read(const char *name, size_t *size);

#endif
