/* What the parts of the harness share. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "../bench.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_CASES = 24 }; /* of one workload */

struct settings {
    double seconds;   /* for each row, unless its few least rounds take longer */
    const char *only; /* the name of the one case to run, or NULL */
    bool cold_heap;
};

/* The cases of one name, on one input. */
struct cell {
    const char *name;
    enum bench_role role;
    double cost; /* in seconds or bytes; infinite if no case could take the input */
};

struct row {
    const struct bench_workload *workload;
    struct bench_input *input;
    struct cell cells[MAX_CASES];
    size_t count;
};

/* catalog.c */

/* NULL past the last one. */
const struct bench_workload *workload_at(size_t index);
const struct bench_workload *find_workload(const char *name);

/* Ours first, then the peers, then the floors. */
size_t cases_of(const struct bench_workload *workload, const struct bench_case *found[MAX_CASES]);

/* inputs.c */

struct source {
    const char *name;
    const char *group;
    const char *corpus_path;
    void (*shape)(ReloadNode root, size_t amount); /* if NULL too, a game of `amount` megabytes */
    size_t amount;
    bool on_request;
    struct bench_input input;
};

/* NULL past the last one. */
struct source *source_at(size_t index);

/* Finds or generates the file, without reading it. False for a corpus file without the corpus. */
bool locate_input(struct source *source);
void count_nodes(struct bench_input *input);

/* These paths are for free(). */
char *path_in_format(const struct bench_input *input, const struct bench_format *format);
char *output_path(size_t index);

/* shapes.c: `amount` is a size in bytes, or the number of what the shape is named after. */

void shape_text(ReloadNode root, size_t amount);
void shape_deep(ReloadNode root, size_t amount);
void shape_sprites(ReloadNode root, size_t amount);
void shape_nested(ReloadNode root, size_t amount);
void shape_siblings(ReloadNode root, size_t amount);
void shape_names(ReloadNode root, size_t amount);

/* measure.c */

/* Fills in the cells. Cases that disagree about the checksum end the benchmark. */
void measure_row(struct row *row, const struct settings *settings);

/* What the new process that measure_row starts does: prints the cost of one run. */
void measure_once(const struct row *row, size_t case_index);

/* table.c */

void print_preface(const struct settings *settings);
void print_heading(const struct row *row);
void print_row(const struct row *row);

/* NULL if there is none. */
const struct cell *best_peer(const struct row *row);

/* chart.c */

void draw_chart(const char *path, const struct row *rows, size_t count);

/* support.c */

/* For free(). */
[[gnu::format(printf, 1, 2)]] char *formatted(const char *format, ...);
FILE *create_file(const char *path);
void close_file(FILE *file);

/* Runs a program with its standard output sent to a file, and returns its exit status. */
int run_program(const char *program, const char *const *arguments, const char *output);

#endif
