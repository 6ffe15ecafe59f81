#include "base/error.h"

#include "base/charset.h"
#include "base/os.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_CAPACITY = sizeof(((ReloadError *)nullptr)->message), PLACE_CAPACITY = 320 };

const char *Reload_StatusText(ReloadStatus status)
{
    static const char *const texts[] = {
        [RELOAD_OK] = "success",
        [RELOAD_NOT_FOUND] = "no such node",
        [RELOAD_ERROR_STALE_HANDLE] = "what the handle named has been freed",
        [RELOAD_ERROR_INVALID_HANDLE] = "the handle is empty or of another kind",
        [RELOAD_ERROR_WRONG_DOCUMENT] = "the node belongs to another document",
        [RELOAD_ERROR_ARGUMENT] = "an argument is not valid for this call",
        [RELOAD_ERROR_CYCLE] = "that would make a cycle",
        [RELOAD_ERROR_BUSY] = "in use by a call that has not returned",
        [RELOAD_ERROR_TYPE] = "not of the type that is needed",
        [RELOAD_ERROR_RANGE] = "out of range",
        [RELOAD_ERROR_NO_MEMORY] = "out of memory",
        [RELOAD_ERROR_LIMIT] = "past a limit on depth, size, names or memory",
        [RELOAD_ERROR_UNSUPPORTED] = "not supported",
        [RELOAD_ERROR_CANCELLED] = "cancelled",
        [RELOAD_ERROR_NO_FILE] = "no such file or lump",
        [RELOAD_ERROR_IO] = "input or output failed",
        [RELOAD_ERROR_FILE_CHANGED] = "the file has changed since it was opened",
        [RELOAD_ERROR_NOT_DURABLE] = "saved, not yet durable",
        [RELOAD_ERROR_INCOMPLETE] = "some of the data is missing",
        [RELOAD_ERROR_UNSAVED] = "there are unsaved edits",
        [RELOAD_ERROR_CONFLICT] = "the two sides conflict",
        [RELOAD_ERROR_NOT_RELOAD] = "not a RELOAD document",
        [RELOAD_ERROR_CORRUPT] = "the data is damaged",
        [RELOAD_ERROR_SYNTAX] = "syntax error",
        [RELOAD_ERROR_ENCODING] = "the text does not fit its encoding",
        [RELOAD_ERROR_STRUCTURE] = "not the tree that is needed",
    };
    size_t index = (size_t)status;
    return index < COUNT_OF(texts) && texts[index] ? texts[index] : "unknown status";
}

enum { LONGEST_ESCAPE = sizeof "\\u{feff}" };

/*
 * Spells the next character of `*text` and moves past it. File and lump names come from strangers,
 * so their control codes are escaped, and what is not UTF-8 is read as Latin-1.
 */
static size_t spell_next(const char **text, char spelling[LONGEST_ESCAPE])
{
    uint32_t code_point;
    size_t used = utf8_decode(*text, strnlen(*text, UTF8_MAX_SIZE), &code_point);
    if (!used)
        code_point = (uint8_t)**text;
    *text += MAXIMUM(used, 1);
    if (is_unprintable(code_point))
        return (size_t)snprintf(spelling, LONGEST_ESCAPE, "\\u{%x}", code_point & 0xFFFFU);
    return utf8_encode(code_point, spelling);
}

static void store_printable(ReloadError *error, const char *text)
{
    size_t size = 0;
    while (*text && size + LONGEST_ESCAPE < MESSAGE_CAPACITY)
        size += spell_next(&text, error->message + size);
    error->message[size] = '\0';
}

PRINTF_LIKE(4, 0)
static void describe(ReloadError *error, ReloadStatus status, int64_t offset, const char *format,
                     va_list arguments)
{
    if (!error)
        return;
    char cause[MESSAGE_CAPACITY];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    *error = (ReloadError){.status = status, .offset = offset};
    store_printable(error, cause);
}

ReloadStatus error_set(ReloadError *error, ReloadStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, -1, format, arguments);
    va_end(arguments);
    return status;
}

ReloadStatus error_at_byte(ReloadError *error, ReloadStatus status, uint64_t offset,
                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, (int64_t)offset, format, arguments);
    va_end(arguments);
    return status;
}

ReloadStatus error_from_status(ReloadError *error, ReloadStatus status)
{
    return status == RELOAD_OK ? status : error_set(error, status, "%s", Reload_StatusText(status));
}

ReloadStatus error_from_system(ReloadError *error, int code, const char *action)
{
    ReloadStatus status = RELOAD_ERROR_IO;
    if (code == ENOENT || code == ENOTDIR)
        status = RELOAD_ERROR_NO_FILE;
    else if (code == ENOMEM)
        status = RELOAD_ERROR_NO_MEMORY;

    char reason[128];
    os_describe_error(code, reason, sizeof reason);
    error_set(error, status, "cannot %s: %s", action, reason);
    if (error)
        error->system_error = code;
    return status;
}

ReloadStatus error_copy(ReloadError *error, const ReloadError *from)
{
    if (error && error != from)
        *error = *from;
    return from->status;
}

/* Keeps the end of a long path, which says the most. */
static void shorten(const char *path, char shortened[PLACE_CAPACITY])
{
    char ignored[LONGEST_ESCAPE];
    size_t size = 0;
    for (const char *next = path; *next;)
        size += spell_next(&next, ignored);
    const char *kept = path;
    while (size >= PLACE_CAPACITY - sizeof "...")
        size -= spell_next(&kept, ignored);
    (void)snprintf(shortened, PLACE_CAPACITY, "%s%s", kept == path ? "" : "...", kept);
}

void error_add_place(ReloadError *error, const char *file, const char *node_path)
{
    if (!error)
        return;
    char short_file[PLACE_CAPACITY];
    char short_path[PLACE_CAPACITY];
    shorten(file ? file : "", short_file);
    shorten(node_path ? node_path : "", short_path);

    char position[48] = "";
    const char *after_file = *short_file ? ": " : "";
    if (error->line) {
        after_file = *short_file ? ":" : "";
        (void)snprintf(position, sizeof position, "%" PRIu32 ":%" PRIu32 ": ", error->line,
                       error->column);
    } else if (error->offset >= 0) {
        (void)snprintf(position, sizeof position, "byte %" PRId64 "%s", error->offset,
                       *short_path ? ", " : ": ");
    }

    char text[2 * MESSAGE_CAPACITY];
    (void)snprintf(text, sizeof text, "%s%s%s%s%s%s%s", short_file, after_file, position,
                   *short_path ? "in " : "", short_path, *short_path ? ": " : "", error->message);
    store_printable(error, text);
}

ReloadStatus error_report(ReloadError *error, ReloadError *failure, const char *file)
{
    error_add_place(failure, file, nullptr);
    return error_copy(error, failure);
}
