/* The real games and edge cases that RELOAD_TEST_DATA names, by default ../shared. */
#ifndef SUPPORT_DATA_H
#define SUPPORT_DATA_H

#include "support/bytes.h"

enum { DATA_PATH_CAPACITY = 1024, CORPUS_DOCUMENTS = 180 };

bool data_is_present();

/* The absolute path of, say, "cases/good/smallest.reld". The eight latest results stay valid. */
[[gnu::format(printf, 1, 2)]] const char *data_path(const char *format, ...);

/* A row of corpus/documents.tsv. */
struct corpus_document {
    const char *name; /* as listed: "games/test.rpg/heroes.reld" */
    char path[DATA_PATH_CAPACITY];
    size_t size, nodes;
    uint64_t checksum; /* the sum of integers and string sizes, modulo 2^64 */
    const char *sha256, *text_sha256;
};

/* Fills in row `index`, from 0, or returns false past the last. Its strings live for ever. */
bool corpus_document(size_t index, struct corpus_document *document);

/* The bytes of a file, or of a lump as in "game.rpg/heroes.reld", read without the library. */
struct bytes test_read_file_or_lump(const char *path);

#endif
