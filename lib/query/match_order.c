/* What the order of two lists of siblings says: which kept their places, and which equals pair. */
#include "query/match.h"

static void number_gaps(struct siblings list)
{
    uint32_t gap = 0;
    for (struct sibling *sibling = list.first; sibling < list.end; sibling++) {
        sibling->gap = gap;
        gap += sibling->anchor;
    }
}

/* The anchors are a longest increasing subsequence of the partners, found by patience sorting. */
void find_anchors(struct matcher *matcher, struct siblings old, struct siblings new)
{
    size_t count = count_siblings(new);
    uint32_t *tails = matcher_array(matcher, &matcher->work[0], count, sizeof *tails);
    uint32_t *previous = matcher_array(matcher, &matcher->work[1], count, sizeof *previous);
    if (!tails || !previous)
        return;
    for (struct sibling *sibling = old.first; sibling < old.end; sibling++)
        sibling->anchor = false;

    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct sibling *sibling = &new.first[i];
        const struct sibling *partner = sibling->partner;
        sibling->anchor = false;
        if (!partner || sibling->floating || partner->floating)
            continue;
        size_t low = length && new.first[tails[length - 1]].partner < partner ? length : 0;
        for (size_t high = length; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (new.first[tails[middle]].partner < partner)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? tails[low - 1] : 0;
        tails[low] = i;
        length += low == length;
    }
    for (uint32_t i = length ? tails[length - 1] : 0; length; length--, i = previous[i])
        new.first[i].anchor = new.first[i].partner->anchor = true;
    number_gaps(old);
    number_gaps(new);
}

/*
 * Equal siblings that repeat, as in a list of numbers, are aligned by edit distance (Ukkonen's
 * furthest points on diagonals). After MOST_EDITS the best attempt so far is taken, and the
 * search starts again near its end, which keeps the time linear.
 */
enum { MOST_EDITS = 128, SURE_EDITS = 112, UNREACHED = -1 };

struct run {
    struct sibling **siblings;
    ptrdiff_t count;
};

/* On diagonal d, old sibling i faces new sibling i + d. */
struct alignment {
    struct run old, new;
    ptrdiff_t *furthest; /* for each number of edits, the old index reached on each diagonal */
};

static ptrdiff_t *furthest(const struct alignment *alignment, ptrdiff_t edits, ptrdiff_t diagonal)
{
    return &alignment->furthest[edits * edits + edits + diagonal];
}

/* The furthest old index at which an edit lands on `diagonal`, and the diagonal that it left. */
static ptrdiff_t land(const struct alignment *alignment, ptrdiff_t edits, ptrdiff_t diagonal,
                      ptrdiff_t *from)
{
    static const struct {
        int shift, advance;
    } kinds[] = {{0, 1} /* change */, {1, 1} /* remove */, {-1, 0} /* add */};

    ptrdiff_t best = edits ? UNREACHED : 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        ptrdiff_t source = diagonal + kinds[i].shift;
        if (source <= -edits || source >= edits)
            continue;
        ptrdiff_t reached = *furthest(alignment, edits - 1, source);
        ptrdiff_t index = reached + kinds[i].advance;
        if (reached != UNREACHED && index > best && index <= alignment->old.count &&
            index + diagonal <= alignment->new.count) {
            best = index;
            *from = source;
        }
    }
    return best;
}

/* Fills in a row of `furthest`, and returns the diagonal that got the furthest. */
static ptrdiff_t advance(const struct alignment *alignment, ptrdiff_t edits)
{
    struct run old = alignment->old;
    struct run new = alignment->new;
    ptrdiff_t best = 0;
    ptrdiff_t best_progress = -1;
    for (ptrdiff_t diagonal = -edits; diagonal <= edits; diagonal++) {
        ptrdiff_t from;
        ptrdiff_t index = land(alignment, edits, diagonal, &from);
        while (index != UNREACHED && index < old.count && index + diagonal < new.count &&
               old.siblings[index]->item->hash == new.siblings[index + diagonal]->item->hash)
            index++;
        *furthest(alignment, edits, diagonal) = index;
        if (index != UNREACHED && 2 * index + diagonal > best_progress) {
            best_progress = 2 * index + diagonal;
            best = diagonal;
        }
    }
    return best;
}

/* Pairs the equal siblings on the way to a point, and takes that much off the runs. */
static void settle_front(struct alignment *alignment, ptrdiff_t edits, ptrdiff_t diagonal)
{
    struct run *old = &alignment->old;
    struct run *new = &alignment->new;
    ptrdiff_t old_used = *furthest(alignment, edits, diagonal);
    ptrdiff_t new_used = old_used + diagonal;
    for (; edits >= 0; edits--) {
        ptrdiff_t from = 0;
        ptrdiff_t index = land(alignment, edits, diagonal, &from);
        for (; index < *furthest(alignment, edits, diagonal); index++)
            make_partners(old->siblings[index], new->siblings[index + diagonal]);
        diagonal = from;
    }
    *old = (struct run){old->siblings + old_used, old->count - old_used};
    *new = (struct run){new->siblings + new_used, new->count - new_used};
}

static void align_front(struct alignment *alignment)
{
    ptrdiff_t whole = alignment->old.count + alignment->new.count;
    ptrdiff_t edits = 0;
    ptrdiff_t diagonal = advance(alignment, edits);
    while (2 * *furthest(alignment, edits, diagonal) + diagonal < whole) {
        if (edits == MOST_EDITS) {
            /* The last edits of an unfinished attempt are the least sure. */
            for (; edits > SURE_EDITS; edits--)
                land(alignment, edits, diagonal, &diagonal);
            break;
        }
        diagonal = advance(alignment, ++edits);
    }
    settle_front(alignment, edits, diagonal);
}

/* Takes a list up to and including its first anchor, and gathers the single siblings on the way. */
static struct run take_gap(struct siblings *list, struct sibling **space)
{
    struct run run = {space, 0};
    while (list->first < list->end) {
        struct sibling *sibling = list->first++;
        if (sibling->anchor)
            break;
        if (!sibling->partner)
            space[run.count++] = sibling;
    }
    return run;
}

void pair_between_anchors(struct matcher *matcher, struct siblings old, struct siblings new)
{
    size_t rows = MINIMUM(MAXIMUM(count_siblings(old), count_siblings(new)), MOST_EDITS) + 1;
    struct buffer *work = matcher->work;
    void *old_space = matcher_array(matcher, &work[0], count_siblings(old), sizeof(void *));
    void *new_space = matcher_array(matcher, &work[1], count_siblings(new), sizeof(void *));
    struct alignment alignment = {
        .furthest = matcher_array(matcher, &work[2], rows * rows, sizeof(ptrdiff_t))};

    while (!matcher->failed && old.first < old.end && new.first < new.end) {
        alignment.old = take_gap(&old, old_space);
        alignment.new = take_gap(&new, new_space);
        while (alignment.old.count && alignment.new.count)
            align_front(&alignment);
    }
}
