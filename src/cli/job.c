#include "cli/job.h"

#include <stdlib.h>

#include "base/platform.h"
#include "base/ring.h"
#include "cli/system/terminal.h"

struct entry {
    const char *key, *text; /* a number if there is no text */
    double number;
    int ndecimals;
};

static void show_entry(bool as_json, const struct entry *entry, bool first)
{
    char value[64];
    const char *quote = as_json ? "\"" : "";
    if (entry->text)
        snprintf(value, sizeof value, "%s%s%s", quote, entry->text, quote);
    else
        snprintf(value, sizeof value, "%.*f", entry->ndecimals, entry->number);
    char text[128];
    if (as_json)
        snprintf(text, sizeof text, "%s\"%s\": %s", first ? "{" : ", ", entry->key, value);
    else
        snprintf(text, sizeof text, "%s: %s\n", entry->key, value);
    terminal_put(text);
}

static void show_stats(const struct job *job, double seconds, double shared_seconds, bool as_json)
{
    const grundy_record *record = &job->record;
    double query_seconds = seconds - record->table_seconds;
    const char *kernel = option_value(job->invocation, "kernel");
    const struct entry entries[] = {
        {"bytes", NULL, (double)record->nbytes, 0},
        {"queries", NULL, (double)record->nqueries, 0},
        {"table_seconds", NULL, record->table_seconds, 6},
        {"query_seconds", NULL, query_seconds, 6},
        {"serial_seconds", NULL, seconds - shared_seconds, 6},
        {"gb_per_second", NULL, (double)record->nbytes / query_seconds / 1e9, 3},
        {"threads", NULL, record->threads, 0},
        {"reader", record->mapped ? "mmap" : "fread", 0, 0},
        {"kernel", kernel && strcmp(kernel, "auto") != 0 ? kernel : default_kernel(), 0, 0},
        {"kernel_bytes", NULL, (double)record->kernel_nbytes, 0},
        {"peak_memory_bytes", NULL, (double)platform_peak_memory_nbytes(), 0},
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        show_entry(as_json, &entries[i], i == 0);
    if (as_json)
        terminal_put("}\n");
}

static enum exit_status open_and_work(struct job *job, job_fn *work, grundy_error *error)
{
    const struct invocation *invocation = job->invocation;
    const char *stats = option_value(invocation, "stats");
    bool is_open = output_open(&job->output, invocation->output_path, error);
    const double start_seconds = machine_seconds();
    double shared_seconds = 0;
    ring_count_shared_seconds(stats ? &shared_seconds : NULL);
    is_open = is_open && open_game(&job->game, invocation, invocation->operands[0], error);
    job->record.table_seconds = machine_seconds() - start_seconds; /* reading the rules counts */
    enum exit_status status = is_open ? work(job, error) : EXIT_TROUBLE;
    if (!output_close(&job->output, status != EXIT_TROUBLE && !job->drops_output, error) &&
        !job->drops_output)
        status = EXIT_TROUBLE;
    ring_count_shared_seconds(NULL);
    if (stats && status != EXIT_TROUBLE)
        show_stats(job, machine_seconds() - start_seconds, shared_seconds, !strcmp(stats, "json"));
    grundy_close(job->game);
    return status;
}

static bool list_inputs(struct job *job, grundy_error *error)
{
    const struct invocation *invocation = job->invocation;
    job->ninputs = larger(invocation->noperands - 1, 1);
    job->inputs = calloc(job->ninputs, sizeof *job->inputs);
    if (!job->inputs)
        return fail_memory(error);
    for (size_t i = 0; i < job->ninputs; i++) {
        job->inputs[i] = input_of(invocation->noperands > 1 ? invocation->operands[i + 1] : "-");
        if (grundy_spare_input(job->inputs[i].path, invocation->options, error))
            return false;
    }
    return true;
}

enum exit_status job_run(const struct invocation *invocation, job_fn *work, grundy_error *error)
{
    struct job job = {.invocation = invocation};
    bool is_ready = !invocation->command->reads_files || list_inputs(&job, error);
    enum exit_status status = is_ready ? open_and_work(&job, work, error) : EXIT_TROUBLE;
    free(job.inputs);
    return status;
}
