/* The JSON form, which spec/json.md defines. */
#ifndef CONVERT_JSON_H
#define CONVERT_JSON_H

#include <reload/io.h>

/* Streams a branch. Describes any failure in `error`, except the writer's own. */
ReloadStatus json_write(ReloadNode node, const ReloadWriter *writer, ReloadError *error);

#endif
