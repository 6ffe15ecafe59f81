/* Reads the steps and filters of spec/paths.md. */
#include "query/path_scan.h"

#include "base/error.h"
#include "query/access.h"

/* Keeps every size below from overflowing. */
enum { LONGEST_PATH = 16 << 20 };

static bool read_position(struct parser *parser, struct path_step *step)
{
    int64_t position;
    if (*parser->next < '0' || *parser->next > '9')
        return scan_fail(parser, "a position, counted from 0, is expected after #");
    if (!scan_integer(parser, &position))
        return false;
    step->position = (size_t)MINIMUM(position, INT32_MAX); /* no node has that many children */
    return true;
}

/* Reads what stands between brackets. */
static bool read_filter(struct parser *parser, struct path_step *step)
{
    if (step->position != ANY_POSITION)
        return scan_fail(parser, "a position must be the last filter of its step");
    if (scan_take(parser, '#'))
        return read_position(parser, step);

    const char *start = parser->next;
    size_t length = scan_word_length(start);
    if (spells_integer(start, length) && start[length + strspn(start + length, " ")] != '=') {
        if (step->has_key)
            return scan_fail(parser, "a step has only one key");
        step->has_key = true;
        return scan_integer(parser, &step->key);
    }

    struct path_condition condition;
    uint32_t column = scan_column(parser);
    bool named = length || *start == '"';
    if (named && !scan_name(parser, &condition.name))
        return false;
    if (!named || !scan_take(parser, '='))
        return scan_fail_at(parser, column,
                            "an integer, #position or name=value is expected after [");
    scan_spaces(parser);
    if (!scan_value(parser, &condition.value))
        return false;
    *parser->next_condition++ = condition;
    step->condition_count++;
    return true;
}

static bool read_step(struct parser *parser)
{
    ReloadPath *path = parser->path;
    struct path_step step = {.position = ANY_POSITION,
                             .conditions = parser->next_condition,
                             .column = scan_column(parser)};
    if (scan_take(parser, '*'))
        step.any_depth = scan_take(parser, '*');
    else if (!scan_name(parser, &step.name))
        return false;
    scan_spaces(parser);

    if (step.any_depth) {
        if (!path->step_count || !path->steps[path->step_count - 1].any_depth)
            path->steps[path->step_count++] = step;
        if (*parser->next != '[')
            return true;
        step.any_depth = false; /* its filters go to a `*` after it */
    }
    for (; scan_take(parser, '['); scan_spaces(parser)) {
        scan_spaces(parser);
        if (!read_filter(parser, &step))
            return false;
        scan_spaces(parser);
        if (!scan_take(parser, ']'))
            return scan_fail(parser, "] is expected");
    }
    path->steps[path->step_count++] = step;
    return true;
}

static bool read_path(struct parser *parser)
{
    scan_spaces(parser);
    scan_take(parser, '/');
    for (scan_spaces(parser); *parser->next; scan_spaces(parser)) {
        if (!read_step(parser))
            return false;
        if (!*parser->next || scan_take(parser, '/'))
            continue;
        bool partial = parser->next[0] == '*' || parser->next[-1] == '*';
        return scan_fail(parser, partial ? "* and ** stand for whole names, not parts of one"
                                         : "/ is expected between steps");
    }
    return true;
}

/* The start of a path's memory. The conditions follow the steps, and then their text. */
struct path_block {
    ReloadPath path;
    struct path_step steps[];
};

/* Upper bounds for what a path holds. No name or string is longer than its spelling. */
struct path_bounds {
    size_t steps, conditions, length;
};

static struct path_bounds bounds_of(const char *text)
{
    struct path_bounds bounds = {.steps = 1};
    for (; text[bounds.length]; bounds.length++) {
        char character = text[bounds.length];
        bounds.steps += character == '/' || character == '*';
        bounds.conditions += character == '=';
    }
    return bounds;
}

static ReloadStatus parse(const char *text, struct memory *memory, struct path_space *space,
                          ReloadPath **result, ReloadError *error)
{
    *result = nullptr;
    if (!text)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the path is NULL");
    struct path_bounds bounds = bounds_of(text);
    if (bounds.length > LONGEST_PATH)
        return error_set(error, RELOAD_ERROR_LIMIT, "the path is longer than 16 MiB");

    size_t size = sizeof(struct path_block) + bounds.steps * sizeof(struct path_step) +
                  bounds.conditions * sizeof(struct path_condition) + bounds.length + 1;
    bool fits = space && size <= sizeof space->bytes;
    struct path_block *block = fits ? (void *)space->bytes : memory_allocate(memory, size);
    if (!block)
        return memory_failure(memory, error);
    block->path = (ReloadPath){block->steps, 0, memory->allocator, fits ? 0 : size};

    struct path_condition *conditions = (void *)(block->steps + bounds.steps);
    struct parser parser = {.next = text,
                            .end = text + bounds.length,
                            .start = text,
                            .path = &block->path,
                            .next_condition = conditions,
                            .next_byte = (char *)(conditions + bounds.conditions),
                            .error = error};
    if (read_path(&parser))
        *result = &block->path;
    else
        Reload_FreePath(&block->path);
    return parser.status;
}

ReloadStatus path_parse_for(ReloadNode node, const char *text, struct path_space *space,
                            ReloadPath **path, ReloadError *error)
{
    struct memory memory;
    scratch_memory(&memory, node);
    return parse(text, &memory, space, path, error);
}

ReloadPath *Reload_ParsePath(const char *text, const ReloadAllocator *allocator, ReloadError *error)
{
    struct memory memory = {.allocator = allocator ? *allocator : (ReloadAllocator){}};
    ReloadPath *path;
    parse(text, &memory, nullptr, &path, error);
    return path;
}

void Reload_FreePath(ReloadPath *path)
{
    if (path && path->size) {
        struct memory memory = {.allocator = path->allocator};
        memory_free(&memory, path, path->size);
    }
}
