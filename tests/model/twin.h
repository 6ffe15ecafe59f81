/* The plainest tree that can be: what the model expects a document to hold. */
#ifndef MODEL_TWIN_H
#define MODEL_TWIN_H

#include "support/builder.h"
#include "support/tally.h"

enum { MOST_TWINS = 2048 };

struct twin {
    const char *name;
    ReloadValue value; /* a string points into `string` */
    struct bytes string;
    bool provisional;
    struct twin *parent, *first, *next;
    ReloadNode handle; /* all zero until it is needed, so that the document can stay unloaded */
};

/* Every twin of one document, attached or not. Start with all zero. */
struct forest {
    struct twin *twins[MOST_TWINS];
    size_t count;
    struct twin *root;
    struct twin *focus;    /* where half of the model's steps act; NULL once it is freed */
    ReloadNode stale[256]; /* the latest handles of twins that were freed */
    size_t freed;
};

struct twin *twin_new(struct forest *forest, const char *name, ReloadValue value);
struct twin *twin_clone(struct forest *forest, const struct twin *twin);
void twin_free(struct forest *forest, struct twin *twin);
void twin_set(struct twin *twin, ReloadValue value);

/* Moves a twin under `parent`, before `next` or last. A NULL parent detaches it. */
void twin_place(struct twin *twin, struct twin *parent, struct twin *next);

/* Child number `index` among those with that name and integer value. Either may be NULL for any. */
struct twin *twin_find(const struct twin *parent, const char *name, const int64_t *key,
                       size_t index);
size_t twin_count(const struct twin *parent, const char *name);

size_t twin_depth(const struct twin *twin);
size_t twin_height(const struct twin *twin);
bool twin_is_under(const struct twin *twin, const struct twin *ancestor);

/* The twin's node. This loads the levels above it, and checks their links. */
ReloadNode twin_handle(struct twin *twin);

struct tally twin_tally(const struct twin *twin);

/* Adds a branch as it would be saved. */
void twin_build(const struct twin *twin, struct builder *builder);

/* Keeps only what a save and a new load would, and counts every handle as stale. */
void forest_reload(struct forest *forest);

#endif
