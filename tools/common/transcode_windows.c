#include "common/transcode.h"

#include "common/report.h"

#include <errno.h>
#include <stdlib.h>
#include <windows.h>

enum { UTF16_LITTLE_ENDIAN = 1200, UTF16_BIG_ENDIAN = 1201, BEFORE_ISO_8859 = 28590 };

/* The code page that a name stands for, or 0. */
static UINT code_page_of(const char *encoding)
{
    static const struct {
        const char *prefix;
        UINT page; /* to which a number after the prefix is added */
    } names[] = {{"utf-8", CP_UTF8},
                 {"utf-16be", UTF16_BIG_ENDIAN},
                 {"utf-16le", UTF16_LITTLE_ENDIAN},
                 {"utf-16", UTF16_LITTLE_ENDIAN},
                 {"latin1", BEFORE_ISO_8859 + 1},
                 {"iso-8859-", BEFORE_ISO_8859},
                 {"windows-", 0},
                 {"cp", 0}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t length = strlen(names[i].prefix);
        if (_strnicmp(encoding, names[i].prefix, length) != 0)
            continue;
        char *end;
        UINT page = names[i].page + (UINT)strtoul(encoding + length, &end, 10);
        bool is_utf16 = page == UTF16_LITTLE_ENDIAN || page == UTF16_BIG_ENDIAN;
        return !*end && (is_utf16 || IsValidCodePage(page)) ? page : 0;
    }
    return 0;
}

/* Returns the number of units, or 0 for bytes that are not in that encoding. */
static int widen(const struct saved_file *file, UINT page, wchar_t *wide)
{
    int size = (int)file->size;
    if (page != UTF16_LITTLE_ENDIAN && page != UTF16_BIG_ENDIAN)
        return MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, file->bytes, size, wide, size);
    if (page == UTF16_BIG_ENDIAN || strncmp(file->bytes, "\xFE\xFF", 2) == 0)
        _swab(file->bytes, (char *)wide, size);
    else
        memcpy(wide, file->bytes, file->size);
    return size % 2 ? 0 : size / 2;
}

ReloadStatus transcode(const struct saved_file *file, const char *encoding, struct blob *text,
                       ReloadError *error)
{
    enum { MAX_GROWTH = 3 };
    UINT page = code_page_of(encoding);
    if (!page)
        return fail(error, RELOAD_ERROR_ARGUMENT, "%s: unknown encoding '%s'", file->name,
                    encoding);
    if (file->size > INT_MAX / MAX_GROWTH)
        return fail_system(error, file->name, EFBIG);
    int room = (int)file->size * MAX_GROWTH;
    wchar_t *wide =
        blob_reserve(text, (size_t)room) ? calloc(file->size + 1, sizeof *wide) : nullptr;
    if (!wide)
        return fail_system(error, file->name, ENOMEM);

    text->size =
        (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, widen(file, page, wide),
                                    text->data, room, nullptr, nullptr);
    free(wide);
    if (text->size || !file->size)
        return RELOAD_OK;
    return fail(error, RELOAD_ERROR_ENCODING,
                "%s: this is not %s; name the right encoding with --encoding", file->name,
                encoding);
}
