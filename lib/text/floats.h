/* The bits of the doubles that have no digits. */
#ifndef TEXT_FLOATS_H
#define TEXT_FLOATS_H

#include <stdint.h>

constexpr uint64_t FLOAT_SIGN = 0x8000000000000000;
constexpr uint64_t FLOAT_INFINITY = 0x7ff0000000000000;
constexpr uint64_t FLOAT_NAN = 0x7ff8000000000000;

#endif
