/*
 * How the engine stores bitsets, key-value pairs and dates. These calls may read the file, and one
 * that fails changes nothing.
 */
#ifndef RELOAD_CONVENTION_H
#define RELOAD_CONVENTION_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

/* A bitset is a string, in which bit n is bit n % 8 of byte n / 8. */

/* False for a bit past the end, for a value that is no string, and without a node. */
RELOAD_API bool Reload_GetBitset(ReloadNode node, size_t bit);

/* Grows the string to hold the bit. Null counts as empty, and a number is RELOAD_ERROR_TYPE. */
RELOAD_API ReloadStatus Reload_SetBitset(ReloadNode node, size_t bit, bool value);

/*
 * A key-value pair is a child `<key_name> <key>` that holds a child `<value_name> <value>`. The
 * first child with the key counts. A NULL `value_name` means "int".
 */

/* Sets or appends the pair, frees the key's other children, and returns the node of the value. */
RELOAD_API ReloadNode Reload_SetKeyValueNode(ReloadNode parent, const char *key_name, int64_t key,
                                             int64_t value, const char *value_name);

/* The node of the value, or a missing node. */
RELOAD_API ReloadNode Reload_GetKeyValueNode(ReloadNode parent, const char *key_name, int64_t key,
                                             const char *value_name);

/* The value, or `fallback` if there is no such pair. */
RELOAD_API int64_t Reload_ReadKeyValueNode(ReloadNode parent, const char *key_name, int64_t key,
                                           int64_t fallback, const char *value_name);

/*
 * Sets or appends the child `name` to a date, `days` since 1899-12-30, with a child `str` such as
 * "2021 Oct 27 20:28:53", and returns it. A date before day 0 or after the year 9999 is
 * RELOAD_ERROR_RANGE.
 */
RELOAD_API ReloadNode Reload_SetChildNodeDate(ReloadNode parent, const char *name, double days);

RELOAD_END_DECLARATIONS

#endif
