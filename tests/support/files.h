/* Scratch folders and whole files. A failure aborts. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include "support/bytes.h"

/*
 * Makes an empty folder the current one, and removes it again. They fit Criterion's fixtures:
 * TestSuite(name, .init = scratch_enter, .fini = scratch_leave).
 */
void scratch_enter();
void scratch_leave();

struct bytes test_read_file(const char *path);

/* These write in place if the file exists. */
void test_write_file(const char *path, const void *data, size_t size);
void test_write_text(const char *path, const char *text);

/* Writes at any offset, keeping the rest. A gap before it is a hole, which takes no disk space. */
void test_write_at(const char *path, uint64_t offset, const void *data, size_t size);

bool test_file_exists(const char *path);
bool test_file_holds(const char *path, const void *data, size_t size);

/* The names in a folder, sorted, with a space between them. Valid until the next call. */
const char *test_list_folder(const char *path);

/* The number of descriptors that this process has open. */
int test_count_descriptors();

#endif
