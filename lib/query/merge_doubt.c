#include "query/merge_doubt.h"

#include "base/hash.h"
#include "query/access.h"

enum {
    FEWEST_TO_TELL = 3, /* children, below which a rewrite looks like any edit */
    WRAPPING = 4,       /* levels: two new containers around a slice */
    NEARBY = 32         /* rivals are sought this far each way, which keeps the time linear */
};

/* What one side did to the children of the base. */
struct history {
    struct siblings base, side;
    struct sibling **heirs; /* of each child of the base; NULL if it was removed */
    bool has_removed;
    bool rearranged;  /* some child was added, removed or moved */
    bool overwritten; /* new values in the old places would explain that as briefly */
};

struct inquiry {
    struct matcher *matcher;
    const struct item *parent;
    struct history *own, *other;
};

static bool is_edited(const struct sibling *child)
{
    return child->origin && child->item->hash != child->origin->item->hash;
}

static bool read_history(struct matcher *matcher, struct history *history, struct buffer *space)
{
    size_t count = count_siblings(history->base);
    history->heirs = matcher_array(matcher, space, count, sizeof(struct sibling *));
    if (!history->heirs)
        return false;
    memset((void *)history->heirs, 0, count * sizeof(struct sibling *));
    bool same_count = count == count_siblings(history->side);
    size_t kept = 0, moves = 0, edits = 0, overwrites = 0;
    for (struct sibling *child = history->side.first; child < history->side.end; child++) {
        moves += !child->origin || child->moved;
        edits += is_edited(child);
        kept += child->origin != nullptr;
        if (same_count)
            overwrites +=
                child->item->hash != history->base.first[child - history->side.first].item->hash;
        if (child->origin)
            history->heirs[child->origin - history->base.first] = child;
    }
    history->has_removed = kept < count;
    history->rearranged = moves || !same_count;
    history->overwritten = moves && same_count && overwrites <= 2 * moves + edits;
    return true;
}

static struct sibling *heir_of(const struct history *history, const struct sibling *old)
{
    return history->heirs[old - history->base.first];
}

static bool is_untouched(const struct history *history, const struct sibling *old)
{
    const struct sibling *heir = heir_of(history, old);
    return heir && !is_edited(heir) && !heir->moved;
}

/* True if the other side did something to an old child that this side did not do as well. */
static bool is_at_stake(const struct inquiry *inquiry, const struct sibling *old)
{
    const struct sibling *own = heir_of(inquiry->own, old);
    const struct sibling *other = heir_of(inquiry->other, old);
    bool agreed = own && other && is_edited(own) && own->item->hash == other->item->hash;
    return !agreed && !is_untouched(inquiry->other, old);
}

/* A node with children counts by its name, so that an edit weighs only where it was made. */
static uint64_t trait(const struct item *item)
{
    return item->size > 1 ? hash_name(item->node) : item->hash;
}

static uint64_t trait_below(const struct item *top, uint32_t index)
{
    return hash_pair(trait(top + index), (uint64_t)(top[index].depth - top->depth));
}

/* About how many nodes must be changed, added or removed to turn one branch into the other. */
static uint32_t distance(struct matcher *matcher, const struct item *a, const struct item *b)
{
    uint32_t a_size = MINIMUM(a->size, MOST_FEATURES);
    uint32_t b_size = MINIMUM(b->size, MOST_FEATURES);
    if (a->hash == b->hash || !matcher_tally(matcher, a_size))
        return 0;
    uint32_t shared = 1;
    for (uint32_t i = 1; i < a_size; i++)
        tally_add(&matcher->tally, trait_below(a, i))->count++;
    for (uint32_t i = 1; i < b_size; i++) {
        struct tally_entry *entry = tally_find(&matcher->tally, trait_below(b, i));
        shared += entry->count != 0;
        entry->count -= entry->count != 0;
    }
    return MAXIMUM(MAXIMUM(a_size, b_size) - shared, 1);
}

/* How many of its children one branch has in common with another. */
static size_t count_kept(struct matcher *matcher, const struct item *old, const struct item *new)
{
    if (!matcher_tally(matcher, Reload_NumChildren(new->node)))
        return 0;
    for (const struct item *child = new + 1; child < new + new->size; child += child->size)
        tally_add(&matcher->tally, trait(child));
    size_t kept = 0;
    for (const struct item *child = old + 1; child < old + old->size; child += child->size)
        kept += tally_find(&matcher->tally, trait(child))->key != 0;
    return kept;
}

static size_t count_grandchildren(const struct item *top)
{
    size_t count = 0;
    for (const struct item *child = top + 1; child < top + top->size; child += child->size)
        count += Reload_NumChildren(child->node);
    return count;
}

/* How many nodes lie in the grandchildren that both have unchanged, such as a slice's slices. */
static size_t weigh_kept_contents(struct matcher *matcher, const struct item *old,
                                  const struct item *new)
{
    if (!matcher_tally(matcher, count_grandchildren(new)))
        return 0;
    for (const struct item *child = new + 1; child < new + new->size; child += child->size) {
        for (const struct item *item = child + 1; item < child + child->size; item += item->size)
            tally_add(&matcher->tally, item->hash);
    }
    size_t weight = 0;
    for (const struct item *child = old + 1; child < old + old->size; child += child->size) {
        for (const struct item *item = child + 1; item < child + child->size; item += item->size)
            weight += tally_find(&matcher->tally, item->hash)->key ? item->size : 0;
    }
    return weight;
}

static bool is_rewritten(struct matcher *matcher, const struct item *old, const struct item *new)
{
    size_t count = Reload_NumChildren(old->node);
    size_t kept = count_kept(matcher, old, new);
    return count >= FEWEST_TO_TELL && 2 * kept + weigh_kept_contents(matcher, old, new) < count;
}

static bool differ_in(const struct item *old, const struct item *new, const char *name)
{
    ReloadNode before = Reload_GetChildByName(old->node, name);
    ReloadNode after = Reload_GetChildByName(new->node, name);
    return Reload_IsNode(before) && Reload_IsNode(after) &&
           !same_value(loaded_value(before), loaded_value(after));
}

/* True for a frame with another number, or a slice of another role or kind that differs in more. */
static bool is_relabelled(struct matcher *matcher, const struct item *old, const struct item *new)
{
    return differ_in(old, new, "id") ||
           ((differ_in(old, new, "lookup") || differ_in(old, new, "type")) &&
            distance(matcher, old, new) > 1);
}

/* True if some node of its name within `outer` is nearer to `branch` than `outer` itself is. */
static bool lies_within(struct matcher *matcher, const struct item *branch,
                        const struct item *outer)
{
    uint32_t own = distance(matcher, branch, outer);
    for (uint32_t i = 1; i < MINIMUM(outer->size, MOST_FEATURES); i++) {
        const struct item *inner = outer + i;
        if (inner->depth - outer->depth <= WRAPPING && same_name(inner->node, branch->node) &&
            distance(matcher, branch, inner) < own &&
            count_kept(matcher, branch, inner) >= count_kept(matcher, branch, outer))
            return true;
    }
    return false;
}

static bool is_stranger(struct matcher *matcher, const struct sibling *child)
{
    const struct item *old = child->origin->item;
    return is_rewritten(matcher, old, child->item) || lies_within(matcher, old, child->item) ||
           lies_within(matcher, child->item, old);
}

static struct siblings around(struct siblings list, ptrdiff_t index)
{
    index = MINIMUM(index, list.end - list.first);
    return (struct siblings){list.first + MAXIMUM(index - NEARBY, 0),
                             list.first + MINIMUM(index + NEARBY + 1, list.end - list.first)};
}

/* The distance in the children alone, which a nested branch that came or went hardly changes. */
static size_t distance_in_fields(struct matcher *matcher, const struct item *old,
                                 const struct item *new)
{
    return MAXIMUM(Reload_NumChildren(old->node), Reload_NumChildren(new->node)) -
           count_kept(matcher, old, new);
}

/* True if the child may as well have come from another old one, as an edit or as a copy. */
static bool has_rival_origin(const struct inquiry *inquiry, const struct sibling *child)
{
    const struct history *history = inquiry->own;
    const struct sibling *origin = child->origin;
    uint32_t own = distance(inquiry->matcher, origin->item, child->item);
    size_t own_in_fields = distance_in_fields(inquiry->matcher, origin->item, child->item);
    struct siblings rivals = around(history->base, origin - history->base.first);
    for (const struct sibling *rival = rivals.first; rival < rivals.end; rival++) {
        if (rival == origin || rival->identity != origin->identity ||
            !(is_at_stake(inquiry, origin) || is_at_stake(inquiry, rival)))
            continue;
        /* A tie goes to the child in the same place, if places still mean anything. */
        bool wins_tie = history->rearranged && (child->moved || !is_untouched(history, rival));
        if (distance(inquiry->matcher, rival->item, child->item) < own + wins_tie &&
            distance_in_fields(inquiry->matcher, rival->item, child->item) <= own_in_fields)
            return true;
    }
    return false;
}

static bool holds_copy(const struct item *outer, const struct item *branch)
{
    for (uint32_t i = 1; i < MINIMUM(outer->size, MOST_FEATURES); i++) {
        if (outer[i].hash == branch->hash)
            return true;
    }
    return false;
}

/* True if another new child may as well be what became of the old one. */
static bool has_rival_heir(const struct inquiry *inquiry, const struct sibling *child)
{
    const struct sibling *origin = child->origin;
    if (!inquiry->own->rearranged || !is_at_stake(inquiry, origin))
        return false;
    uint32_t own = distance(inquiry->matcher, origin->item, child->item);
    struct siblings rivals = around(inquiry->own->side, child - inquiry->own->side.first);
    for (const struct sibling *rival = rivals.first; rival < rivals.end; rival++) {
        if (!rival->origin && rival->identity == child->identity &&
            (holds_copy(rival->item, origin->item) ||
             distance(inquiry->matcher, origin->item, rival->item) <= own))
            return true;
    }
    return false;
}

/* Of two equal children side by side, nothing shows which one was removed. */
static bool may_be_removed_twin(const struct inquiry *inquiry, const struct sibling *child)
{
    const struct sibling *origin = child->origin;
    const struct sibling *other = heir_of(inquiry->other, origin);
    if (!inquiry->own->rearranged || !other || !is_edited(other))
        return false;
    bool found = false;
    struct siblings twins = around(inquiry->own->base, origin - inquiry->own->base.first);
    for (const struct sibling *twin = twins.first; twin < twins.end; twin++) {
        const struct sibling *heir = heir_of(inquiry->own, twin);
        bool equal = twin->item->hash == origin->item->hash;
        found |= equal && !heir;
        if (equal || !heir || heir->moved)
            continue;
        if (twin > origin)
            break;
        found = false; /* this child stands between them */
    }
    return found;
}

/* A child that counts as added may be an old one, moved and edited, that the other side removed. */
static bool may_be_revived(const struct inquiry *inquiry, const struct sibling *child)
{
    const struct history *history = inquiry->own;
    struct siblings rivals = around(history->base, child - history->side.first);
    for (const struct sibling *old = rivals.first; old < rivals.end; old++) {
        if (old->identity == child->identity && !heir_of(history, old) &&
            !heir_of(inquiry->other, old) &&
            2 * distance(inquiry->matcher, old->item, child->item) <
                MINIMUM(old->item->size, MOST_FEATURES))
            return true;
    }
    return false;
}

/* Values that seem to have shifted may be those of an array, in which only the place counts. */
static bool may_be_overwritten(const struct inquiry *inquiry, const struct sibling *child)
{
    const struct history *history = inquiry->own;
    if (!history->overwritten || child->item->size > 1)
        return false;
    const struct sibling *old = history->base.first + (child - history->side.first);
    return old != child->origin && old->identity == child->identity &&
           (is_at_stake(inquiry, old) || (child->origin && is_at_stake(inquiry, child->origin)));
}

static bool is_doubtful(const struct inquiry *inquiry, const struct sibling *child)
{
    const struct sibling *origin = child->origin;
    if (may_be_overwritten(inquiry, child))
        return true;
    if (!origin)
        return !child->partner && may_be_revived(inquiry, child);
    if (!is_edited(child))
        return may_be_removed_twin(inquiry, child);
    return origin->item->size > 1 &&
           ((is_at_stake(inquiry, origin) &&
             is_relabelled(inquiry->matcher, origin->item, child->item)) ||
            has_rival_origin(inquiry, child) || has_rival_heir(inquiry, child));
}

static void question_side(const struct inquiry *inquiry)
{
    struct matcher *matcher = inquiry->matcher;
    struct siblings side = inquiry->own->side;
    for (struct sibling *child = side.first; child < side.end; child++) {
        bool edited = is_edited(child);
        if (child->partner && child->partner->item->hash == child->item->hash)
            continue;
        if (child->identified && !(edited && is_keyless(matcher, inquiry->parent, child)))
            continue;
        child->stranger =
            edited && child->partner && is_edited(child->partner) && is_stranger(matcher, child);
        child->doubtful = child->stranger || is_doubtful(inquiry, child);
    }
}

/* A stranger with contents may be where the side's other missing children went. */
static bool may_hold_others(const struct history *history, const struct sibling *child)
{
    return history->has_removed && count_grandchildren(child->item);
}

void question_origins(struct matcher *matcher, const struct item *parent,
                      const struct siblings lists[SIDES])
{
    struct history ours = {.base = lists[BASE], .side = lists[OURS]};
    struct history theirs = {.base = lists[BASE], .side = lists[THEIRS]};
    if (!read_history(matcher, &ours, &matcher->work[1]) ||
        !read_history(matcher, &theirs, &matcher->work[2]))
        return;
    question_side(&(struct inquiry){matcher, parent, &ours, &theirs});
    question_side(&(struct inquiry){matcher, parent, &theirs, &ours});

    for (struct sibling *our = lists[OURS].first; our < lists[OURS].end; our++) {
        struct sibling *their = our->partner;
        if (!their || our->stranger == their->stranger)
            continue;
        struct sibling *stranger = our->stranger ? our : their;
        our->doubtful = their->doubtful = false;
        if (may_hold_others(our->stranger ? &ours : &theirs, stranger))
            stranger->origin = our->partner = their->partner = nullptr;
    }
}
