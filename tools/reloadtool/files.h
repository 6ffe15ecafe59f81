/* What the commands need to know about files. Paths are UTF-8. */
#ifndef RELOADTOOL_FILES_H
#define RELOADTOOL_FILES_H

enum file_kind { FILE_ABSENT, FILE_PLAIN, FILE_OTHER };

/* A symbolic link is FILE_OTHER, wherever it leads. */
enum file_kind file_kind_of(const char *path);

/* True for a file of no bytes, and for the null device. */
bool file_is_empty(const char *path);

/* True if both paths lead to one existing file. */
bool same_file(const char *a, const char *b);

/* The one name of a file or folder, for free(); or NULL if there is no such thing. */
char *resolve_path(const char *path);

/* Returns 0 if the folder is there now, or else an errno value. */
int make_folder(const char *path);

/* Calls `each` with every name in a folder, until it returns false. Returns 0 or an errno value. */
int list_folder(const char *path, bool (*each)(void *context, const char *name), void *context);

#endif
