/* Guarding what a save replaces: someone else's changes to the document's own file, or a game. */
#ifndef TREE_ORIGIN_H
#define TREE_ORIGIN_H

#include "base/hash.h"
#include "source/store.h"
#include "tree/encode.h"

/* One document on its way to one location. */
struct delivery {
    struct encoding encoding;
    bool to_origin;
    int doubt; /* the errno value that kept `to_origin` from being known */
    bool to_whole_file;
    struct digest digest; /* of what was written, if that went to the origin */
    const ReloadWriter *writer;
};

/* What to store at `location`, once `delivery->encoding` is ready. */
struct content delivery_content(struct delivery *delivery, const struct location *location);

/* Records that the content has been stored. */
void delivery_complete(struct delivery *delivery);

/* Call this before a document gives up its file without keeping an image of it. */
ReloadStatus origin_remember(struct document *document, ReloadError *error);

#endif
