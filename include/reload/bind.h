/*
 * One static table ties a struct's members, or a set of variables, to nodes. It fills them from a
 * node, stores them back, and gets and sets them by name. The macros are for C, not C++.
 *
 *     RELOAD_TABLE(hero_table, struct hero,
 *                  RELOAD_BIND(RELOAD_MEMBER(struct hero, name), "name", "", .required = true),
 *                  RELOAD_BIND(RELOAD_MEMBER(struct hero, palette), "appearance/battle/pal", -1));
 */
#ifndef RELOAD_BIND_H
#define RELOAD_BIND_H

#include <reload/value.h>

#include <limits.h>

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadFieldType {
    RELOAD_FIELD_SIGNED = 1,
    RELOAD_FIELD_UNSIGNED = 2,
    RELOAD_FIELD_BOOL = 3,
    RELOAD_FIELD_EXISTS = 4, /* a bool that tells whether the node exists */
    RELOAD_FIELD_FLOAT = 5,  /* a float or a double */
    RELOAD_FIELD_CHARS = 6,  /* a char[N] of UTF-8, ended by a NUL */
    RELOAD_FIELD_STRING = 7, /* a char * to the same, from malloc; NULL counts as "" */
    RELOAD_FIELD_STRUCT = 8
} ReloadFieldType;

/* A member or a variable. The macros fill this in, and the two structs after it. */
typedef struct ReloadField {
    ReloadFieldType type;
    size_t size;    /* for an array, these two describe one element */
    void *variable; /* NULL for a member */
    size_t offset;
} ReloadField;

typedef struct ReloadBinding {
    const char *path;
    const char *name;
    ReloadField field;
    const struct ReloadTable *table; /* of a struct */

    /* Options, which may follow a macro's other arguments. */
    bool required;            /* a missing node is an error, unless its struct's is missing too */
    bool read_only;           /* Reload_SetVariable refuses it */
    int64_t minimum, maximum; /* the range of a number, unless both are 0 */

    struct {
        int64_t integer;
        double real;
        const char *text;
    } fallback;

    struct {
        size_t capacity; /* 0 if this is no array */
        bool by_key;
        ReloadField count; /* all zero if there is none */
        const char *value_path;
    } array;

    /* `object` is the struct that the table describes. Neither may use the document. */
    ReloadValue (*get)(const void *object);
    void (*set)(void *object, ReloadValue value);

    uint64_t reserved[2];
} ReloadBinding;

typedef struct ReloadTable {
    const ReloadBinding *bindings;
    size_t count;
} ReloadTable;

/*
 * Sets every field from the nodes below `node`, or to its default. `object` may be NULL for a table
 * of variables. May read the file. On failure nothing has changed and no setter has been called:
 *
 *   RELOAD_NOT_FOUND        `node` itself is missing
 *   RELOAD_ERROR_STRUCTURE  a required node is missing
 *   RELOAD_ERROR_TYPE       a string where a number is needed, or a key that is no integer
 *   RELOAD_ERROR_RANGE      a value that does not fit, a key out of range, or too many elements
 */
RELOAD_API ReloadStatus Reload_FillStruct(ReloadNode node, const ReloadTable *table, void *object,
                                          ReloadError *error);

/*
 * Changes the nodes that would fill a field differently, and no others. A field at its default gets
 * no new node, unless it is required. May read the file. On failure nothing has changed. A field
 * that could not be filled again fails as it would there, and text that Latin-1 cannot hold is
 * RELOAD_ERROR_ENCODING.
 */
RELOAD_API ReloadStatus Reload_StoreStruct(ReloadNode node, const ReloadTable *table,
                                           const void *object, ReloadError *error);

/* Frees the `char *` fields, in arrays and nested structs too, and sets them to NULL. */
RELOAD_API void Reload_FreeStructStrings(const ReloadTable *table, void *object);

/*
 * Gets a field by its name in C, such as "speed" or "heroes[2].stats[0]"; "heroes.count" is the
 * number of elements. A string lives until the field changes. `type` may be NULL. An unknown name
 * is RELOAD_NOT_FOUND, an index past the count RELOAD_ERROR_RANGE, and a whole struct or array
 * RELOAD_ERROR_TYPE; `error` describes each.
 */
RELOAD_API ReloadStatus Reload_GetVariable(const ReloadTable *table, const void *object,
                                           const char *name, ReloadValue *value,
                                           ReloadFieldType *type, ReloadError *error);

/*
 * Sets a field by name, with the checks of Reload_FillStruct. A string must be UTF-8 that Latin-1
 * can hold. A count or a read-only field is RELOAD_ERROR_ARGUMENT.
 */
RELOAD_API ReloadStatus Reload_SetVariable(const ReloadTable *table, void *object, const char *name,
                                           ReloadValue value, ReloadError *error);

RELOAD_END_DECLARATIONS

/* clang-format off */
/* Defines `static const ReloadTable name` for a struct type or, given void, for variables. */
#define RELOAD_TABLE(name, type, ...)                                                              \
    typedef type name##_object __attribute__((unused));                                            \
    static const ReloadBinding name##_bindings[] = {__VA_ARGS__};                                  \
    static const ReloadTable name = {name##_bindings, RELOAD_COUNT_(name##_bindings)}

/* The two kinds of `place` that the macros below take. */
#define RELOAD_MEMBER(type, member) (#member, ((type *)0)->member, NULL, offsetof(type, member))
#define RELOAD_VARIABLE(variable) (#variable, variable, &(variable), 0)

/* (place, path, default): a number, a bool, a char[N] or a char *. The path "/" is the node itself. */
#define RELOAD_BIND(place, node_path, ...)                                                         \
    {                                                                                              \
        RELOAD_SINGLE_(place, RELOAD_TYPE_(RELOAD_VALUE_ place)), .path = (node_path),             \
            RELOAD_DEFAULT_(RELOAD_VALUE_ place, __VA_ARGS__, .reserved = {0})                     \
    }

/* (place, path): a bool that is true if the node exists. */
#define RELOAD_BIND_EXISTS(place, ...)                                                             \
    {                                                                                              \
        RELOAD_SINGLE_(place, _Generic(&RELOAD_VALUE_ place, bool *: RELOAD_FIELD_EXISTS)),        \
            .path = __VA_ARGS__                                                                    \
    }

/* (place, table, path): a nested struct. */
#define RELOAD_BIND_STRUCT(place, members, ...)                                                    \
    {                                                                                              \
        RELOAD_SINGLE_(place, RELOAD_STRUCT_(RELOAD_VALUE_ place, members)), .table = &(members),  \
            .path = __VA_ARGS__                                                                    \
    }

/* (place, order, table, path): an array of structs. The path's last step names the elements. */
#define RELOAD_BIND_STRUCTS(place, order, members, ...)                                            \
    {                                                                                              \
        RELOAD_ARRAY_(place, RELOAD_STRUCT_(RELOAD_VALUE_ place[0], members)), order,              \
            .table = &(members), .path = __VA_ARGS__                                               \
    }

/* (place, order, path, path from an element to its value, default): an array of plain values. */
#define RELOAD_BIND_VALUES(place, order, node_path, to_value, ...)                                 \
    {                                                                                              \
        RELOAD_ARRAY_(place, RELOAD_TYPE_(RELOAD_VALUE_ place[0])), order, .path = (node_path),    \
            .array.value_path = (to_value),                                                        \
            RELOAD_DEFAULT_(RELOAD_VALUE_ place[0], __VA_ARGS__, .reserved = {0})                  \
    }

/* The kinds of `order`. By key, a node's value is its index. The place of a count is any integer. */
#define RELOAD_BY_KEY .array.by_key = true
#define RELOAD_BY_KEY_COUNTED(place) RELOAD_BY_KEY, RELOAD_BY_POSITION(place)
#define RELOAD_BY_POSITION(place)                                                                  \
    .array.count = {_Generic(&RELOAD_VALUE_ place, RELOAD_INTEGERS_), sizeof RELOAD_VALUE_ place,  \
                    RELOAD_ADDRESS_ place}

/* (name, type, getter, setter, path, default): a field behind functions, checked as that C type. */
#define RELOAD_BIND_ACCESSORS(field_name, type, getter, setter, node_path, ...)                    \
    {                                                                                              \
        .name = (field_name), .field = {RELOAD_TYPE_(*(type *)0), sizeof(type), NULL, 0},          \
        .get = _Generic((getter), ReloadValue(*)(const void *): (getter)),                         \
        .set = _Generic((setter), void (*)(void *, ReloadValue): (setter)), .path = (node_path),   \
        RELOAD_DEFAULT_(*(type *)0, __VA_ARGS__, .reserved = {0})                                  \
    }

/* What the macros above are made of. A type that _Generic does not list stops the compiler. */

#define RELOAD_NAME_(name, value, variable, offset) name
#define RELOAD_VALUE_(name, value, variable, offset) (value)
#define RELOAD_ADDRESS_(name, value, variable, offset) variable, offset
#define RELOAD_COUNT_(array) (sizeof(array) / sizeof((array)[0]))
#define RELOAD_ZERO_IF_(condition, message)                                                        \
    (int)(0 * sizeof(struct { _Static_assert(condition, message); char unused; }))

#define RELOAD_INTEGERS_                                                                           \
    char *: CHAR_MIN ? RELOAD_FIELD_SIGNED : RELOAD_FIELD_UNSIGNED,                                \
    signed char *: RELOAD_FIELD_SIGNED, unsigned char *: RELOAD_FIELD_UNSIGNED,                    \
    short *: RELOAD_FIELD_SIGNED, unsigned short *: RELOAD_FIELD_UNSIGNED,                         \
    int *: RELOAD_FIELD_SIGNED, unsigned *: RELOAD_FIELD_UNSIGNED,                                 \
    long *: RELOAD_FIELD_SIGNED, unsigned long *: RELOAD_FIELD_UNSIGNED,                           \
    long long *: RELOAD_FIELD_SIGNED, unsigned long long *: RELOAD_FIELD_UNSIGNED

#define RELOAD_TYPE_(value)                                                                        \
    _Generic(&(value), RELOAD_INTEGERS_, bool *: RELOAD_FIELD_BOOL,                                \
             float *: RELOAD_FIELD_FLOAT, double *: RELOAD_FIELD_FLOAT,                            \
             char (*)[sizeof(value)]: RELOAD_FIELD_CHARS, char **: RELOAD_FIELD_STRING)

#define RELOAD_STRUCT_(value, members) _Generic(&(value), members##_object *: RELOAD_FIELD_STRUCT)

#define RELOAD_SINGLE_(place, type)                                                                \
    .name = RELOAD_NAME_ place, .field = {type, sizeof RELOAD_VALUE_ place, RELOAD_ADDRESS_ place}

#define RELOAD_ARRAY_(place, type)                                                                 \
    .name = RELOAD_NAME_ place,                                                                    \
    .field = {type, sizeof RELOAD_VALUE_ place[0], RELOAD_ADDRESS_ place},                         \
    .array.capacity = _Generic(&RELOAD_VALUE_ place,                                               \
        __typeof__(RELOAD_VALUE_ place[0]) (*)[]: RELOAD_COUNT_(RELOAD_VALUE_ place))

#define RELOAD_SUITS_(given, type)                                                                 \
    _Generic((given), char *: (type) >= RELOAD_FIELD_CHARS, float: (type) == RELOAD_FIELD_FLOAT,   \
             double: (type) == RELOAD_FIELD_FLOAT, default: (type) < RELOAD_FIELD_CHARS)

#define RELOAD_DEFAULT_(value, given, ...)                                                         \
    .fallback = {                                                                                  \
        (int64_t)_Generic((given), char *: 0, float: 0, double: 0, default: (given)) +             \
            RELOAD_ZERO_IF_(RELOAD_SUITS_(given, RELOAD_TYPE_(value)), "a default of another type"), \
        (double)_Generic((given), char *: 0, default: (given)),                                    \
        _Generic((given), char *: (given), default: NULL)},                                        \
    __VA_ARGS__
/* clang-format on */

#endif
