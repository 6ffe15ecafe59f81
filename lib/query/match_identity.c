/*
 * What tells siblings apart. The format does not say whether an integer is a key, as in `hero 3`,
 * or a value, as in `gold 3`, so that is read from how all sides use the name.
 */
#include "query/match.h"

#include "base/hash.h"
#include "query/access.h"

/* How a name is used among the siblings. The lowest bits are the sides that have it. */
enum {
    IN_BASE = 1 << BASE,
    IN_BOTH_COPIES = 1 << OURS | 1 << THEIRS,
    REPEATED = 1 << SIDES, /* within one side */
    KEYED = REPEATED << 1, /* some node has both an integer and children */
    NO_PAIR = KEYED << 1   /* some node is not one of the engine's key-value pairs */
};

static uint64_t list_key(const struct item *parent, ReloadNode child)
{
    return hash_pair(hash_name(parent->node), hash_name(child));
}

/* Appends the key of each run of same-named children. */
static void find_lists(const struct outline *outline, struct buffer *keys)
{
    for (size_t i = 0; i < outline->count; i++) {
        const struct item *parent = &outline->items[i];
        const ReloadName *name = nullptr;
        size_t run = 0;
        for (const struct item *child = parent + 1; child < parent + parent->size;
             child += child->size) {
            run = name_of(child->node) == name ? run + 1 : 1;
            name = name_of(child->node);
            if (run == 2)
                buffer_append(keys, &(uint64_t){list_key(parent, child->node)}, sizeof(uint64_t));
        }
    }
}

static bool learn_list_names(struct matcher *matcher)
{
    uint64_t key;
    struct buffer *keys = &matcher->work[0];
    for (size_t side = 0; side < SIDES; side++)
        find_lists(&matcher->outlines[side], keys);
    matcher->failed |= keys->failed || !tally_reset(&matcher->list_names, keys->size / sizeof key);
    while (!matcher->failed && pop_record(keys, &key, sizeof key))
        tally_add(&matcher->list_names, key);
    return !matcher->failed;
}

/* True if a child that stands alone here is one of many under some other parent of this name. */
static bool is_list_member(struct matcher *matcher, const struct item *parent, ReloadNode child)
{
    if (!*Reload_NodeName(child))
        return true;
    if (!matcher->knows_list_names && !matcher->failed)
        matcher->knows_list_names = learn_list_names(matcher);
    return matcher->knows_list_names &&
           tally_find(&matcher->list_names, list_key(parent, child))->key;
}

bool is_keyless(struct matcher *matcher, const struct item *parent, const struct sibling *sibling)
{
    ReloadNode node = sibling->item->node;
    return !sibling->identified ||
           (sibling->identity == hash_name(node) && is_list_member(matcher, parent, node));
}

static void identify(struct matcher *matcher, const struct item *parent, struct sibling *sibling)
{
    ReloadNode node = sibling->item->node;
    uint32_t use = tally_find(&matcher->tally, sibling->identity)->value;
    bool keyed = use & KEYED;
    bool alone = !(use & REPEATED);

    /* Among other fields, a lone `move_hero 1 {...}` is a setting that has settings of its own. */
    if (keyed && alone && (use & IN_BASE) && (use & NO_PAIR) && matcher->tally.count > 1)
        keyed = is_list_member(matcher, parent, node);

    if (keyed && Reload_NodeType(node) == RELOAD_INTEGER) {
        sibling->identity = hash_pair(sibling->identity, (uint64_t)Reload_GetInteger(node));
        sibling->identified = true;
    } else {
        bool added_by_both = (use & (IN_BASE | IN_BOTH_COPIES | KEYED)) == IN_BOTH_COPIES;
        sibling->identified = alone && !(added_by_both && is_list_member(matcher, parent, node));
    }
}

/* `extra 1 { int 5 }`. With any other children, the integer is the length of an array. */
static bool is_pair(const struct item *item)
{
    return item->size == 2 && strcmp(Reload_NodeName(item[1].node), "int") == 0;
}

static void note_use(struct matcher *matcher, size_t side, const struct sibling *sibling)
{
    const struct item *item = sibling->item;
    struct tally_entry *entry = tally_add(&matcher->tally, sibling->identity);
    entry->value |= entry->value & 1U << side ? REPEATED : 1U << side;
    /* Where 8 equals "8", an integer cannot be what pairs two nodes. */
    if (item->size > 1 && Reload_NodeType(item->node) == RELOAD_INTEGER && !matcher->rules.loose)
        entry->value |= KEYED;
    if (!is_pair(item))
        entry->value |= NO_PAIR;
}

bool list_children(struct matcher *matcher, const struct item *const parents[SIDES],
                   struct siblings lists[SIDES])
{
    size_t counts[SIDES];
    size_t most_names = 0;
    for (size_t side = 0; side < SIDES; side++) {
        counts[side] = parents[side] ? Reload_NumChildren(parents[side]->node) : 0;
        most_names += MINIMUM(counts[side], UINT16_MAX + 1);
        lists[side].first = lists[side].end =
            matcher_array(matcher, &matcher->lists[side], counts[side], sizeof(struct sibling));
    }
    if (!matcher_tally(matcher, most_names))
        return false;

    for (size_t side = 0; side < SIDES; side++) {
        const struct item *child = counts[side] ? parents[side] + 1 : nullptr;
        for (size_t left = counts[side]; left; left--, child += child->size) {
            *lists[side].end = (struct sibling){.item = child, .identity = hash_name(child->node)};
            note_use(matcher, side, lists[side].end++);
        }
    }
    for (size_t side = 0; side < SIDES; side++) {
        for (struct sibling *sibling = lists[side].first; sibling < lists[side].end; sibling++)
            identify(matcher, parents[side], sibling);
    }
    return !matcher->failed;
}
