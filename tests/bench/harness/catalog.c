/* The workloads and cases that the other files register. */
#include "harness.h"

#include <string.h>

enum { CATALOG_CAPACITY = 1024 };

static struct bench_workload all_workloads[CATALOG_CAPACITY];
static struct bench_case all_cases[CATALOG_CAPACITY];
static size_t workload_count, case_count;

void bench_add_workloads(const struct bench_workload *workloads, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (find_workload(workloads[i].name))
            bench_fail("two workloads are called %s", workloads[i].name);
        if (workload_count == CATALOG_CAPACITY)
            bench_fail("too many workloads");
        all_workloads[workload_count++] = workloads[i];
    }
}

void bench_add_cases(const struct bench_case *cases, size_t count)
{
    if (count > CATALOG_CAPACITY - case_count)
        bench_fail("too many cases");
    memcpy(all_cases + case_count, cases, count * sizeof *cases);
    case_count += count;
}

const struct bench_workload *workload_at(size_t index)
{
    return index < workload_count ? &all_workloads[index] : nullptr;
}

const struct bench_workload *find_workload(const char *name)
{
    for (size_t i = 0; i < workload_count; i++) {
        if (strcmp(all_workloads[i].name, name) == 0)
            return &all_workloads[i];
    }
    return nullptr;
}

size_t cases_of(const struct bench_workload *workload, const struct bench_case *found[MAX_CASES])
{
    const char *name = workload->cases_of ? workload->cases_of : workload->name;
    size_t count = 0;
    for (enum bench_role role = BENCH_OURS; role <= BENCH_FLOOR; role++) {
        for (size_t i = 0; i < case_count; i++) {
            if (all_cases[i].role != role || strcmp(all_cases[i].workload, name) != 0)
                continue;
            if (count == MAX_CASES)
                bench_fail("%s has too many cases", name);
            found[count++] = &all_cases[i];
        }
    }
    return count;
}
