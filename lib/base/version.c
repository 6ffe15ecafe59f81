#include <reload/base.h>

const char *Reload_Version()
{
    return RELOAD_VERSION;
}
