/* The library's calls into the C library, which the linker's --wrap sends here first. */
#ifndef SOURCE_SYSTEM_CALLS_H
#define SOURCE_SYSTEM_CALLS_H

#include "support/faults.h"

/* All zero lets every call through unseen. */
struct system_calls {
    bool watching;
    struct fault fault;
    int code;           /* the errno of a failure */
    const char *only;   /* if set, the one call that `fault` counts */
    size_t most_bytes;  /* if set, no read or write moves more */
    const char *failed; /* the first call that was failed */
    char log[256];      /* the calls that make a save durable, in order */
    int written;        /* the descriptor last written to; closing it is "close-written" */
};

extern struct system_calls system_calls;

#endif
