/*
 * Reading values. Without a node, a getter gives 0, 0.0, "" or its default. A call that needs the
 * bytes of a large string may read the file; if that fails, it gives the same and
 * Reload_DocumentStatus tells why. No conversion depends on the locale.
 */
#ifndef RELOAD_VALUE_H
#define RELOAD_VALUE_H

#include <reload/base.h>

#include <string.h>

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadType {
    RELOAD_NULL = 0,
    RELOAD_INTEGER = 1,
    RELOAD_FLOAT = 2,
    RELOAD_STRING = 3
} ReloadType;

/* A value of any type. It points to a string's bytes and does not own them. */
typedef struct ReloadValue {
    ReloadType type;
    size_t size; /* of a string, in bytes */
    union {
        int64_t integer; /* for a float, its bits */
        double real;
        const char *string;
    };
} ReloadValue;

static inline ReloadValue Reload_Null(void)
{
    ReloadValue value = {RELOAD_NULL, 0, {0}};
    return value;
}

static inline ReloadValue Reload_Integer(int64_t integer)
{
    ReloadValue value = {RELOAD_INTEGER, 0, {integer}};
    return value;
}

static inline ReloadValue Reload_Float(double real)
{
    ReloadValue value = {RELOAD_FLOAT, 0, {0}};
    value.real = real;
    return value;
}

/* A string of `size` bytes, which may hold NUL. */
static inline ReloadValue Reload_Bytes(const void *bytes, size_t size)
{
    ReloadValue value = {RELOAD_STRING, size, {0}};
    value.string = (const char *)bytes;
    return value;
}

/* A string that ends at its first NUL. Its bytes are taken as they are: see Reload_SetText. */
static inline ReloadValue Reload_String(const char *string)
{
    return Reload_Bytes(string, string ? strlen(string) : 0);
}

/* The value's type, or RELOAD_NULL without a node. Never reads the file. */
RELOAD_ACCESSOR ReloadType Reload_NodeType(ReloadNode node);

/* The size of a string in bytes, or 0 for anything else. Never reads the file. */
RELOAD_ACCESSOR size_t Reload_StringSize(ReloadNode node);

/*
 * A float is rounded half to even. A string gives its leading integer, in decimal or after &h, &o
 * or &b, or 0. NaN and numbers out of range give INT64_MIN.
 */
RELOAD_ACCESSOR int64_t Reload_GetInteger(ReloadNode node);

/* An integer is converted. A string gives its leading number, or 0.0. */
RELOAD_ACCESSOR double Reload_GetFloat(ReloadNode node);

/*
 * The stored bytes, followed by a NUL; a number as text, and null as "". Never NULL. `size` may be
 * NULL. Valid until that value changes or its node is freed: loads and saves do not move it.
 */
RELOAD_ACCESSOR const char *Reload_GetString(ReloadNode node, size_t *size);

/* The same, but NULL for anything other than a string that was read whole. */
RELOAD_API const char *Reload_GetZString(ReloadNode node, size_t *size);

/* Like Reload_GetString, but as UTF-8: bytes that are not valid UTF-8 are read as Latin-1. */
RELOAD_API const char *Reload_GetText(ReloadNode node, size_t *size);

/* The value as it is stored, or null on failure. A string lives as for Reload_GetString. */
RELOAD_API ReloadStatus Reload_GetValue(ReloadNode node, ReloadValue *value);

/*
 * The value of the first child of that name, or `fallback` if there is no such child. A null child
 * is not missing: it gives 0, 0.0, "" or false.
 */
RELOAD_API int64_t Reload_GetChildNodeInt(ReloadNode node, const char *name, int64_t fallback);
RELOAD_API double Reload_GetChildNodeFloat(ReloadNode node, const char *name, double fallback);
RELOAD_API bool Reload_GetChildNodeBool(ReloadNode node, const char *name, bool fallback);
RELOAD_API const char *Reload_GetChildNodeStr(ReloadNode node, const char *name,
                                              const char *fallback);
RELOAD_API const char *Reload_GetChildNodeText(ReloadNode node, const char *name,
                                               const char *fallback);

/* True if there is a child of that name. Many of the engine's flags mean only that. */
RELOAD_API bool Reload_GetChildNodeExists(ReloadNode node, const char *name);

RELOAD_END_DECLARATIONS

#ifdef RELOAD_INLINE
#include <reload/node.h>
#endif

#endif
