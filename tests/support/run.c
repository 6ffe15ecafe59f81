#include "support/run.h"

#include "support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_STARTED = 127, SIGNALLED = 128 };

/* Every result stays reachable from here, so that no test has to free one. */
static struct bytes results;

static const char *keep(struct bytes result)
{
    bytes_append(&result, "", 0);
    bytes_append(&results, (const void *)&result.data, sizeof result.data);
    return result.data;
}

static void prepare()
{
    static bool prepared;
    if (prepared)
        return;
    prepared = true;

    char folder[DATA_PATH_CAPACITY];
    if (!getcwd(folder, sizeof folder) || !strstr(folder, "/reload-test-")) {
        scratch_enter();
        REQUIRE(atexit(scratch_leave) == 0);
    }
    struct bytes path = {};
    bytes_print(&path, "%s:%s/tools:%s", BUILD_ROOT, BUILD_ROOT, getenv("PATH"));
    REQUIRE(setenv("PATH", keep(path), 1) == 0);
    (void)signal(SIGPIPE, SIG_IGN); /* a tool may end before it has read its input */
}

static int open_capture()
{
    char name[] = "capture-XXXXXX";
    int descriptor = mkstemp(name);
    REQUIRE(descriptor >= 0 && unlink(name) == 0 && fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0);
    return descriptor;
}

static struct bytes close_capture(int descriptor)
{
    struct bytes captured = {};
    char piece[1 << 16];
    for (ssize_t size; (size = pread(descriptor, piece, sizeof piece, (off_t)captured.size)) > 0;)
        bytes_append(&captured, piece, (size_t)size);
    close(descriptor);
    return captured;
}

struct process run_start(const char *const *arguments)
{
    prepare();
    int ends[2];
    REQUIRE(pipe(ends) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0);
    struct process process = {0, ends[1], open_capture(), open_capture()};
    process.id = fork();
    REQUIRE(process.id >= 0);
    if (process.id == 0) {
        dup2(ends[0], STDIN_FILENO);
        dup2(process.output, STDOUT_FILENO);
        dup2(process.errors, STDERR_FILENO);
        /* As at a prompt, even if the tests run in the background or under nohup. */
        static const int signals[] = {SIGPIPE, SIGINT, SIGQUIT, SIGHUP};
        for (size_t index = 0; index < sizeof signals / sizeof signals[0]; index++)
            (void)signal(signals[index], SIG_DFL);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(NOT_STARTED);
    }
    close(ends[0]);
    return process;
}

struct run run_wait(struct process process)
{
    close(process.input);
    int status;
    struct rusage usage;
    REQUIRE(wait4(process.id, &status, 0, &usage) == process.id);
    struct bytes output = close_capture(process.output);
    return (struct run){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
        .output = keep(output),
        .output_size = output.size,
        .errors = keep(close_capture(process.errors)),
        .peak_kilobytes = usage.ru_maxrss,
    };
}

struct run run_program(const char *const *arguments, const void *input, size_t size)
{
    struct process process = run_start(arguments);
    const char *rest = input;
    if (size == SIZE_MAX)
        size = strlen(rest);
    for (ssize_t written; size > 0 && (written = write(process.input, rest, size)) > 0;) {
        rest += written;
        size -= (size_t)written;
    }
    return run_wait(process);
}

struct run run_shell(const char *format, ...)
{
    char *command;
    va_list arguments;
    va_start(arguments, format);
    REQUIRE(vasprintf(&command, format, arguments) >= 0);
    va_end(arguments);
    struct run run = RUN("sh", "-c", command);
    free(command);
    return run;
}

const char *assert_success(struct run run)
{
    if (run.status != 0 || *run.errors)
        cr_assert_fail("exit status %d, with the message: %s", run.status, run.errors);
    return run.output;
}

void assert_failure(struct run run, int status, const char *phrase)
{
    const char *line_end = strchr(run.errors, '\n');
    if (run.status != status || !strstr(run.errors, phrase))
        cr_assert_fail("wanted exit status %d and \"%s\", but got %d and: %s", status, phrase,
                       run.status, run.errors);
    if (status == 1 && (!line_end || line_end[1]))
        cr_assert_fail("the message is not one line: %s", run.errors);
}

const char *run_path(const char *name)
{
    prepare();
    char folder[DATA_PATH_CAPACITY];
    REQUIRE(getcwd(folder, sizeof folder));
    struct bytes path = {};
    bytes_print(&path, "%s/%s", folder, name);
    return keep(path);
}

void run_write(const char *name, const void *bytes, size_t size)
{
    test_write_file(run_path(name), bytes, size == SIZE_MAX ? strlen(bytes) : size);
}

const char *run_read(const char *name, size_t *size)
{
    struct bytes contents = test_read_file(run_path(name));
    if (size)
        *size = contents.size;
    return keep(contents);
}
