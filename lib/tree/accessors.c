/* The exported accessors, compiled from the text that RELOAD_INLINE inlines. */
#undef RELOAD_INLINE
#include <reload/inline.h>
