/* What the model's edits and its checks share. */
#ifndef MODEL_STATE_H
#define MODEL_STATE_H

#include "model/twin.h"
#include "support/support.h"

enum {
    MODEL_MAX_DEPTH = 6,
    MODEL_KEYS = 120,
    MODEL_CROWD = 100 /* children, which is well past the number that gets an index */
};

struct model {
    const uint8_t *script, *script_end;
    const char *path;
    struct forest forest;
    ReloadDoc doc;
    struct test_heap heap;
    struct bytes stored, scratch;
    struct test_input input;
};

/* A number below `limit`, from the script. */
size_t model_choose(struct model *model, size_t limit);
const char *model_choose_name(struct model *model);
struct twin *model_choose_node(struct model *model);
struct twin *model_choose_parent(struct model *model);

/* Makes one edit of the script's choice. */
void model_edit(struct model *model);

/* Gives the document a root if it has none, and the focus a crowd of children. */
void model_replenish(struct model *model);

#endif
