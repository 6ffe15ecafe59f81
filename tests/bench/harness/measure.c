/* Measuring one row: all its cases in turn, round after round, keeping the least cost of each. */
#include "harness.h"

#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

constexpr size_t LEAST_ROUNDS = 3;
constexpr double KILOBYTE = 1024;

static const double least_batch = 50e-6; /* so that reading the clock does not count */
static const double least_turn = 2e-3;   /* so that a case gets to warm the processor's caches */

struct entrant {
    const struct bench_case *bench_case;
    size_t index; /* among the workload's cases */
    struct bench_trial trial;
    size_t batch;
    double cost;
};

static double now()
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void prepare(struct entrant *entrant, const struct bench_case *bench_case, size_t index,
                    const struct bench_input *input)
{
    *entrant = (struct entrant){bench_case, index, .batch = 1, .cost = INFINITY};
    entrant->trial = (struct bench_trial){input, path_in_format(input, bench_case->format),
                                          output_path(index), .context = bench_case->context};
    if (bench_case->prepare)
        bench_case->prepare(&entrant->trial);
}

static void release(struct entrant *entrant)
{
    struct bench_trial *trial = &entrant->trial;
    if (entrant->bench_case->release && !trial->unable)
        entrant->bench_case->release(trial);
    Reload_FreeDocument(trial->doc);
    bench_remove_output(trial);
    free((char *)trial->path);
    free((char *)trial->output);
}

static void compare_checksums(const struct row *row, struct entrant *entrants, size_t count)
{
    const char *first = nullptr;
    uint64_t expected = 0;
    for (struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
        const struct bench_case *bench_case = entrant->bench_case;
        if (entrant->trial.unable)
            continue;
        uint64_t checksum = bench_case->run(&entrant->trial);
        if (bench_case->verify)
            checksum = bench_case->verify(&entrant->trial);
        if (bench_case->reset)
            bench_case->reset(&entrant->trial);
        if (bench_case->role == BENCH_FLOOR)
            continue;
        if (!first) {
            first = bench_case->name;
            expected = checksum;
        }
        if (checksum != expected)
            bench_fail("%s of %s: %s gives the checksum %" PRIu64 ", but %s gives %" PRIu64,
                       row->workload->name, row->input->name, first, expected, bench_case->name,
                       checksum);
    }
}

static double time_batch(struct entrant *entrant)
{
    const struct bench_case *bench_case = entrant->bench_case;
    size_t batch = entrant->batch;
    double start = now();
    for (size_t i = 0; i < batch; i++)
        bench_case->run(&entrant->trial);
    double elapsed = now() - start;
    if (bench_case->reset)
        bench_case->reset(&entrant->trial);
    else if (elapsed < least_batch)
        entrant->batch *= 2;
    return elapsed / (double)batch;
}

static double time_turn(struct entrant *entrant)
{
    double least = INFINITY, end = now() + least_turn;
    do {
        least = fmin(least, time_batch(entrant));
    } while (now() < end);
    return least;
}

static double cost_in_new_process(const struct row *row, const struct entrant *entrant)
{
    char *once = formatted("--once=%zu", entrant->index);
    char *report_path = output_path(MAX_CASES);
    const char *arguments[] = {"bench", once, row->workload->name, row->input->name, nullptr};
    if (run_program("/proc/self/exe", arguments, report_path) != 0)
        bench_fail("%s failed in a new process", entrant->bench_case->name);
    size_t size;
    char *report = bench_read_file(report_path, &size);
    double cost = strtod(report, nullptr);
    remove(report_path);
    free(report);
    free(report_path);
    free(once);
    return cost;
}

static void run_rounds(const struct row *row, struct entrant *entrants, size_t count,
                       double seconds)
{
    enum bench_measure measure = row->workload->measure;
    double end = now() + seconds;
    for (size_t round = 0; round < LEAST_ROUNDS || now() < end; round++) {
        for (struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
            if (entrant->trial.unable)
                continue;
            double cost =
                measure == BENCH_TIME ? time_turn(entrant) : cost_in_new_process(row, entrant);
            entrant->cost = fmin(entrant->cost, cost);
        }
        if (measure == BENCH_PEAK_MEMORY)
            break;
    }
}

static void enter_cost(struct row *row, const struct entrant *entrant)
{
    const struct bench_case *bench_case = entrant->bench_case;
    size_t i = 0;
    while (i < row->count && strcmp(row->cells[i].name, bench_case->name) != 0)
        i++;
    if (i == row->count)
        row->cells[row->count++] = (struct cell){bench_case->name, bench_case->role, INFINITY};
    row->cells[i].cost = fmin(row->cells[i].cost, entrant->cost);
}

void measure_row(struct row *row, const struct settings *settings)
{
    const struct bench_case *cases[MAX_CASES];
    struct entrant entrants[MAX_CASES];
    size_t case_count = cases_of(row->workload, cases), count = 0;
    for (size_t i = 0; i < case_count; i++) {
        if (!settings->only || strcmp(settings->only, cases[i]->name) == 0)
            prepare(&entrants[count++], cases[i], i, row->input);
    }
    if (count == 0)
        return;
    compare_checksums(row, entrants, count);
    run_rounds(row, entrants, count, settings->seconds);
    for (size_t i = 0; i < count; i++) {
        enter_cost(row, &entrants[i]);
        release(&entrants[i]);
    }
    /* No row inherits the pages, huge ones perhaps, of the one before. */
    malloc_trim(0);
}

/* A figure of /proc/self/status. Unlike getrusage, these owe nothing to the parent process. */
static double resident_bytes(const char *field)
{
    FILE *status = fopen("/proc/self/status", "r");
    char line[256];
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, field, strlen(field)) == 0) {
            fclose(status);
            return strtod(line + strlen(field), nullptr) * KILOBYTE;
        }
    }
    bench_fail("cannot read %s from /proc/self/status", field);
}

static double peak_of_one_run(struct entrant *entrant)
{
    bench_write_file("/proc/self/clear_refs", "5", 1); /* forgets the peak so far */
    double before = resident_bytes("VmRSS:");
    entrant->bench_case->run(&entrant->trial);
    struct rusage tools;
    getrusage(RUSAGE_CHILDREN, &tools);
    return fmax(resident_bytes("VmHWM:") - before, (double)tools.ru_maxrss * KILOBYTE);
}

void measure_once(const struct row *row, size_t case_index)
{
    const struct bench_case *cases[MAX_CASES];
    if (case_index >= cases_of(row->workload, cases))
        bench_fail("%s has no case %zu", row->workload->name, case_index);
    struct entrant entrant;
    prepare(&entrant, cases[case_index], case_index, row->input);
    bool memory = row->workload->measure == BENCH_PEAK_MEMORY;
    printf("%.9f\n", memory ? peak_of_one_run(&entrant) : time_batch(&entrant));
    release(&entrant);
}
