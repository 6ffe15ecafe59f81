#include <reload/base.h>

const char *Reload_Version(void)
{
    return RELOAD_VERSION;
}
