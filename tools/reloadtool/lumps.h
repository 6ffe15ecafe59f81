/* What several commands do with the lumps of a game. */
#ifndef RELOADTOOL_LUMPS_H
#define RELOADTOOL_LUMPS_H

#include <reload/reload.h>

struct lump {
    ReloadArchive game;
    bool exists;
    size_t index;
    const char *name; /* as stored */
    uint64_t size;
};

struct lump lump_at(ReloadArchive game, size_t index);

/* In any letter case. The lump need not exist, nor the game; it then has the name given. */
struct lump lump_named(ReloadArchive game, const char *name);

/* True if the name finds another lump, so that no program ever reads this one. */
bool lump_is_hidden(const struct lump *lump);

/* False for a lump that does not exist. */
ReloadStatus lump_is_document(const struct lump *lump, bool *is_document, ReloadError *error);

ReloadStatus lump_load(const struct lump *lump, ReloadDoc *document, ReloadError *error);

/* Compares the bytes. Two lumps that do not exist are equal. */
ReloadStatus lumps_equal(const struct lump *a, const struct lump *b, bool *equal,
                         ReloadError *error);

/* Writes a lump's header and bytes into a new archive. */
ReloadStatus lump_write(const struct lump *lump, const char *name, const ReloadWriter *writer,
                        ReloadError *error);

/* A name as folders have it and as the tools show it, in lower case; or as archives have it. */
struct lump_name {
    char text[256];
};

struct lump_name name_in_folder(const char *name);
struct lump_name name_in_archive(const char *name);

#endif
