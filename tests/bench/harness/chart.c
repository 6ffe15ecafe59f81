/* The results as an SVG chart: a panel for each workload, and a bar for each input. */
#include "harness.h"

#include <math.h>

enum {
    COLUMNS = 2,
    PANEL_WIDTH = 450,
    HEADER = 64,
    TITLE = 44,
    LINE = 19,
    BAR = 13,
    NAME_WIDTH = 104
};

constexpr int EVEN = 160;    /* where a panel has the ratio 1 */
constexpr int DOUBLING = 44; /* the length of a factor of 2 */

/* A bar is cut off at these powers of 2; its label is not. */
static const double shortest = -1.2, longest = 3;

static bool is_charted(const struct row *row)
{
    return row->workload->charted && row->cells[0].role == BENCH_OURS && best_peer(row);
}

static void draw_bar(FILE *file, const struct row *row, size_t top)
{
    const struct cell *peer = best_peer(row);
    double ratio = peer->cost / row->cells[0].cost;
    double length = DOUBLING * fmin(fmax(log2(ratio), shortest), longest);
    fprintf(file, "<text x='%d' y='%zu' text-anchor='end'>%s</text>\n", NAME_WIDTH - 4,
            top + BAR - 2, row->input->name);
    fprintf(file, "<rect x='%.1f' y='%zu' width='%.1f' height='%d' fill='%s'/>\n",
            EVEN + fmin(length, 0), top, fabs(length), BAR, ratio >= 1 ? "#2a6fb0" : "#d1651a");
    fprintf(file,
            "<text x='%.1f' y='%zu'><tspan font-weight='bold'>%.*f&#215;</tspan>"
            "<tspan dx='5' fill='#666'>%s</tspan></text>\n",
            EVEN + fmax(length, 0) + 5, top + BAR - 2, ratio < 10 ? 2 : 0, ratio, peer->name);
}

/* The number of rows, from the first on, that belong to one workload. */
static size_t panel_size(const struct row *rows, const struct row *end)
{
    size_t size = 1;
    while (rows + size < end && rows[size].workload == rows->workload)
        size++;
    return size;
}

static void draw_panel(FILE *file, const struct row *rows, size_t count)
{
    fprintf(file, "<text x='%d' y='%d' font-size='14' font-weight='bold'>%s</text>\n", EVEN,
            TITLE - 12, rows->workload->name);
    size_t top = TITLE;
    for (size_t i = 0; i < count; i++) {
        if (is_charted(&rows[i])) {
            draw_bar(file, &rows[i], top);
            top += LINE;
        }
    }
    fprintf(file, "<path d='M%d %dV%zu' stroke='#222'/>\n", EVEN, TITLE - 4, top - 2);
}

static void draw_header(FILE *file, size_t height)
{
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='20' y='32' font-size='18' font-weight='bold'>"
            "libreload against the best peer</text>\n"
            "<text x='20' y='54' fill='#666'>The named peer's time over libreload's. "
            "Right of the line, libreload is ahead. The scale is logarithmic and ends at "
            "8&#215;.</text>\n",
            COLUMNS * PANEL_WIDTH, height);
}

void draw_chart(const char *path, const struct row *rows, size_t count)
{
    const struct row *end = rows + count;
    size_t panels = 0, most_bars = 0;
    for (const struct row *row = rows; row < end; row += panel_size(row, end)) {
        if (is_charted(row)) {
            panels++;
            if (panel_size(row, end) > most_bars)
                most_bars = panel_size(row, end);
        }
    }
    size_t panel_height = TITLE + most_bars * LINE;
    FILE *file = create_file(path);
    draw_header(file, HEADER + (panels + COLUMNS - 1) / COLUMNS * panel_height + LINE);
    size_t panel = 0;
    for (const struct row *row = rows; row < end; row += panel_size(row, end)) {
        if (!is_charted(row))
            continue;
        fprintf(file, "<g transform='translate(%zu %zu)'>\n", panel % COLUMNS * PANEL_WIDTH,
                HEADER + panel / COLUMNS * panel_height);
        draw_panel(file, row, panel_size(row, end));
        fputs("</g>\n", file);
        panel++;
    }
    fputs("</svg>\n", file);
    close_file(file);
}
