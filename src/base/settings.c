#include "base/settings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/choose_name.h"
#include "base/decimal.h"
#include "base/plain_options.h"

const char *const print_names[] = {"outcome", "grundy", "move", "count", "move-count", NULL};
const char *const solver_names[] = {"auto", "table", NULL};
const char *const reader_names[] = {"auto", "mmap", "fread", NULL};
const char *const layout_names[] = {"auto",    "lines",     "t-lines", "t-flow",
                                    "counted", "t-counted", NULL};
const char *const isa_names[] = {"auto", "scalar", "avx2", "avx512", "neon", NULL};

struct settings settings_default(void)
{
    return (struct settings){.max_heap = MAX_HEAP_UNSET, .max_memory_nbytes = 1U << 30};
}

static bool set_print(struct settings *settings, const char *value, grundy_error *error)
{
    settings->has_print = true;
    return choose_name("print", value, print_names, &settings->print, error);
}

static bool set_layout(struct settings *settings, const char *value, grundy_error *error)
{
    return choose_name("layout", value, layout_names, &settings->layout, error);
}

static bool set_reader(struct settings *settings, const char *value, grundy_error *error)
{
    return choose_name("reader", value, reader_names, &settings->reader, error);
}

static bool set_solver(struct settings *settings, const char *value, grundy_error *error)
{
    return choose_name("solver", value, solver_names, &settings->solver, error);
}

static bool set_columns(struct settings *settings, const char *value, grundy_error *error)
{
    size_t nbytes = strlen(value);
    if (!value[strspn(value, " ")] || nbytes > COLUMNS_MAX_NBYTES)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--columns takes a list of 1 to %d bytes, like a,b or 2..5 or 2..",
                    COLUMNS_MAX_NBYTES);
    memcpy(settings->columns, value, nbytes + 1);
    return true;
}

static bool set_until(struct settings *settings, const char *value, grundy_error *error)
{
    struct until *until = &settings->until;
    const char *at = value + strspn(value, " ");
    uint64_t number = 0;
    *until = (struct until){.is_eof = !strcmp(at, "eof")};
    if (until->is_eof)
        return true;
    while (until->count < UNTIL_MAX_NUMBERS && decimal_take(&at, &number) && number <= INT64_MAX) {
        until->numbers[until->count++] = number;
        size_t gap = strspn(at, " \t,");
        if (!at[gap])
            return true;
        if (gap == 0)
            break;
        at += gap;
    }
    return fail(error, GRUNDY_BAD_ARGUMENT,
                "--until cannot be '%.60s'; give 1 to %d numbers from 0 to 2^63 - 1, like '0 0', "
                "or eof",
                value, UNTIL_MAX_NUMBERS);
}

static bool set_kernel(struct settings *settings, const char *value, grundy_error *error)
{
    if (!choose_name("kernel", value, isa_names, &settings->isa, error))
        return false;
    return machine_has(settings->isa) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "this processor cannot run the %s kernel; use --kernel auto", value);
}

static bool set_words(struct settings *settings, const char *value, grundy_error *error)
{
    static const enum outcome order[] = {OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW};
    memset(settings->words, 0, sizeof settings->words);
    const char *at = value;
    const char *separator = strchr(value, '\n') ? "\n" : ","; /* so that a word may have a comma */
    for (size_t i = 0; i < COUNT_OF(order) && !strchr(value, '\r'); i++) {
        size_t nbytes = strcspn(at, separator);
        if (nbytes == 0 || nbytes > WORD_MAX_NBYTES || (i == 0 && !at[nbytes]))
            break;
        memcpy(settings->words[order[i]], at, nbytes);
        if (!at[nbytes])
            return true;
        at += nbytes + 1;
    }
    return fail(error, GRUNDY_BAD_ARGUMENT,
                "--words takes the word for a win and the word for a loss, each of 1 to %d "
                "bytes; write it like --words Yes,No",
                WORD_MAX_NBYTES);
}

static bool set_threads(struct settings *settings, const char *value, grundy_error *error)
{
    uint64_t threads = 0;
    if (!decimal_parse(value, &threads) || threads < 1 || threads > MAX_THREADS)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--threads cannot be '%.60s'; give a number from 1 to %d", value, MAX_THREADS);
    settings->threads = (unsigned)threads;
    return true;
}

static bool set_max_heap(struct settings *settings, const char *value, grundy_error *error)
{
    return (decimal_parse(value, &settings->max_heap) && settings->max_heap <= MAX_HEAP_LIMIT) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--max-heap cannot be '%.60s'; give a number from 0 to %" PRIu64, value,
                MAX_HEAP_LIMIT);
}

static bool set_max_memory(struct settings *settings, const char *value, grundy_error *error)
{
    return (decimal_parse_size(value, &settings->max_memory_nbytes) &&
            settings->max_memory_nbytes > 0) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--max-memory cannot be '%.60s'; give a size such as 512M or 4G", value);
}

static bool set_shard(struct settings *settings, const char *value, grundy_error *error)
{
    const char *at = value;
    return (decimal_take(&at, &settings->shard) && *at == '/' &&
            decimal_parse(at + 1, &settings->nshards) && settings->shard >= 1 &&
            settings->shard <= settings->nshards) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--shard cannot be '%.60s'; give K/N with K from 1 to N, like 2/8", value);
}

static bool set_format(struct settings *settings, const char *value, grundy_error *error)
{
    static const char *const names[] = {"text", "csv", "dot", "png", "svg", NULL};
    return choose_name("format", value, names, &settings->format, error);
}

static bool set_cache(struct settings *settings, const char *value, grundy_error *error)
{
    settings->cache = value;
    return *value || fail(error, GRUNDY_BAD_ARGUMENT, "--cache cannot be empty");
}

/* The game's own file may have been read long before an output is named. */
static bool set_output(struct settings *settings, const char *value, grundy_error *error)
{
    return outputs_add(&settings->outputs, value, error) &&
           (!settings->game_file || outputs_spare(&settings->outputs, settings->game_file, error));
}

static bool set_fill(struct settings *settings, const char *value, grundy_error *error)
{
    static const char *const names[] = {"random", "min", "max", "edges", NULL};
    unsigned index = 0;
    bool is_known = choose_name("fill", value, names, &index, error);
    settings->gen.fill = (struct choice){true, {index, index}};
    return is_known;
}

static const struct {
    const char *name;
    bool (*set)(struct settings *, const char *, grundy_error *);
} setters[] = {
    {"print", set_print},     {"words", set_words},       {"layout", set_layout},
    {"reader", set_reader},   {"solver", set_solver},     {"kernel", set_kernel},
    {"threads", set_threads}, {"max-heap", set_max_heap}, {"max-memory", set_max_memory},
    {"shard", set_shard},     {"columns", set_columns},   {"until", set_until},
    {"format", set_format},   {"fill", set_fill},         {"cache", set_cache},
    {"output", set_output},
};

bool settings_set(struct settings *settings, const char *name, const char *value,
                  grundy_error *error)
{
    for (size_t i = 0; i < COUNT_OF(setters); i++)
        if (!strcmp(name, setters[i].name))
            return setters[i].set(settings, value, error);
    return set_plain_option(settings, name, value, error);
}

bool settings_shapes_tables(const char *name)
{
    return !strcmp(name, "solver") || !strcmp(name, "max-heap") || !strcmp(name, "max-memory") ||
           !strcmp(name, "misere") || !strcmp(name, "draws") || !strcmp(name, "cache");
}

void observer_note(const grundy_watcher *observer, const char *format, ...)
{
    if (!observer->note)
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    observer->note(observer->context, text);
}

bool observer_progress(const grundy_watcher *observer, const char *task, uint64_t done,
                       uint64_t total)
{
    if (observer->progress)
        observer->progress(observer->context, task, done, total);
    return !is_cancelled(observer);
}
