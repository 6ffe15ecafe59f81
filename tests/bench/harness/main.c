/* The benchmark's command line, and the choice of rows. */
#include "harness.h"

#include <getopt.h>
#include <malloc.h>
#include <stdlib.h>

enum { MAX_ROWS = 2048 };

static const char usage[] =
    "Usage: bench [OPTION]... [WORKLOAD]... [INPUT]...\n"
    "Prints a Markdown table for each workload, with a row for each input; by default, all.\n"
    "An INPUT may be a group. 'untuned' gives all inputs that run only on request.\n\n"
    "  --list         show the workloads and inputs\n"
    "  --only=CASE    run one column, such as libreload, for a profiler\n"
    "  --seconds=S    measure each row for this long, and for 3 rounds at least (0.3)\n"
    "  --cold-heap    let malloc give memory back to the system between runs\n"
    "  --chart=FILE   also draw an SVG chart\n";

struct request {
    struct settings settings;
    const char *chart;
    const char *once; /* the case that this process was started to run */
    char **words;
    bool names_workloads, names_inputs;
};

static bool has_word(const char *list, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word)) {
        if ((at == list || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0'))
            return true;
    }
    return false;
}

static bool is_called(const struct source *source, const char *word)
{
    return strcmp(word, source->name) == 0 ||
           strcmp(word, source->on_request ? "untuned" : source->group) == 0;
}

static bool is_input(const char *word)
{
    for (size_t i = 0; source_at(i); i++) {
        if (is_called(source_at(i), word))
            return true;
    }
    return false;
}

static bool is_wanted(const struct request *request, const struct bench_workload *workload,
                      const struct source *source)
{
    bool workload_wanted = !request->names_workloads;
    bool input_wanted = !request->names_inputs && !source->on_request;
    for (char **word = request->words; *word; word++) {
        workload_wanted |= strcmp(*word, workload->name) == 0;
        input_wanted |= is_called(source, *word);
    }
    return workload_wanted && input_wanted &&
           (has_word(workload->inputs, source->name) || has_word(workload->inputs, source->group));
}

static void print_list()
{
    printf("%-20s inputs\n", "workload");
    for (size_t i = 0; workload_at(i); i++)
        printf("%-20s %s\n", workload_at(i)->name, workload_at(i)->inputs);
    printf("\n%-20s group\n", "input");
    for (size_t i = 0; source_at(i); i++) {
        const struct source *source = source_at(i);
        printf("%-20s %s%s\n", source->name, source->group,
               source->on_request ? ", on request" : "");
    }
}

static void parse_options(int count, char **arguments, struct request *request)
{
    static const struct option options[] = {
        {"list", no_argument, nullptr, 'l'},          {"only", required_argument, nullptr, 'o'},
        {"seconds", required_argument, nullptr, 's'}, {"cold-heap", no_argument, nullptr, 'c'},
        {"chart", required_argument, nullptr, 'g'},   {"once", required_argument, nullptr, '1'},
        {"help", no_argument, nullptr, 'h'},          {nullptr, 0, nullptr, 0},
    };
    for (int option; (option = getopt_long(count, arguments, "", options, nullptr)) != -1;) {
        switch (option) {
        case 'o':
            request->settings.only = optarg;
            break;
        case 's':
            request->settings.seconds = strtod(optarg, nullptr);
            break;
        case 'c':
            request->settings.cold_heap = true;
            break;
        case 'g':
            request->chart = optarg;
            break;
        case '1':
            request->once = optarg;
            break;
        case 'l':
            print_list();
            exit(EXIT_SUCCESS);
        default:
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : EXIT_FAILURE);
        }
    }
    request->words = arguments + optind;
}

/* Leaves out the corpus's files if there is no corpus. */
static size_t choose_rows(struct request *request, struct row rows[MAX_ROWS])
{
    for (char **word = request->words; *word; word++) {
        if (find_workload(*word))
            request->names_workloads = true;
        else if (is_input(*word))
            request->names_inputs = true;
        else
            bench_fail("no workload or input is called %s; try --list", *word);
    }
    size_t count = 0;
    bool skipped = false;
    for (size_t i = 0; workload_at(i); i++) {
        for (size_t j = 0; source_at(j); j++) {
            if (!is_wanted(request, workload_at(i), source_at(j)))
                continue;
            if (count == MAX_ROWS)
                bench_fail("too many rows");
            if (locate_input(source_at(j)))
                rows[count++] = (struct row){workload_at(i), .input = &source_at(j)->input};
            else
                skipped = true;
        }
    }
    if (skipped)
        fputs("bench: skipping real files: RELOAD_TEST_DATA holds no corpus\n", stderr);
    if (count == 0)
        bench_fail("none of these workloads takes these inputs; try --list");
    return count;
}

/*
 * Otherwise whether a run pays for page faults depends on what ran before it, and a library that
 * keeps its buffers between runs never pays. The workloads in a new process show that cost.
 */
static void keep_heap_warm()
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

int main(int count, char **arguments)
{
    static struct row rows[MAX_ROWS];
    struct request request = {.settings.seconds = 0.3};
    parse_options(count, arguments, &request);
    size_t row_count = choose_rows(&request, rows);
    if (request.once) {
        measure_once(&rows[0], strtoul(request.once, nullptr, 10));
        return EXIT_SUCCESS;
    }
    if (!request.settings.cold_heap)
        keep_heap_warm();
    print_preface(&request.settings);
    for (struct row *row = rows; row < rows + row_count; row++) {
        count_nodes(row->input);
        measure_row(row, &request.settings);
        if (row->count == 0)
            continue;
        if (row == rows || row[-1].workload != row->workload)
            print_heading(row);
        print_row(row);
    }
    if (request.chart)
        draw_chart(request.chart, rows, row_count);
    return EXIT_SUCCESS;
}
