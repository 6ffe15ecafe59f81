/* Reading a resource's file or lump: its fingerprint, and its bytes for a type that wants them. */
#ifndef REGISTRY_READING_H
#define REGISTRY_READING_H

#include "registry/watch.h"

struct reading {
    ReloadSource source; /* first, so that the built-in type can get from it to the rest */
    ReloadOptions options;
    struct sighting sighting;
    uint64_t fingerprint; /* of the bytes; of the stamp for a large lazy source; 0 on failure */
    ReloadArchive game;   /* if the source is a lump of an archive; open until a callback runs */
    size_t lump;
    struct memory memory;
    struct image image;
    struct input unread; /* open if the source is a large lazy lump of an archive */
};

/*
 * Also watches the file, and refuses one that links have led out of its root. `error` is never
 * NULL. Call reading_end afterwards, whatever happens.
 */
ReloadStatus reading_begin(struct reading *reading, struct resource *resource, bool with_bytes,
                           ReloadError *error);
void reading_end(struct reading *reading);

/* Takes the source, as this reading has found it, for what the contents were made from. */
void note_as_loaded(struct origin *origin, struct reading *reading);

/* True if a reading that has succeeded found what the contents were made from. */
bool is_as_loaded(struct origin *origin, struct reading *reading);

/* Tells one attempt to load from another. A file that has been saved again makes a new one. */
uint64_t attempt_of(const struct reading *reading);

/* RELOAD_ERROR_ARGUMENT if the source now lies outside its root. `error` is never NULL. */
ReloadStatus check_inside_root(const struct origin *origin, ReloadError *error);

#endif
