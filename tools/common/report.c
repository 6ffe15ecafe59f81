#include "common/report.h"

#include "common/tool.h"

#include <reload/text.h>

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MESSAGE_CAPACITY = 8192 };

void write_escaped(const ReloadWriter *writer, const char *text, size_t size, const char *kept)
{
    const char *end = text + size, *pending = text;
    while (text < end) {
        uint32_t code_point;
        size_t used = Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
        if (used > 0 && (Reload_IsPrintable(code_point) || (*text && strchr(kept, *text)))) {
            text += used;
            continue;
        }
        char escape[sizeof "\\u{ffffffff}"];
        int length = used ? snprintf(escape, sizeof escape, "\\u{%" PRIx32 "}", code_point)
                          : snprintf(escape, sizeof escape, "\\x%02x", (unsigned char)*text);
        writer->write(writer->context, pending, (size_t)(text - pending));
        writer->write(writer->context, escape, (size_t)length);
        pending = text += used ? used : 1;
    }
    writer->write(writer->context, pending, (size_t)(end - pending));
}

static ReloadStatus write_to_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size ? RELOAD_OK : RELOAD_ERROR_IO;
}

void print_escaped(FILE *stream, const char *text)
{
    write_escaped(&(ReloadWriter){write_to_stream, stream}, text, strlen(text), "");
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
