/* Fills a table of 256 entries, at compile time, from a macro that states the rule for one byte. */
#ifndef TEXT_BYTE_TABLE_H
#define TEXT_BYTE_TABLE_H

#define FOR_4_BYTES(rule, from) rule(from), rule((from) + 1), rule((from) + 2), rule((from) + 3)
#define FOR_16_BYTES(rule, from)                                                                   \
    FOR_4_BYTES(rule, from), FOR_4_BYTES(rule, (from) + 4), FOR_4_BYTES(rule, (from) + 8),         \
        FOR_4_BYTES(rule, (from) + 12)
#define FOR_64_BYTES(rule, from)                                                                   \
    FOR_16_BYTES(rule, from), FOR_16_BYTES(rule, (from) + 16), FOR_16_BYTES(rule, (from) + 32),    \
        FOR_16_BYTES(rule, (from) + 48)
#define FOR_EACH_BYTE(rule)                                                                        \
    FOR_64_BYTES(rule, 0), FOR_64_BYTES(rule, 64), FOR_64_BYTES(rule, 128), FOR_64_BYTES(rule, 192)

#endif
