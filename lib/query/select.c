/*
 * Follows a path. One depth-first walk carries, for each level, the set of steps that its nodes may
 * match. No node is visited twice, so matches come once and in order, however many `**` there are.
 */
#include "query/path.h"

#include "base/compiler.h"
#include "base/error.h"
#include "query/access.h"
#include "tree/children.h"
#include "tree/load.h"

constexpr size_t UNCOUNTED = SIZE_MAX;

/* A step that is being tried on a run of siblings. */
struct attempt {
    const struct path_step *step;
    size_t accepted; /* how many of them have passed it, its position aside */
};

/* A run of siblings. Its attempts are in the order of their steps, and only the first is a `**`. */
struct level {
    ReloadNode next;
    size_t first_attempt, end_attempt;
    size_t wanted; /* how many more nodes can match, if an index has told */
    bool sweeps;   /* takes in descendants too, for as long as they would have the same attempts */
    size_t sunk;   /* how far `next` then lies below the run */
    uint16_t name; /* the id of the last step's name */
};

enum { SHALLOW = 32 };

struct search {
    const struct path_step *end;
    ReloadMatchCallback callback;
    void *context;
    bool found, stopped;
    struct level *levels;
    struct attempt *attempts;
    size_t depth, level_capacity, attempt_capacity;
    struct memory memory;
    struct level shallow_levels[SHALLOW];
    struct attempt shallow_attempts[SHALLOW * 2];
};

static ReloadStatus meets_condition(ReloadNode node, const struct path_condition *condition)
{
    if (condition->value.type == RELOAD_INTEGER)
        return Reload_NodeStatus(
            Reload_GetChildByContent(node, condition->value.integer, condition->name));

    ReloadNode child = Reload_GetChildByName(node, condition->name);
    for (; Reload_IsNode(child); child = Reload_NextSiblingByName(child, condition->name)) {
        if (Reload_NodeType(child) != condition->value.type ||
            Reload_StringSize(child) != condition->value.size)
            continue; /* without reading a large string */
        ReloadValue value;
        ReloadStatus status = Reload_GetValue(child, &value);
        if (status != RELOAD_OK || same_value(value, condition->value))
            return status;
    }
    return Reload_NodeStatus(child);
}

static inline bool has_key(const struct path_step *step, const ReloadRecord *record)
{
    return !step->has_key ||
           (type_of(record) == RELOAD_INTEGER && record->value.integer == step->key);
}

static inline bool has_name_and_key(const struct path_step *step, ReloadNode node)
{
    return (!step->name || strcmp(name_of(node)->text, step->name) == 0) &&
           has_key(step, record_of(node));
}

static ReloadStatus meets_conditions(const struct path_step *step, ReloadNode node)
{
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; i < step->condition_count && status == RELOAD_OK; i++)
        status = meets_condition(node, &step->conditions[i]);
    return status;
}

/* Grows a stack that starts out inside the search. */
static void *grow_stack(struct memory *memory, void *items, const void *shallow, size_t *capacity,
                        size_t needed, size_t item_size)
{
    if (items != shallow)
        return memory_grow(memory, items, capacity, needed, item_size);
    size_t old_capacity = *capacity;
    size_t new_capacity = 0;
    void *grown = memory_grow(memory, nullptr, &new_capacity, needed, item_size);
    if (!grown)
        return nullptr;
    *capacity = new_capacity;
    return memcpy(grown, shallow, old_capacity * item_size);
}

/* Makes room for one more level, and for attempts up to `attempt_count`. */
static bool reserve(struct search *search, size_t attempt_count)
{
    if (search->depth == search->level_capacity) {
        void *levels = grow_stack(&search->memory, search->levels, search->shallow_levels,
                                  &search->level_capacity, search->depth + 1, sizeof(struct level));
        if (!levels)
            return false;
        search->levels = levels;
    }
    if (attempt_count > search->attempt_capacity) {
        void *attempts =
            grow_stack(&search->memory, search->attempts, search->shallow_attempts,
                       &search->attempt_capacity, attempt_count, sizeof(struct attempt));
        if (!attempts)
            return false;
        search->attempts = attempts;
    }
    return true;
}

/* Has the level below try `step`, and tells whether the path may end here instead. */
static bool continue_with(struct search *search, struct level *below, const struct path_step *step)
{
    if (step != search->end && step->any_depth) {
        /* Whatever the earlier steps could still lead to, this one reaches as well. */
        below->end_attempt = below->first_attempt;
        search->attempts[below->end_attempt++] = (struct attempt){step++, 0};
    }
    if (step != search->end)
        search->attempts[below->end_attempt++] = (struct attempt){step, 0};
    return step == search->end;
}

/* Starts a level at its first candidate. For a single step, the parent's index knows where. */
static void start_level(struct search *search, struct level *level, ReloadNode parent)
{
    struct document *document = owner_of(parent);
    struct attempt *attempt = &search->attempts[level->end_attempt - 1];
    const struct path_step *step = attempt->step;
    size_t attempt_count = level->end_attempt - level->first_attempt;
    level->next = Reload_GetFirstChild(parent);
    level->wanted = UNCOUNTED;
    level->sweeps = attempt_count == 2 && step->position == ANY_POSITION;
    level->sunk = 0;
    level->name = find_name(document, step->name);
    if (attempt_count > 1 || step->any_depth || !Reload_IsNode(level->next))
        return;

    if (step->position != ANY_POSITION && !step->has_key && !step->condition_count) {
        level->next = Reload_NamedChildByIndex(parent, step->name, step->position);
        attempt->accepted = step->position;
        level->wanted = 1;
    } else if (Reload_NumChildren(parent) > FEW_CHILDREN) {
        const int64_t *key = step->has_key ? &step->key : nullptr;
        level->next = node_at(document, find_child(document, index_of(parent), level->name, key));
        level->wanted = count_children(document, index_of(parent), level->name, key);
    }
}

/* What follows the branch of `index` within the level, or 0. */
static inline uint32_t step_over(const struct document *document, uint32_t index, size_t *sunk)
{
    uint32_t next = next_sibling(document, index);
    for (; !next && *sunk; --*sunk) {
        index = record_at(document, index)->parent;
        next = index ? next_sibling(document, index) : 0;
    }
    return next;
}

/* Takes the level's next node. Done before any callback, which may free that node. */
static inline ReloadNode take_next(struct level *level)
{
    ReloadNode node = level->next;
    const struct document *document = node.opaque.slot->object;
    level->next = node_at(document, step_over(document, index_of(node), &level->sunk));
    return node;
}

/* Moves a level on to a node that has the name and key of its last step. */
static inline ReloadNode find_candidate(struct level *level, const struct path_step *step)
{
    struct document *document = level->next.opaque.slot->object;
    uint32_t index = index_of(level->next);
    size_t sunk = level->sunk;
    while (index) {
        const ReloadRecord *record = record_at(document, index);
        if ((record->name == level->name || level->name == ANY_NAME) && has_key(step, record))
            break;
        if (!level->sweeps || !record->child_count) {
            index = step_over(document, index, &sunk);
            continue;
        }
        ReloadStatus status = ensure_children(document, index);
        if (status != RELOAD_OK)
            return failed_node(status);
        index = record_at(document, index)->children;
        sunk++;
    }
    level->sunk = sunk;
    return node_at(document, index);
}

static inline void report(struct search *search, ReloadNode match)
{
    search->found = true;
    search->stopped = !search->callback(search->context, match);
}

/*
 * Most levels try one step, alone or after `**`. This passes over the nodes that cannot match it,
 * and reports those that simply end the path. True if the next node needs `try_next`.
 */
static bool run_ahead(struct search *search, struct level *level)
{
    const struct path_step *step = search->attempts[level->end_attempt - 1].step;
    bool alone = level->end_attempt - level->first_attempt == 1;
    bool ends_path =
        step + 1 == search->end && !step->condition_count && step->position == ANY_POSITION;
    while (!search->stopped && level->wanted && Reload_IsNode(level->next)) {
        if (!alone && !level->sweeps)
            return true;
        level->next = find_candidate(level, step);
        if (!Reload_IsNode(level->next))
            break;
        bool leads_on = (level->sweeps || step->any_depth) && Reload_NumChildren(level->next);
        if (!ends_path || leads_on)
            return true;
        level->wanted--;
        report(search, take_next(level));
    }
    return false;
}

/* Reports a node if it matches, and goes below it if any step is left for there. */
static void arrive(struct search *search, ReloadNode node, bool matches, struct level *below)
{
    if (matches)
        report(search, node);
    if (!search->stopped && below->end_attempt > below->first_attempt && Reload_NumChildren(node)) {
        start_level(search, below, node);
        search->depth++;
    }
}

/* Tries each step of the deepest level on its next node. */
static ReloadStatus try_next(struct search *search)
{
    struct level *level = &search->levels[search->depth - 1];
    if (!reserve(search, 2 * level->end_attempt - level->first_attempt + 2))
        return memory_failure(&search->memory, nullptr);
    level = &search->levels[search->depth - 1];
    struct level *below = level + 1;
    below->first_attempt = below->end_attempt = level->end_attempt;
    ReloadNode node = take_next(level);

    bool matches = false;
    for (size_t i = level->first_attempt; i < level->end_attempt; i++) {
        struct attempt *attempt = &search->attempts[i];
        const struct path_step *step = attempt->step;
        if (step->any_depth) {
            matches |= continue_with(search, below, step);
            continue;
        }
        bool past_position = attempt->accepted > step->position;
        if (past_position || !has_name_and_key(step, node))
            continue;
        level->wanted--;
        ReloadStatus status = meets_conditions(step, node);
        if (is_failure(status))
            return status;
        if (status == RELOAD_OK &&
            (step->position == ANY_POSITION || attempt->accepted++ == step->position))
            matches |= continue_with(search, below, step + 1);
    }
    arrive(search, node, matches, below);
    return RELOAD_OK;
}

static ReloadStatus walk(struct search *search, ReloadNode node, const struct path_step *first)
{
    struct level *top = search->levels;
    top->first_attempt = top->end_attempt = 0;
    arrive(search, node, continue_with(search, top, first), top);

    while (search->depth && !search->stopped) {
        struct level *level = &search->levels[search->depth - 1];
        ReloadStatus status = RELOAD_OK;
        if (run_ahead(search, level)) {
            status = try_next(search);
        } else {
            if (level->wanted && !search->stopped)
                status = Reload_NodeStatus(level->next);
            search->depth--;
        }
        if (is_failure(status))
            return status;
    }
    return search->found ? RELOAD_OK : RELOAD_NOT_FOUND;
}

ReloadStatus Reload_SelectParsed(ReloadNode node, const ReloadPath *path,
                                 ReloadMatchCallback callback, void *context, ReloadError *error)
{
    if (!path || !callback)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path or the callback is NULL");

    struct search search; /* not cleared as a whole, for the size of its stacks */
    search.end = path->steps + path->step_count;
    search.callback = callback;
    search.context = context;
    search.found = search.stopped = false;
    search.levels = search.shallow_levels;
    search.attempts = search.shallow_attempts;
    search.depth = 0;
    search.level_capacity = COUNT_OF(search.shallow_levels);
    search.attempt_capacity = COUNT_OF(search.shallow_attempts);
    scratch_memory(&search.memory, node);

    ReloadStatus status =
        Reload_IsNode(node) ? walk(&search, node, path->steps) : Reload_NodeStatus(node);

    if (search.levels != search.shallow_levels)
        memory_free(&search.memory, search.levels, search.level_capacity * sizeof(struct level));
    if (search.attempts != search.shallow_attempts)
        memory_free(&search.memory, search.attempts,
                    search.attempt_capacity * sizeof(struct attempt));
    return is_failure(status) ? describe_failure(node, status, error) : status;
}
