/* Loading a whole branch or document. Failures go to the caller, with a cause and no place. */
#ifndef TREE_LOAD_ALL_H
#define TREE_LOAD_ALL_H

#include "tree/document.h"

/* Reads all the stored bytes into the document's image, and closes the input. */
ReloadStatus load_image(struct document *document, ReloadError *error);

/* Loads every node and string, and closes the input. `*failed` is the node where it stopped. */
ReloadStatus load_everything(struct document *document, uint32_t *failed, ReloadError *error);

#endif
