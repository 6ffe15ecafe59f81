/*
 * The benchmark's harness. A workload is a table, an input one of its rows and a case one of its
 * columns. A feature adds one file, listed in local.mk:
 *
 *     static uint64_t check(struct bench_trial *trial)
 *     {
 *         bench_require(Reload_Visit(Reload_DocumentRoot(trial->doc), NULL, NULL), NULL);
 *         return 0;
 *     }
 *
 *     BENCH_WORKLOADS({"check", "Check every node of a loaded document.", .inputs = "real 1mb"})
 *     BENCH_CASES({"check", "libreload", BENCH_OURS, check, .prepare = bench_load_document})
 */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <reload/reload.h>

#include <stdio.h>

RELOAD_BEGIN_DECLARATIONS

/* A document or a game. Generated ones are cached in the build folder. */
struct bench_input {
    const char *name;
    const char *path;
    uint64_t size;
    uint64_t nodes; /* 0 for a game */
    size_t depth;
};

/* The same input as another kind of file, which is written on first use and cached. */
struct bench_format {
    const char *extension;
    void (*write)(const struct bench_input *input, FILE *file);
};

/* One case at work on one input. */
struct bench_trial {
    const struct bench_input *input;
    const char *path;    /* the input, in the case's format */
    const char *output;  /* a file that the case may write; the harness removes it */
    ReloadDoc doc;       /* for `prepare` to set; the harness frees it */
    void *state;         /* for `prepare` to set and `release` to free */
    const void *context; /* the case's */
    bool unable;         /* `prepare` sets this if the case cannot take the input */
};

enum bench_role {
    BENCH_OURS, /* gets a ratio against the best peer, and against each floor */
    BENCH_PEER, /* another way to do the whole job */
    BENCH_FLOOR /* does only a part of the job that nobody can avoid; its result is not compared */
};

struct bench_case {
    const char *workload; /* may be defined in another file */
    const char *name;     /* of several cases with one name, the best is shown */
    enum bench_role role;
    /* The timed part, called many times. All cases of a row must return the same checksum. */
    uint64_t (*run)(struct bench_trial *trial);
    /* The rest is optional, and not timed. */
    const struct bench_format *format;
    void (*prepare)(struct bench_trial *trial); /* once, before the first run */
    void (*reset)(struct bench_trial *trial);   /* after each run */
    void (*release)(struct bench_trial *trial); /* once, after the last run */
    /* Gives the checksum in place of `run`, after its first call: by reading its output, say. */
    uint64_t (*verify)(struct bench_trial *trial);
    const void *context;
};

enum bench_measure {
    BENCH_TIME,       /* the least of many interleaved rounds */
    BENCH_FIRST_TIME, /* the first run in a new process, the least of several processes */
    BENCH_PEAK_MEMORY /* what one run adds to a new process, or the peak of a tool that it starts */
};

struct bench_workload {
    const char *name;
    const char *description; /* a sentence or two, printed above the table */
    /*
     * Names of inputs, or of their groups, between spaces. `bench --list` shows them all:
     *   real      heroes, median, enemies: files of the corpus, skipped without it
     *   1mb       text-1mb, deep-1mb, sprites-1mb
     *   50mb      text-50mb, deep-50mb, sprites-50mb
     *   siblings  100,000 children `item`, with the keys 0 to 99,999 shuffled, then one `last`
     *   games     game (of the corpus) and game-50mb: archives
     *   untuned   documents of extreme shapes, which run only on request
     *   500mb     text-500mb, also only on request
     */
    const char *inputs;
    const char *cases_of; /* takes the cases of that workload, to measure them another way */
    enum bench_measure measure;
    bool per_node; /* adds the first case's cost for each node, which shows growth */
    bool charted;
};

/* The entries are copied. */
void bench_add_workloads(const struct bench_workload *workloads, size_t count);
void bench_add_cases(const struct bench_case *cases, size_t count);

#define BENCH_REGISTER(type, add, ...)                                                             \
    [[gnu::constructor]] static void add##_of_file(void)                                           \
    {                                                                                              \
        static const struct type entries[] = {__VA_ARGS__};                                        \
        add(entries, sizeof entries / sizeof entries[0]);                                          \
    }

/* Each of these may appear once in a file, with any number of initializers. */
#define BENCH_WORKLOADS(...) BENCH_REGISTER(bench_workload, bench_add_workloads, __VA_ARGS__)
#define BENCH_CASES(...) BENCH_REGISTER(bench_case, bench_add_cases, __VA_ARGS__)

/* Help for cases. Whatever fails here ends the benchmark with a message. */

[[noreturn, gnu::format(printf, 1, 2)]] void bench_fail(const char *format, ...);

/* Fails unless `status` is RELOAD_OK. `error` may be NULL. */
void bench_require(ReloadStatus status, const ReloadError *error);

/* Zeroed memory, for free(). */
void *bench_allocate(size_t size);

enum { BENCH_PADDING = 64 };

/* A whole file followed by BENCH_PADDING NULs, for free(). */
char *bench_read_file(const char *path, size_t *size);

/* Creates or truncates a file, and writes it in one call. */
void bench_write_file(const char *path, const void *bytes, size_t size);

/* The same through a temporary file, which is then renamed. */
void bench_replace_file(const char *path, const void *bytes, size_t size);

ReloadDoc bench_open(const char *path); /* lazily */
ReloadDoc bench_load(const char *path); /* whole */

/* A `prepare` that loads the whole input into `trial->doc`. */
void bench_load_document(struct bench_trial *trial);

/* A `prepare` that reads `trial->path` into `trial->state`, and a `release` that calls free(). */
void bench_keep_bytes(struct bench_trial *trial);
void bench_free_state(struct bench_trial *trial);

/* The sum of a branch's integer values and string sizes. */
uint64_t bench_checksum(ReloadNode node);

/* A `verify` that gives the checksum of the document at `trial->output`. */
uint64_t bench_verify_output(struct bench_trial *trial);

/* A `reset` that removes `trial->output`. */
void bench_remove_output(struct bench_trial *trial);

ReloadWriter bench_file_writer(FILE *file);

/* Discards what it is given, and adds its size to `*size`. */
ReloadWriter bench_counting_writer(uint64_t *size);

/*
 * Runs a tool of this build, as in {"reloadtool", "check", path, NULL}, to its end. Its standard
 * output is discarded. Returns its exit status.
 */
int bench_run_tool(const char *const *arguments);

/*
 * pugixml as a peer for other files. A state is a loaded tree. The format is compact XML: a node is
 * an element, and its value the attribute i, f or s.
 */
extern const struct bench_format bench_xml;
void bench_pugixml_load(struct bench_trial *trial);      /* a `prepare` */
void bench_pugixml_free(struct bench_trial *trial);      /* a `release` */
uint64_t bench_pugixml_print(struct bench_trial *trial); /* prints it, indented, to nowhere: 0 */
uint64_t bench_pugixml_parse(struct bench_trial *trial); /* loads and frees `trial->path`: 0 */

RELOAD_END_DECLARATIONS

#endif
