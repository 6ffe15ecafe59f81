/* The bits of the doubles that have no digits. */
#ifndef TEXT_FLOATS_H
#define TEXT_FLOATS_H

#include <stdint.h>

#define FLOAT_SIGN UINT64_C(0x8000000000000000)
#define FLOAT_INFINITY UINT64_C(0x7ff0000000000000)
#define FLOAT_NAN UINT64_C(0x7ff8000000000000)

#endif
