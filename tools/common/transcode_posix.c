#include "common/transcode.h"

#include "common/report.h"

#include <errno.h>

#ifdef HAVE_ICONV
#include <iconv.h>

ReloadStatus transcode(const struct saved_file *file, const char *encoding, struct blob *text,
                       ReloadError *error)
{
    /* No encoding in use takes fewer than a quarter of the bytes that UTF-8 does. */
    enum { MAX_GROWTH = 4 };
    if (file->size > SIZE_MAX / MAX_GROWTH || !blob_reserve(text, file->size * MAX_GROWTH))
        return fail_system(error, file->name, ENOMEM);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return fail(error, RELOAD_ERROR_ARGUMENT, "%s: unknown encoding '%s'", file->name,
                    encoding);

    char *from = file->bytes;
    char *to = text->data;
    size_t left = file->size;
    size_t room = text->capacity - 1;
    bool converted = iconv(converter, &from, &left, &to, &room) != (size_t)-1 &&
                     iconv(converter, nullptr, nullptr, &to, &room) != (size_t)-1;
    iconv_close(converter);
    text->size = (size_t)(to - text->data);
    if (converted)
        return RELOAD_OK;

    size_t line = 1;
    for (size_t index = 0; index < text->size; index++)
        line += text->data[index] == '\n';
    return fail(error, RELOAD_ERROR_ENCODING,
                "%s: line %zu, byte %zu: this is not %s; name the right encoding with --encoding",
                file->name, line, file->size - left, encoding);
}
#else
ReloadStatus transcode(const struct saved_file *file, const char *encoding, struct blob *,
                       ReloadError *error)
{
    return fail(error, RELOAD_ERROR_UNSUPPORTED,
                "%s: this build cannot read %s; save the file as UTF-8", file->name, encoding);
}
#endif
