/* A struct with every kind of binding. */
#ifndef TESTS_BIND_TABLES_H
#define TESTS_BIND_TABLES_H

#include "support/suite.h"

struct point {
    int x, y;
};

struct everything {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    bool truth, flag;
    float single;
    double real;
    char chars[6];
    char *string;
    int percent, fixed, deep, picked;
    struct point at;
    short keyed[4];
    struct point counted[4];
    uint8_t counted_count;
    char *listed[3];
    int listed_count;

    int hidden_volume, setter_calls;
    char hidden_title[16];
};

extern const ReloadTable *const everything_table;

/* Starts each test all zero. */
extern struct everything all;

/* Fills `all` from the sketch, which must succeed, and returns its root. */
ReloadNode fill_from(const char *sketch);

/* The fixture that ends each test. */
void free_everything();

#endif
