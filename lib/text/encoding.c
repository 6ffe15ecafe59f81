#include <reload/encoding.h>

#include "base/charset.h"
#include "base/quote.h"

ReloadStringKind Reload_ClassifyString(const char *bytes, size_t size)
{
    size_t plain = plain_prefix(bytes, size);
    if (plain == size)
        return RELOAD_STRING_ASCII;
    for (size_t i = plain; i < size; i += 1 + plain_prefix(bytes + i + 1, size - i - 1)) {
        uint8_t byte = (uint8_t)bytes[i];
        if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r')
            return RELOAD_STRING_BINARY;
    }
    enum charset charset = charset_of(bytes + plain, size - plain);
    if (charset == CHARSET_ASCII)
        return RELOAD_STRING_ASCII;
    return charset == CHARSET_UTF8 ? RELOAD_STRING_UTF8 : RELOAD_STRING_LATIN1;
}

size_t Reload_DecodeUtf8(const char *text, size_t size, uint32_t *code_point)
{
    return size ? utf8_decode(text, size, code_point) : 0;
}

bool Reload_IsPrintable(uint32_t code_point)
{
    return !is_unprintable(code_point);
}
