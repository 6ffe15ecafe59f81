/* A locale that writes 0,5 for a half. */
#ifndef SUPPORT_COMMA_H
#define SUPPORT_COMMA_H

/* Switches to it, or returns false. It leaves files in the current folder, so use a scratch one. */
bool use_decimal_comma();

#endif
