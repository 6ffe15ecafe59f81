#include "support/data.h"

#include "support/files.h"
#include "support/require.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>

enum { COLUMNS = 6, PATHS_KEPT = 8 };

static char *root;

bool data_is_present()
{
    const char *given = getenv("RELOAD_TEST_DATA");
    if (!root)
        root = realpath(given && *given ? given : SOURCE_ROOT "/../shared", nullptr);
    return root && test_file_exists(data_path("corpus/documents.tsv"));
}

const char *data_path(const char *format, ...)
{
    static struct bytes paths[PATHS_KEPT];
    static size_t calls;
    REQUIRE(root);
    char relative[DATA_PATH_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(relative, sizeof relative, format, arguments);
    va_end(arguments);
    struct bytes *path = &paths[calls++ % PATHS_KEPT];
    path->size = 0;
    bytes_print(path, "%s/%s", root, relative);
    return path->data;
}

bool corpus_document(size_t index, struct corpus_document *document)
{
    static char *cells[1 + CORPUS_DOCUMENTS][COLUMNS];
    if (!cells[0][0]) {
        REQUIRE(data_is_present());
        char *rest = test_read_file(data_path("corpus/documents.tsv")).data;
        for (size_t row = 0; row <= CORPUS_DOCUMENTS; row++)
            for (size_t column = 0; column < COLUMNS; column++)
                cells[row][column] = strsep(&rest, "\t\n");
        REQUIRE(rest && !*rest);
    }
    if (index >= CORPUS_DOCUMENTS)
        return false;
    char **row = cells[1 + index];
    *document = (struct corpus_document){.name = row[0],
                                         .size = strtoul(row[1], nullptr, 10),
                                         .nodes = strtoul(row[2], nullptr, 10),
                                         .checksum = strtoull(row[3], nullptr, 10),
                                         .sha256 = row[4],
                                         .text_sha256 = row[5]};
    (void)snprintf(document->path, sizeof document->path, "%s/corpus/%s", root, row[0]);
    return true;
}

struct bytes test_read_file_or_lump(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash || test_file_exists(path))
        return test_read_file(path);
    struct bytes archive_path = {};
    bytes_append(&archive_path, path, (size_t)(slash - path));
    struct bytes archive = test_read_file(archive_path.data);
    struct bytes lump = {};
    for (const char *name = archive.data; !lump.data;) {
        REQUIRE(name < archive.data + archive.size);
        const uint8_t *field = (const uint8_t *)strchr(name, '\0') + 1;
        size_t size = (size_t)(field[0] | field[1] << 8) << 16 | (size_t)(field[2] | field[3] << 8);
        if (strcasecmp(name, slash + 1) == 0)
            bytes_append(&lump, field + 4, size);
        name = (const char *)field + 4 + size;
    }
    bytes_free(&archive);
    bytes_free(&archive_path);
    return lump;
}
