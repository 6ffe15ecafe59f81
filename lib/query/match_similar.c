/*
 * Recognises an edited branch that has no key, such as a slice. Its features are its first
 * descendants. An index from each feature to the old branches that have it finds the candidates
 * for a new one, so that no branch is tried against every other.
 */
#include "query/match.h"

#include "base/hash.h"

enum {
    MOST_OWNERS = 32, /* a feature of more branches than this points to none of them */
    /* Likeness is the share of their features that two branches have in common. */
    ALIKE = 1024,
    ALIKE_IN_PLACE = ALIKE / 2,
    ALIKE_ELSEWHERE = ALIKE * 3 / 4 /* strangers share many defaults, so a move needs more proof */
};

/* Those of one feature form a chain. Links count from 1. */
struct owner {
    uint32_t index, next;
};

/* What is known of an old branch. */
struct candidate {
    uint32_t shared;   /* features in common with the new branch at hand */
    uint32_t likeness; /* to the likest of the new branches that chose it */
};

struct finder {
    struct siblings old;
    bool ignore_order;
    struct tally *features; /* `value` starts the chain of owners */
    struct owner *owners;
    struct candidate *candidates;
    uint32_t *touched; /* the candidates that share anything with the new branch at hand */
};

static uint32_t count_features(const struct sibling *sibling)
{
    return sibling->partner ? 0 : MINIMUM(sibling->item->size - 1, MOST_FEATURES);
}

static uint64_t feature(const struct sibling *sibling, uint32_t index)
{
    const struct item *descendant = sibling->item + 1 + index;
    unsigned depth = (unsigned)(descendant->depth - sibling->item->depth);
    return hash_pair(sibling->identity + depth, descendant->hash);
}

static void index_features(struct finder *finder)
{
    uint32_t link = 0;
    for (uint32_t index = 0; index < count_siblings(finder->old); index++) {
        const struct sibling *sibling = &finder->old.first[index];
        finder->candidates[index] = (struct candidate){};
        for (uint32_t i = 0; i < count_features(sibling); i++) {
            struct tally_entry *entry = tally_add(finder->features, feature(sibling, i));
            if (entry->value && finder->owners[entry->value].index == index)
                continue;
            finder->owners[++link] = (struct owner){index, entry->value};
            entry->value = link;
            entry->count++;
        }
    }
}

/* Fills in `touched` and `shared`, and returns how many there are. */
static size_t find_candidates(struct finder *finder, const struct sibling *sibling,
                              uint32_t *commonplace)
{
    size_t count = 0;
    for (uint32_t i = 0; i < count_features(sibling); i++) {
        const struct tally_entry *entry = tally_find(finder->features, feature(sibling, i));
        if (entry->count > MOST_OWNERS) {
            ++*commonplace;
            continue;
        }
        for (uint32_t link = entry->value; link; link = finder->owners[link].next) {
            uint32_t index = finder->owners[link].index;
            if (!finder->candidates[index].shared++)
                finder->touched[count++] = index;
        }
    }
    return count;
}

/* 0 for two branches that are not alike enough to be one. */
static uint32_t likeness_of(const struct finder *finder, const struct sibling *old,
                            const struct sibling *new, uint32_t shared)
{
    uint32_t old_count = count_features(old);
    if (!old_count)
        return 0; /* it has found a partner */
    uint32_t likeness =
        ALIKE * MINIMUM(shared, old_count) / MAXIMUM(old_count, count_features(new));
    bool in_place = finder->ignore_order || old->gap == new->gap;
    return likeness >= (in_place ? ALIKE_IN_PLACE : ALIKE_ELSEWHERE) ? likeness : 0;
}

/* Of the old branches to which no new one has a better claim, the likest and nearest to `place`. */
static struct sibling *best_candidate(struct finder *finder, const struct sibling *sibling,
                                      ptrdiff_t place)
{
    struct sibling *best = nullptr;
    uint64_t best_rank = 0;
    uint32_t best_likeness = 0;
    uint32_t commonplace = 0;
    for (size_t left = find_candidates(finder, sibling, &commonplace); left; left--) {
        struct sibling *old = &finder->old.first[finder->touched[left - 1]];
        struct candidate *candidate = &finder->candidates[finder->touched[left - 1]];
        uint32_t likeness = likeness_of(finder, old, sibling, candidate->shared + commonplace);
        candidate->shared = 0;
        if (!likeness || likeness < candidate->likeness)
            continue;
        ptrdiff_t offset = old - finder->old.first - place;
        uint64_t detour = (uint64_t)(offset < 0 ? 1 - 2 * offset : 2 * offset);
        uint64_t rank = ((uint64_t)(2 * likeness + (old->gap == sibling->gap)) << 40) - detour;
        if (rank > best_rank) {
            best = old;
            best_rank = rank;
            best_likeness = likeness;
        }
    }
    if (best)
        finder->candidates[best - finder->old.first].likeness = best_likeness;
    return best;
}

/* A round that is not `final` only learns how strong the best claim on each old branch is. */
static void choose_candidates(struct finder *finder, struct siblings new, bool final)
{
    ptrdiff_t place = 0; /* in the old list, if nothing came or went since the latest choice */
    for (struct sibling *sibling = new.first; sibling < new.end; sibling++, place++) {
        struct sibling *best =
            sibling->partner ? sibling->partner : best_candidate(finder, sibling, place);
        if (best && final)
            make_partners(best, sibling);
        if (best && best->gap == sibling->gap)
            place = best - finder->old.first;
    }
}

void pair_similar(struct matcher *matcher, struct siblings old, struct siblings new)
{
    size_t total = 0;
    for (const struct sibling *sibling = old.first; sibling < old.end; sibling++)
        total += count_features(sibling);
    if (!total)
        return;

    struct buffer *work = matcher->work;
    struct finder finder = {
        .old = old,
        .ignore_order = matcher->rules.ignore_order,
        .features = &matcher->tally,
        .owners = matcher_array(matcher, &work[0], total + 1, sizeof(struct owner)),
        .candidates =
            matcher_array(matcher, &work[1], count_siblings(old), sizeof(struct candidate)),
        .touched = matcher_array(matcher, &work[2], count_siblings(old), sizeof(uint32_t))};
    if (!matcher_tally(matcher, total))
        return;
    index_features(&finder);

    choose_candidates(&finder, new, false);
    choose_candidates(&finder, new, true);
}
