/* The order in which the ways of pairing siblings are tried, from the surest to the least sure. */
#include "query/match.h"

#include "base/hash.h"
#include "query/access.h"

void matcher_start(struct matcher *matcher, ReloadNode node, ReloadCompareOptions rules)
{
    struct memory *memory = &matcher->memory;
    *matcher = (struct matcher){
        .rules = rules, .tally.space.memory = memory, .list_names.space.memory = memory};
    scratch_memory(memory, node);
    for (size_t side = 0; side < SIDES; side++)
        matcher->outlines[side].memory = matcher->lists[side].memory = memory;
    for (size_t i = 0; i < COUNT_OF(matcher->work); i++)
        matcher->work[i].memory = memory;
}

void matcher_free(struct matcher *matcher)
{
    for (size_t side = 0; side < SIDES; side++) {
        outline_free(&matcher->outlines[side]);
        buffer_free(&matcher->lists[side]);
    }
    for (size_t i = 0; i < COUNT_OF(matcher->work); i++)
        buffer_free(&matcher->work[i]);
    buffer_free(&matcher->tally.space);
    buffer_free(&matcher->list_names.space);
}

void *matcher_array(struct matcher *matcher, struct buffer *buffer, size_t count, size_t size)
{
    void *array = reserve_array(buffer, count, size);
    matcher->failed |= !array;
    return array;
}

bool matcher_tally(struct matcher *matcher, size_t limit)
{
    matcher->failed |= !tally_reset(&matcher->tally, limit);
    return !matcher->failed;
}

static size_t count_single(struct siblings list)
{
    size_t count = 0;
    for (const struct sibling *sibling = list.first; sibling < list.end; sibling++)
        count += !sibling->partner;
    return count;
}

static uint64_t key_if_single(const struct sibling *sibling, sibling_key *key_of)
{
    return sibling->partner ? 0 : key_of(sibling);
}

/*
 * Chains up the single siblings that share a key. An entry's `value` is the number, from 1, of the
 * first of them, and the result gives the number that follows each. NULL if there is nothing to do.
 */
static const uint32_t *chain_by_key(struct matcher *matcher, struct siblings list,
                                    sibling_key *key_of)
{
    size_t count = count_siblings(list);
    uint32_t *next = matcher_array(matcher, &matcher->work[0], count + 1, sizeof *next);
    if (!matcher_tally(matcher, count_single(list)))
        return nullptr;
    for (uint32_t number = (uint32_t)count; number; number--) {
        uint64_t key = key_if_single(&list.first[number - 1], key_of);
        if (key) {
            struct tally_entry *entry = tally_add(&matcher->tally, key);
            next[number] = entry->value;
            entry->value = number;
        }
    }
    return matcher->tally.count ? next : nullptr;
}

void pair_in_order(struct matcher *matcher, struct siblings old, sibling_key *old_key,
                   struct siblings new, sibling_key *new_key)
{
    const uint32_t *next = chain_by_key(matcher, old, old_key);
    for (struct sibling *sibling = new.first; next && sibling < new.end; sibling++) {
        uint64_t key = key_if_single(sibling, new_key);
        struct tally_entry *entry = key ? tally_find(&matcher->tally, key) : nullptr;
        if (entry && entry->value) {
            make_partners(sibling, &old.first[entry->value - 1]);
            entry->value = next[entry->value];
        }
    }
}

/* Pairs where each list has a key just once. Tells whether they share a key that repeats. */
static bool pair_unique(struct matcher *matcher, struct siblings old, struct siblings new,
                        sibling_key *key_of)
{
    const uint32_t *next = chain_by_key(matcher, old, key_of);
    bool repeats = false;
    for (struct sibling *sibling = new.first; next && sibling < new.end; sibling++) {
        uint64_t key = key_if_single(sibling, key_of);
        struct tally_entry *entry = key ? tally_find(&matcher->tally, key) : nullptr;
        if (!entry || !entry->value)
            continue;
        struct sibling *match = &old.first[entry->value - 1];
        if (!entry->count++ && !next[entry->value]) {
            make_partners(sibling, match);
            continue;
        }
        repeats = true;
        if (match->partner)
            match->partner->partner = nullptr;
        match->partner = nullptr;
    }
    return repeats;
}

static uint64_t by_identity(const struct sibling *sibling)
{
    return sibling->identified ? sibling->identity : 0;
}

static uint64_t by_content(const struct sibling *sibling)
{
    return sibling->item->hash;
}

static uint64_t by_place(const struct sibling *sibling)
{
    return hash_pair(sibling->identity, sibling->gap);
}

static bool pair_if_equal(struct sibling *a, struct sibling *b)
{
    if (a->item->hash != b->item->hash)
        return false;
    make_partners(a, b);
    a->anchor = b->anchor = true;
    return true;
}

/* Pairs the equal siblings at both ends, and narrows the lists to what lies between. */
static void pair_ends(struct siblings *old, struct siblings *new)
{
    size_t left = MINIMUM(count_siblings(*old), count_siblings(*new));
    for (; left && pair_if_equal(old->first, new->first); left--) {
        old->first++;
        new->first++;
    }
    for (; left && pair_if_equal(old->end - 1, new->end - 1); left--) {
        old->end--;
        new->end--;
    }
}

/* Brings the anchors up to date, and tells whether both lists still have a single sibling. */
static bool take_stock(struct matcher *matcher, struct siblings old, struct siblings new)
{
    find_anchors(matcher, old, new);
    return !matcher->failed && count_single(old) && count_single(new);
}

void match_siblings(struct matcher *matcher, struct siblings old, struct siblings new)
{
    pair_ends(&old, &new);
    if (old.first == old.end || new.first == new.end)
        return;

    pair_unique(matcher, old, new, by_identity);
    bool repeats = pair_unique(matcher, old, new, by_content);
    if (repeats && take_stock(matcher, old, new)) {
        pair_between_anchors(matcher, old, new);
        if (matcher->rules.ignore_order)
            pair_in_order(matcher, old, by_content, new, by_content);
    }
    if (!take_stock(matcher, old, new))
        return;
    pair_similar(matcher, old, new);
    if (!take_stock(matcher, old, new))
        return;
    pair_in_order(matcher, old, by_place, new, by_place);
    find_anchors(matcher, old, new);
}
