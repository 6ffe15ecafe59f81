/*
 * The text form, both ways: a tree as KDL 2, in UTF-8 whatever the locale. spec/text.md defines it.
 * Wherever text is read, `size` may be RELOAD_TERMINATED.
 */
#ifndef RELOAD_TEXT_H
#define RELOAD_TEXT_H

#include <reload/encoding.h>
#include <reload/io.h>
#include <reload/value.h>

RELOAD_BEGIN_DECLARATIONS

/* The longest string that `shorten` still prints. */
#define RELOAD_SHORT_STRING 300

/* How to print. Zero, or a NULL pointer, is the default. */
typedef struct ReloadPrintOptions {
    bool exact;      /* add the name table, so that the file can be rebuilt byte for byte */
    bool ascii;      /* escape everything past U+7E */
    bool shorten;    /* give a long string as (omitted), with its size and CRC-32 */
    bool as_root;    /* print a branch as a whole document, without its (reload)branch line */
    uint32_t levels; /* read and print only this many, 1 being the node alone; 0: all */
    uint64_t reserved[4];
} ReloadPrintOptions;

/* How to read text. Zero, or a NULL pointer, is the default. */
typedef struct ReloadParseOptions {
    bool utf8;        /* store all text as UTF-8, not as the Latin-1 that games display */
    bool as_root;     /* let the dump of one branch become a document of its own */
    const char *name; /* what messages call the text */
    const ReloadOptions *document; /* the limits and allocator of the new document */
    uint64_t reserved[4];
} ReloadParseOptions;

/*
 * Prints a branch, streaming what is not loaded and keeping none of it. Unless the node is at the
 * top of its tree, a (reload)branch line with its path comes first. The writer gets large pieces.
 * After a failure, what it has received is not a complete document.
 */
RELOAD_API ReloadStatus Reload_PrintText(ReloadNode node, const ReloadWriter *writer,
                                         const ReloadPrintOptions *options, ReloadError *error);

/*
 * Print one name, or one value, as a dump spells it and with nothing after it. Null is #null. The
 * result is one line without control codes. Only the writer or a bad argument can make them fail.
 */
RELOAD_API ReloadStatus Reload_PrintName(const char *name, const ReloadWriter *writer,
                                         const ReloadPrintOptions *options);
RELOAD_API ReloadStatus Reload_PrintValue(ReloadValue value, const ReloadWriter *writer,
                                          const ReloadPrintOptions *options);

/*
 * Builds a new document, which has no unsaved edits. On failure the handle carries the status, and
 * `error` has the line, column and cause:
 *
 *   RELOAD_ERROR_SYNTAX      not KDL 2
 *   RELOAD_ERROR_ENCODING    not UTF-8, or a character that Latin-1 cannot hold
 *   RELOAD_ERROR_RANGE       a number that does not fit, or NUL in a name
 *   RELOAD_ERROR_STRUCTURE   KDL, but no RELOAD tree: two roots, two values, an unknown annotation
 *   RELOAD_ERROR_INCOMPLETE  a partial dump: (omitted), or (reload)branch without `as_root`
 */
RELOAD_API ReloadDoc Reload_ParseText(const char *text, size_t size,
                                      const ReloadParseOptions *options, ReloadError *error);

/* True if the text begins as the dump of a branch does, and so is for Reload_ApplyText. */
RELOAD_API bool Reload_IsBranchText(const char *text, size_t size);

/*
 * Replaces each branch of `doc` that the text names in a (reload)branch line, all or nothing, and
 * loads only the way to them. Handles into the old branches go stale. Fails as Reload_ParseText
 * does, and with RELOAD_ERROR_STRUCTURE unless each path selects one node that no other covers.
 */
RELOAD_API ReloadStatus Reload_ApplyText(ReloadDoc doc, const char *text, size_t size,
                                         const ReloadParseOptions *options, ReloadError *error);

/*
 * Reads one value, such as 12, 0.5, #null, word or (base64)"AAE=", and fails as Reload_ParseText
 * does. `storage` needs room for the text's size + 1. A string is left there, followed by a NUL.
 */
RELOAD_API ReloadStatus Reload_ParseValue(const char *text, size_t size,
                                          const ReloadParseOptions *options, ReloadValue *value,
                                          char *storage, ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
