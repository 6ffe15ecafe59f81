#include "support/comma.h"

#include "support/files.h"

#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Few machines have such a locale installed, so make one. */
bool use_decimal_comma()
{
    char *arguments[] = {"localedef", "--quiet", "-c", "-i", "./source", "./comma", nullptr};
    test_write_text("source", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\n"
                              "grouping 3;3\nEND LC_NUMERIC\n");
    pid_t child = 0;
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments, environ) == 0)
        waitpid(child, nullptr, 0);
    setenv("LOCPATH", "/proc/self/cwd", 1);
    return setlocale(LC_NUMERIC, "comma") && strcmp(localeconv()->decimal_point, ",") == 0;
}
