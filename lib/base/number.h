/* Numbers as text and back, the same in every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

enum { NUMBER_TEXT_CAPACITY = 32 };

/* These write a NUL too, and return the length. */
size_t number_format_integer(int64_t integer, char text[NUMBER_TEXT_CAPACITY]);

/* The first of %.15g, %.16g and %.17g that reads back exactly; or "inf", "-inf" or "nan". */
size_t number_format_float(double real, char text[NUMBER_TEXT_CAPACITY]);

/*
 * Reads a leading [sign] digits [. digits] [e [sign] digits], correctly rounded, and returns the
 * bytes used, 0 if there is no digit. Overflow gives an infinity, and underflow zero.
 */
size_t number_parse_float(const char *text, size_t size, double *real);

#endif
