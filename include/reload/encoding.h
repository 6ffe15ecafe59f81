/* The text form's rules for strings, for programs that write or read another format. */
#ifndef RELOAD_ENCODING_H
#define RELOAD_ENCODING_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

typedef enum ReloadStringKind {
    RELOAD_STRING_ASCII = 0,
    RELOAD_STRING_UTF8 = 1,   /* valid UTF-8, and not plain ASCII */
    RELOAD_STRING_LATIN1 = 2, /* any other text */
    RELOAD_STRING_BINARY = 3  /* has a byte below 32 other than tab, LF and CR */
} ReloadStringKind;

/* Tells how a stored string is best shown. */
RELOAD_API ReloadStringKind Reload_ClassifyString(const char *bytes, size_t size);

/* Reads the first character and returns its size, or 0 if there is none or it is not valid. */
RELOAD_API size_t Reload_DecodeUtf8(const char *text, size_t size, uint32_t *code_point);

/* False for what must not reach a terminal or editor as it is: controls and direction marks. */
RELOAD_API bool Reload_IsPrintable(uint32_t code_point);

/* Writes padded base64, without a NUL, and returns its length: (size + 2) / 3 * 4. */
RELOAD_API size_t Reload_EncodeBase64(const void *bytes, size_t size, char *text);

/*
 * Reads padded base64, passing over spaces, tabs and line ends; anything else is
 * RELOAD_ERROR_SYNTAX. `bytes` needs room for size / 4 * 3, and may be `text` itself.
 */
RELOAD_API ReloadStatus Reload_DecodeBase64(const char *text, size_t size, void *bytes,
                                            size_t *decoded);

RELOAD_END_DECLARATIONS

#endif
