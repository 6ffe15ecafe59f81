/* The start that every way of saving a document shares. */
#ifndef TREE_SAVE_H
#define TREE_SAVE_H

#include "source/output.h"
#include "tree/encode.h"

/* Starts a save that takes its allocator and limits from `doc`, if that is a document. */
void begin_saving_for(struct saving *saving, ReloadDoc doc, const ReloadSaveOptions *options);

/* Refuses a document that must not be saved, or encodes it. Only success needs encoding_end. */
ReloadStatus encode_for_saving(struct saving *saving, ReloadDoc doc, struct encoding *encoding);

#endif
