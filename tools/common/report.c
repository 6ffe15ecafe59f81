#include "common/report.h"

#include "common/tool.h"

#include <reload/text.h>

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MESSAGE_CAPACITY = 8192 };

void print_escaped(FILE *stream, const char *text)
{
    const char *end = text + strlen(text);
    const char *unprinted = text;
    while (text < end) {
        uint32_t code_point;
        size_t size = Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
        if (size > 0 && Reload_IsPrintable(code_point)) {
            text += size;
            continue;
        }
        (void)fwrite(unprinted, 1, (size_t)(text - unprinted), stream);
        if (size > 0)
            (void)fprintf(stream, "\\u{%" PRIx32 "}", code_point);
        else
            (void)fprintf(stream, "\\x%02x", (unsigned char)*text);
        text += size > 0 ? size : 1;
        unprinted = text;
    }
    (void)fputs(unprinted, stream);
}

int report(const char *format, ...)
{
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    (void)fprintf(stderr, "%s: ", tool_name());
    print_escaped(stderr, message);
    (void)fputc('\n', stderr);
    return EXIT_FAILURE;
}

int report_error(const ReloadError *error)
{
    return report("%s", error->message);
}

int report_status(ReloadStatus status, const ReloadError *error)
{
    return status == RELOAD_OK ? EXIT_SUCCESS : report_error(error);
}

ReloadStatus fail(ReloadError *error, ReloadStatus status, const char *format, ...)
{
    /* Built aside, because an argument may be the message that this one replaces. */
    ReloadError result = {.status = status, .offset = -1};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    *error = result;
    return status;
}

ReloadStatus fail_system(ReloadError *error, const char *name, int code)
{
    ReloadStatus status = RELOAD_ERROR_IO;
    if (code == ENOENT || code == ENOTDIR)
        status = RELOAD_ERROR_NO_FILE;
    else if (code == ENOMEM)
        status = RELOAD_ERROR_NO_MEMORY;
    fail(error, status, "%s: %s", name,
         code == ENOMEM ? Reload_StatusText(status) : strerror(code));
    error->system_error = code;
    return status;
}
