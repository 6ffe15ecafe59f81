#include "reloadtool/glob.h"

#include <ctype.h>
#include <string.h>

static int fold(char byte)
{
    return tolower((unsigned char)byte);
}

/* If the pattern's first item matches the byte, returns what follows that item. */
static const char *match_item(const char *pattern, char byte)
{
    if (*pattern == '[') {
        bool negated = pattern[1] == '!' || pattern[1] == '^';
        const char *member = pattern + 1 + negated;
        const char *end = *member ? strchr(member + 1, ']') : nullptr;
        if (end) {
            bool found = false;
            while (member < end) {
                const char *last = member[1] == '-' && member + 2 < end ? member + 2 : member;
                found |= fold(*member) <= fold(byte) && fold(byte) <= fold(*last);
                member = last + 1;
            }
            return found != negated ? end + 1 : nullptr;
        }
    }
    return *pattern == '?' || fold(*pattern) == fold(byte) ? pattern + 1 : nullptr;
}

bool glob_matches(const char *pattern, const char *name)
{
    const char *after_star = nullptr, *retry = nullptr;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
            continue;
        }
        pattern = match_item(pattern, *name++);
        if (!pattern) {
            if (!after_star)
                return false;
            pattern = after_star;
            name = ++retry;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
