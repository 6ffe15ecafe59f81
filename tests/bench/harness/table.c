/* The results as Markdown. */
#include "harness.h"

#include <math.h>

void print_preface(const struct settings *settings)
{
    printf("libreload %s, compiler %s, warm page cache, %s heap.\n\n", Reload_Version(),
           __VERSION__, settings->cold_heap ? "default" : "warm");
    puts(
        "A time is the least of interleaved rounds. A bold ratio is the cost of the best peer,\n"
        "which is in italics, over ours: above 1 we are ahead. A ratio in brackets is our first\n"
        "column over that floor. A dash means that the library cannot take the input. A peer that\n"
        "can read a mapped file shows the better of that and a buffer.");
}

const struct cell *best_peer(const struct row *row)
{
    const struct cell *best = nullptr;
    for (const struct cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (cell->role == BENCH_PEER && cell->cost < (best ? best->cost : INFINITY))
            best = cell;
    }
    return best;
}

void print_heading(const struct row *row)
{
    const struct bench_workload *workload = row->workload;
    bool memory = workload->measure == BENCH_PEAK_MEMORY;
    printf("\n### %s\n\n%s\n\n| %s |", workload->name, workload->description,
           memory ? "MB" : "microseconds");
    for (size_t i = 0; i < row->count; i++)
        printf(" %s%s |", row->cells[i].role == BENCH_FLOOR ? "floor: " : "", row->cells[i].name);
    if (workload->per_node)
        printf(" our %s a node |", memory ? "bytes" : "ns");
    printf("\n|---|");
    for (size_t i = 0; i < row->count + workload->per_node; i++)
        printf("--:|");
    printf("\n");
}

/* At least three significant digits. */
static void print_number(const char *before, double number, const char *after)
{
    int decimals = number >= 100 ? 0 : number >= 10 ? 1 : number >= 1 ? 2 : 3;
    printf("%s%.*f%s", before, decimals, number, after);
}

static void print_cell(const struct row *row, const struct cell *cell, double unit)
{
    if (isinf(cell->cost)) {
        printf(" - |");
        return;
    }
    const struct cell *peer = best_peer(row);
    print_number(cell == peer ? " *" : " ", cell->cost / unit, cell == peer ? "*" : "");
    if (cell->role == BENCH_OURS && peer)
        print_number(" **", peer->cost / cell->cost, "x**");
    if (cell->role == BENCH_FLOOR && row->cells[0].role == BENCH_OURS)
        print_number(" (", row->cells[0].cost / cell->cost, "x)");
    printf(" |");
}

void print_row(const struct row *row)
{
    bool memory = row->workload->measure == BENCH_PEAK_MEMORY;
    printf("| %s |", row->input->name);
    for (size_t i = 0; i < row->count; i++)
        print_cell(row, &row->cells[i], memory ? 1e6 : 1e-6);
    if (row->workload->per_node)
        print_number(" ", row->cells[0].cost / (double)row->input->nodes * (memory ? 1 : 1e9),
                     " |");
    printf("\n");
    fflush(stdout);
}
