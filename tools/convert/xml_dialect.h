/* What bare text means in the XML form. The writer must avoid whatever the reader would change. */
#ifndef CONVERT_XML_DIALECT_H
#define CONVERT_XML_DIALECT_H

#include <reload/value.h>

#define XML_RELOAD_NAMESPACE "http://hamsterrepublic.com/ohrrpgce/RELOAD"

/* How --short begins and ends what it leaves of a string. */
#define XML_OMISSION_START "(## ZSTRING length "
#define XML_OMISSION_END " ##)"

static inline bool is_xml_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

bool xml_is_omission(const char *text, size_t size);

/* True if a string might not come back as it is from bare text, here or in the engine. */
bool xml_needs_wrapping(const char *text, size_t size);

/*
 * Reads trimmed text, which a NUL follows, as a number. Gives RELOAD_NOT_FOUND for a string, and
 * RELOAD_ERROR_RANGE for an integer past 64 bits.
 */
ReloadStatus xml_parse_number(const char *text, size_t size, ReloadValue *number);

#endif
