#ifndef RELOADTOOL_GLOB_H
#define RELOADTOOL_GLOB_H

/* Matches *, ? and [a-z] or [!a-z], in any letter case. Windows has no fnmatch. */
bool glob_matches(const char *pattern, const char *name);

#endif
