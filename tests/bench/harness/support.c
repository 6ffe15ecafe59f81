/* Files, documents and processes, for callers that treat every failure as fatal. */
#define RELOAD_INLINE
#include "harness.h"

#include "../libraries/sum.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void bench_require(ReloadStatus status, const ReloadError *error)
{
    if (status != RELOAD_OK)
        bench_fail("%s", error ? error->message : Reload_StatusText(status));
}

void *bench_allocate(size_t size)
{
    void *block = calloc(1, size ? size : 1);
    if (!block)
        bench_fail("out of memory");
    return block;
}

char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        bench_fail("out of memory");
    return text;
}

char *bench_read_file(const char *path, size_t *size)
{
    struct stat status;
    int file = open(path, O_RDONLY);
    if (file < 0 || fstat(file, &status) != 0)
        bench_fail("%s: %s", path, strerror(errno));
    *size = (size_t)status.st_size;
    char *bytes = malloc(*size + BENCH_PADDING);
    if (!bytes || read(file, bytes, *size) != status.st_size)
        bench_fail("cannot read %s", path);
    memset(bytes + *size, 0, BENCH_PADDING);
    close(file);
    return bytes;
}

void bench_write_file(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (file < 0 || write(file, bytes, size) != (ssize_t)size || close(file) != 0)
        bench_fail("cannot write %s", path);
}

void bench_replace_file(const char *path, const void *bytes, size_t size)
{
    char *temporary = formatted("%s.tmp", path);
    bench_write_file(temporary, bytes, size);
    if (rename(temporary, path) != 0)
        bench_fail("cannot replace %s", path);
    free(temporary);
}

FILE *create_file(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        bench_fail("%s: %s", path, strerror(errno));
    return file;
}

void close_file(FILE *file)
{
    if (ferror(file) || fclose(file) != 0)
        bench_fail("cannot write a file: %s", strerror(errno));
}

static ReloadDoc load(const char *path, const ReloadOptions *options)
{
    ReloadError error;
    ReloadDoc doc = Reload_LoadDocument(path, options, &error);
    if (!Reload_IsDocument(doc))
        bench_fail("%s", error.message);
    return doc;
}

ReloadDoc bench_open(const char *path)
{
    return load(path, nullptr);
}

ReloadDoc bench_load(const char *path)
{
    return load(path, &(ReloadOptions){.no_delay = true});
}

void bench_load_document(struct bench_trial *trial)
{
    trial->doc = bench_load(trial->input->path);
}

void bench_keep_bytes(struct bench_trial *trial)
{
    size_t size;
    trial->state = bench_read_file(trial->path, &size);
}

void bench_free_state(struct bench_trial *trial)
{
    free(trial->state);
}

uint64_t bench_checksum(ReloadNode node)
{
    return sum_branch(node);
}

uint64_t bench_verify_output(struct bench_trial *trial)
{
    ReloadDoc doc = bench_load(trial->output);
    uint64_t checksum = bench_checksum(Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
    return checksum;
}

void bench_remove_output(struct bench_trial *trial)
{
    unlink(trial->output);
}

static ReloadStatus write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size ? RELOAD_OK : RELOAD_ERROR_IO;
}

ReloadWriter bench_file_writer(FILE *file)
{
    return (ReloadWriter){write_to_file, file};
}

static ReloadStatus count_bytes(void *total, const void *, size_t size)
{
    *(uint64_t *)total += size;
    return RELOAD_OK;
}

ReloadWriter bench_counting_writer(uint64_t *size)
{
    return (ReloadWriter){count_bytes, size};
}

int run_program(const char *program, const char *const *arguments, const char *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    pid_t child;
    int code = posix_spawn(&child, program, &actions, nullptr, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0)
        bench_fail("%s: %s", program, strerror(code));
    int status;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status))
        bench_fail("%s did not exit", program);
    return WEXITSTATUS(status);
}

int bench_run_tool(const char *const *arguments)
{
    char *program = formatted("%s/%s", BENCH_TOOLS, arguments[0]);
    int status = run_program(program, arguments, "/dev/null");
    free(program);
    return status;
}
