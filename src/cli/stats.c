#include "cli/stats.h"

#include <stdio.h>

#include "base/machine.h"
#include "base/platform.h"
#include "cli/system/terminal.h"

struct entry {
    const char *key, *text; /* a number if there is no text */
    double number;
    int ndecimals;
};

static void show_entry(enum stats_format format, const struct entry *entry, bool first)
{
    char value[64];
    const char *quote = format == STATS_JSON ? "\"" : "";
    if (entry->text)
        snprintf(value, sizeof value, "%s%s%s", quote, entry->text, quote);
    else
        snprintf(value, sizeof value, "%.*f", entry->ndecimals, entry->number);
    char text[128];
    if (format == STATS_JSON)
        snprintf(text, sizeof text, "%s\"%s\": %s", first ? "{" : ", ", entry->key, value);
    else
        snprintf(text, sizeof text, "%s: %s\n", entry->key, value);
    terminal_put(text);
}

bool stats_open_game(struct stats *stats, grundy_game **game, const struct invocation *invocation,
                     grundy_error *error)
{
    *stats = (struct stats){.start_seconds = machine_seconds()};
    bool opened = open_game(game, invocation, invocation->operands[0], error);
    stats->record.table_seconds = machine_seconds() - stats->start_seconds;
    return opened;
}

void stats_show(const struct stats *stats, const struct invocation *invocation)
{
    if (invocation->stats == STATS_NONE)
        return;
    const grundy_record *record = &stats->record;
    double query_seconds = machine_seconds() - stats->start_seconds - record->table_seconds;
    const char *kernel = option_value(invocation, "kernel");
    const struct entry entries[] = {
        {"bytes", NULL, (double)record->nbytes, 0},
        {"queries", NULL, (double)record->nqueries, 0},
        {"table_seconds", NULL, record->table_seconds, 6},
        {"query_seconds", NULL, query_seconds, 6},
        {"gb_per_second", NULL, (double)record->nbytes / query_seconds / 1e9, 3},
        {"threads", NULL, record->threads, 0},
        {"reader", record->mapped ? "mmap" : "fread", 0, 0},
        {"kernel", kernel && strcmp(kernel, "auto") != 0 ? kernel : default_kernel(), 0, 0},
        {"kernel_bytes", NULL, (double)record->kernel_nbytes, 0},
        {"peak_memory_bytes", NULL, (double)platform_peak_memory_nbytes(), 0},
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        show_entry(invocation->stats, &entries[i], i == 0);
    if (invocation->stats == STATS_JSON)
        terminal_put("}\n");
}
