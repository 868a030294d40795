#include "cli/stats.h"

#include <inttypes.h>
#include <sys/resource.h>

struct entry {
    const char *key, *text; /* a number if there is no text */
    double number;
    int ndecimals;
};

static double peak_memory_nbytes(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

static void show_entry(enum stats_format format, const struct entry *entry, bool first)
{
    const char *quote = format == STATS_JSON ? "\"" : "";
    if (format == STATS_JSON)
        (void)fputs(first ? "{" : ", ", stderr);
    (void)fprintf(stderr, "%s%s%s: ", quote, entry->key, quote);
    if (entry->text)
        (void)fprintf(stderr, "%s%s%s", quote, entry->text, quote);
    else
        (void)fprintf(stderr, "%.*f", entry->ndecimals, entry->number);
    if (format == STATS_TEXT)
        (void)fputc('\n', stderr);
}

void stats_show(enum stats_format format, const struct evaluation *evaluation,
                const struct grundy_game *game, double seconds)
{
    const struct record *record = &evaluation->record;
    double table_seconds = game->game ? game->game->table_seconds : record->table_seconds;
    double query_seconds = seconds - table_seconds;
    const struct entry entries[] = {
        {"bytes", NULL, (double)record->nbytes, 0},
        {"queries", NULL, (double)evaluation->sink.pending.nqueries, 0},
        {"table_seconds", NULL, table_seconds, 6},
        {"query_seconds", NULL, query_seconds, 6},
        {"gb_per_second", NULL, (double)record->nbytes / query_seconds / 1e9, 3},
        {"threads", NULL, (double)larger(record->threads, 1), 0},
        {"reader", reader_names[record->reader], 0, 0},
        {"kernel", isa_names[machine_isa(evaluation->settings->isa)], 0, 0},
        {"kernel_bytes", NULL, (double)record->shortcut_nbytes, 0},
        {"peak_memory_bytes", NULL, peak_memory_nbytes(), 0},
    };
    for (size_t i = 0; i < COUNT_OF(entries) && format != STATS_NONE; i++)
        show_entry(format, &entries[i], i == 0);
    if (format == STATS_JSON)
        (void)fputs("}\n", stderr);
}
