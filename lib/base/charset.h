/* The two encodings of a game's text: Latin-1 in the document, UTF-8 in the program. */
#ifndef BASE_CHARSET_H
#define BASE_CHARSET_H

#include <reload/base.h>

enum charset {
    CHARSET_ASCII,
    CHARSET_UTF8,  /* valid, and not plain ASCII */
    CHARSET_LATIN1 /* anything else */
};

enum { UTF8_MAX_SIZE = 4 };

enum charset charset_of(const char *bytes, size_t size);

/* Reads the first character of `size` > 0 bytes and returns its size, or 0 if it is not valid. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point);
size_t utf8_encode(uint32_t code_point, char bytes[UTF8_MAX_SIZE]);

/* `text` needs room for twice `size`. Returns the size written. */
size_t latin1_to_utf8(const char *bytes, size_t size, char *text);

/* Puts a combining accent on a letter, if Latin-1 has the result. macOS often writes them apart. */
bool latin1_compose(char *letter, uint32_t accent);

/* Names a character that Latin-1 cannot hold. `advice` ends the message. */
ReloadStatus refuse_as_latin1(ReloadError *error, uint32_t code_point, const char *advice);

/*
 * `bytes` needs room for `*size`, which it updates, and may be `text` itself. RELOAD_ERROR_ENCODING
 * names the character at fault.
 */
ReloadStatus utf8_to_latin1(const char *text, size_t *size, char *bytes, ReloadError *error);

/* True for what must not reach a terminal or editor as it is: controls and direction marks. */
static inline bool is_unprintable(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0xA0) ||
           code_point == 0x200E || code_point == 0x200F ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069) || code_point == 0xFEFF;
}

#endif
