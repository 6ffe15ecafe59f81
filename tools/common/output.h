/*
 * Writing to standard output, if the path is NULL or "-", or else atomically to a file or lump. A
 * closed pipe ends the tool quietly. A signal during a write to a file abandons it, leaving the old
 * file and no temporary one, and then ends the tool. `options` may be NULL.
 */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include <reload/reload.h>

/* Refuses to replace a document or a game. */
ReloadStatus output_text(const char *path, ReloadProducer produce, void *context,
                         ReloadError *error);

/*
 * These three refuse a terminal. A game replaces no document, and a document no game and no .xml or
 * .kdl text.
 */
ReloadStatus output_binary(const char *path, ReloadProducer produce, void *context,
                           const ReloadSaveOptions *options, ReloadError *error);
ReloadStatus output_game(const char *path, ReloadProducer produce, void *context,
                         ReloadError *error);
ReloadStatus output_document(const char *path, ReloadDoc document, const ReloadSaveOptions *options,
                             ReloadError *error);

/* Reload_SaveLumps, with the same care for signals. */
ReloadStatus output_lumps(const char *game, const ReloadLumpChange *changes, size_t count,
                          const ReloadSaveOptions *options, ReloadError *error);

/* Writes to stdout, in order with printf. tool_finish reports a failure. */
extern const ReloadWriter standard_output;

/* Flushes standard output, and fails if anything printed since the last flush was lost. */
ReloadStatus output_flush(ReloadError *error);

#endif
