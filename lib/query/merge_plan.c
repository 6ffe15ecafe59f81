#include "query/merge_plan.h"

#include "base/hash.h"
#include "query/access.h"
#include "query/merge_doubt.h"

#include <reload/node.h>
#include <reload/value.h>

/*
 * Turns a side's partners in the base into origins, which leaves `partner` free for the
 * other side.
 */
static void find_origins(struct matcher *matcher, struct siblings base, struct siblings side)
{
    match_siblings(matcher, base, side);
    for (struct sibling *sibling = side.first; sibling < side.end; sibling++) {
        sibling->origin = sibling->partner;
        sibling->moved = sibling->partner && !sibling->anchor;
        sibling->partner = nullptr;
    }
    for (struct sibling *sibling = base.first; sibling < base.end; sibling++) {
        sibling->partner = nullptr;
        sibling->anchor = false;
    }
}

/*
 * What shows two added children to be one: a name or key, an `id` as frames have, or all
 * content.
 */
static uint64_t signature(const struct sibling *sibling)
{
    if (sibling->identified)
        return sibling->identity;
    ReloadNode id = Reload_GetChildByName(sibling->item->node, "id");
    if (Reload_NodeType(id) == RELOAD_INTEGER)
        return hash_pair(sibling->identity, (uint64_t)Reload_GetInteger(id));
    return sibling->item->hash;
}

static uint64_t if_added(const struct sibling *sibling)
{
    return sibling->origin ? 0 : signature(sibling);
}

/* An edit that changed the signature may really be a removal, and an addition in its place. */
static uint64_t if_replaced(const struct sibling *sibling)
{
    if (!sibling->origin || sibling->origin->item->hash == sibling->item->hash)
        return 0;
    uint64_t own = signature(sibling);
    return own == signature(sibling->origin) ? 0 : own;
}

static uint64_t if_replaced_branch(const struct sibling *sibling)
{
    return sibling->item->size > 1 ? if_replaced(sibling) : 0;
}

static uint64_t by_replacement(const struct sibling *sibling)
{
    uint64_t own = if_replaced(sibling);
    return own ? hash_pair(own, (uintptr_t)sibling->origin) : 0;
}

static bool has_additions(struct siblings side)
{
    for (const struct sibling *sibling = side.first; sibling < side.end; sibling++) {
        if (!sibling->origin)
            return true;
    }
    return false;
}

static bool has_equal_siblings(struct matcher *matcher, struct siblings list)
{
    if (!matcher_tally(matcher, count_siblings(list)))
        return false;
    for (const struct sibling *sibling = list.first; sibling < list.end; sibling++)
        tally_add(&matcher->tally, sibling->item->hash);
    return matcher->tally.count < count_siblings(list);
}

/* Pairs what both sides added, also where one of them put it in the place of an old child. */
static void pair_additions(struct matcher *matcher, const struct siblings lists[SIDES])
{
    struct siblings ours = lists[OURS];
    struct siblings theirs = lists[THEIRS];
    pair_in_order(matcher, ours, if_added, theirs, if_added);
    pair_in_order(matcher, ours, by_replacement, theirs, by_replacement);

    /* In a list where values repeat, a changed value that equals an added one is mere chance. */
    sibling_key *replaced =
        has_equal_siblings(matcher, lists[BASE]) ? if_replaced_branch : if_replaced;
    pair_in_order(matcher, ours, if_added, theirs, replaced);
    pair_in_order(matcher, theirs, if_added, ours, replaced);

    for (struct sibling *our = ours.first; our < ours.end; our++) {
        if (our->partner && our->origin != our->partner->origin) {
            our->origin = our->partner->origin = nullptr;
            our->moved = our->partner->moved = false;
        }
    }
}

static void pair_by_origin(struct siblings ours, struct siblings theirs)
{
    for (struct sibling *our = ours.first; our < ours.end; our++) {
        if (our->origin)
            our->origin->partner = our;
    }
    for (struct sibling *their = theirs.first; their < theirs.end; their++) {
        if (their->origin && their->origin->partner)
            make_partners(their, their->origin->partner);
    }
}

/* True if both sides have the old children that they kept in one order, floating ones aside. */
static bool agree_on_order(struct siblings ours)
{
    const struct sibling *latest = nullptr;
    for (const struct sibling *our = ours.first; our < ours.end; our++) {
        if (!our->origin || !our->partner || our->floating)
            continue;
        if (latest && our->partner < latest)
            return false;
        latest = our->partner;
    }
    return true;
}

/* Lets a child that one side alone has moved float, to be placed by that side. */
static bool settle_order(struct siblings ours)
{
    if (agree_on_order(ours))
        return true;
    for (struct sibling *our = ours.first; our < ours.end; our++)
        our->floating = our->partner && our->moved != our->partner->moved;
    return agree_on_order(ours);
}

static bool is_placed_by_theirs(const struct sibling *their)
{
    return !their->partner || (their->partner->floating && their->moved);
}

static void add_to_plan(struct buffer *plan, const struct sibling *our, const struct sibling *their)
{
    const struct sibling *origin = our ? our->origin : their->origin;
    struct versions child = {.of = {origin ? origin->item : nullptr, our ? our->item : nullptr,
                                    their ? their->item : nullptr},
                             .doubtful = (our && our->doubtful) || (their && their->doubtful)};
    if (our && their && our->stranger != their->stranger)
        child.replacer = our->stranger ? OURS : THEIRS;
    buffer_append(plan, &child, sizeof child);
}

/* Backwards: between two anchors come the children that ours placed, and then theirs. */
static void interleave(struct siblings ours, struct siblings theirs, struct buffer *plan)
{
    bool at_anchor;
    do {
        while (theirs.end > theirs.first && !(--theirs.end)->anchor) {
            if (is_placed_by_theirs(theirs.end))
                add_to_plan(plan, theirs.end->partner, theirs.end);
        }
        for (at_anchor = false; !at_anchor && ours.end > ours.first;) {
            const struct sibling *our = --ours.end;
            if (!our->partner || !is_placed_by_theirs(our->partner))
                add_to_plan(plan, our, our->partner);
            at_anchor = our->anchor;
        }
    } while (at_anchor);
}

/* True if each side has its own idea of an only child, as in `kind { weapon }`. */
static bool are_alternatives(const struct siblings lists[SIDES])
{
    for (size_t side = 0; side < SIDES; side++) {
        if (count_siblings(lists[side]) != 1 ||
            (side != BASE && same_branch(lists[side].first->item, lists[BASE].first->item)))
            return false;
    }
    const struct sibling *ours = lists[OURS].first, *theirs = lists[THEIRS].first;
    uint64_t old = lists[BASE].first->identity;
    return !same_name(ours->item->node, theirs->item->node) ||
           (ours->identity != theirs->identity && ours->identity != old && theirs->identity != old);
}

bool plan_children(struct matcher *matcher, const struct versions *parent, struct buffer *plan)
{
    struct siblings lists[SIDES];
    if (!list_children(matcher, parent->of, lists))
        return true;
    if (are_alternatives(lists)) {
        struct versions child = {
            .of = {lists[BASE].first->item, lists[OURS].first->item, lists[THEIRS].first->item},
            .exclusive = true};
        buffer_append(plan, &child, sizeof child);
        matcher->failed |= plan->failed;
        return true;
    }
    find_origins(matcher, lists[BASE], lists[OURS]);
    find_origins(matcher, lists[BASE], lists[THEIRS]);
    if (has_additions(lists[OURS]) || has_additions(lists[THEIRS]))
        pair_additions(matcher, lists);
    pair_by_origin(lists[OURS], lists[THEIRS]);
    question_origins(matcher, parent->of[OURS], lists);

    bool agreed = settle_order(lists[OURS]);
    find_anchors(matcher, lists[THEIRS], lists[OURS]);
    if (!matcher->failed)
        interleave(lists[OURS], lists[THEIRS], plan);
    matcher->failed |= plan->failed;
    return agreed;
}
