#include "support/support.h"

#include <fcntl.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <time.h>

void scratch_leave_and_shut_down()
{
    Reload_Shutdown();
    scratch_leave();
}

ReloadNode open_lazily(const char *path)
{
    ReloadDoc doc = Reload_LoadDocument(path, &(ReloadOptions){TINY_WINDOW_OPTIONS}, nullptr);
    REQUIRE(Reload_IsDocument(doc));
    return Reload_DocumentRoot(doc);
}

ReloadNode open_sketch(const char *sketch)
{
    (void)remove("doc.reld"); /* an earlier document may still be reading it */
    sketch_write("doc.reld", sketch);
    backdate("doc.reld");
    return open_lazily("doc.reld");
}

ReloadNode descend(ReloadNode node, const char *names)
{
    SCOPED struct bytes copy = {};
    bytes_append(&copy, names, strlen(names));
    for (char *rest = copy.data; rest;)
        node = Reload_GetChildByName(node, strsep(&rest, "/"));
    return node;
}

const char *sketch_of_file(const char *path)
{
    ReloadDoc doc = Reload_LoadDocument(path, nullptr, nullptr);
    const char *sketch = sketch_of(Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
    return sketch;
}

void write_game(const char *path, ...)
{
    SCOPED struct bytes archive = {};
    va_list arguments;
    va_start(arguments, path);
    for (const char *name; (name = va_arg(arguments, const char *));) {
        SCOPED struct bytes lump = sketch_build(va_arg(arguments, const char *));
        build_lump(&archive, name, lump.data, lump.size);
    }
    va_end(arguments);
    test_write_file(path, archive.data, archive.size);
}

struct bytes saved_bytes(ReloadDoc doc, const ReloadSaveOptions *options)
{
    struct bytes saved = {};
    ReloadWriter writer = bytes_writer(&saved);
    REQUIRE(Reload_SaveDocumentToWriter(doc, &writer, options, nullptr) == RELOAD_OK);
    return saved;
}

ReloadStatistics statistics_of(ReloadNode node)
{
    ReloadStatistics statistics;
    REQUIRE(Reload_DocumentStatistics(Reload_GetDocument(node), &statistics) == RELOAD_OK);
    return statistics;
}

void backdate(const char *path)
{
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT},
                                     {.tv_sec = time(nullptr) - 365 * 86400}};
    REQUIRE(utimensat(AT_FDCWD, path, times, 0) == 0);
}
