/* The exported form of the accessor, for programs that do not inline it. */
#undef RELOAD_INLINE

#include <reload/resource_inline.h>
