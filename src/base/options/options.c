#include "base/options/options.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

/* A value on its way into the settings. */
struct given {
    const struct option_spec *spec;
    const char *value;
    struct settings *settings;
    void *field;
};

int index_among(const char *word, const char *list)
{
    for (int index = 0; *list; index++) {
        size_t nbytes = strcspn(list, "|");
        if (nbytes == strlen(word) && !strncmp(list, word, nbytes))
            return index;
        list += nbytes + (list[nbytes] == '|');
    }
    return -1;
}

bool choose_name(const char *option, const char *value, const char *list, unsigned *index,
                 grundy_error *error)
{
    int found = index_among(value, list);
    if (found >= 0) {
        *index = (unsigned)found;
        return true;
    }
    char names[128] = "";
    for (size_t used = 0; *list && used + 2 < sizeof names; list++)
        used += (size_t)snprintf(names + used, 3, *list == '|' ? ", " : "%c", *list);
    return fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be '%.60s'; choose from %s", option, value,
                names);
}

bool refuse_value(const char *option, const char *value, const char *wanted, grundy_error *error)
{
    return fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be '%.60s'; give %s", option, value,
                wanted);
}

static bool refuse(struct given given, const char *wanted, grundy_error *error)
{
    return refuse_value(given.spec->name, given.value, wanted, error);
}

static bool is_filled(struct given given, grundy_error *error)
{
    return *given.value ||
           fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be empty", given.spec->name);
}

static bool set_switch(struct given given, grundy_error *error)
{
    unsigned index = 0;
    bool is_known = choose_name(given.spec->name, given.value, "no|yes", &index, error);
    *(bool *)given.field = index;
    return is_known;
}

/* The field is an enum, in the order of the choices. */
static bool set_choice(struct given given, grundy_error *error)
{
    const struct option_spec *spec = given.spec;
    assert(spec->nbytes == sizeof(unsigned));
    return choose_name(spec->name, given.value, spec->choices ? spec->choices : spec->argument,
                       given.field, error);
}

static bool set_print(struct given given, grundy_error *error)
{
    given.settings->has_print = true;
    return set_choice(given, error);
}

static bool set_kernel(struct given given, grundy_error *error)
{
    return set_choice(given, error) &&
           (machine_has(given.settings->isa) ||
            fail(error, GRUNDY_BAD_ARGUMENT,
                 "this processor cannot run the %s kernel; use --kernel auto", given.value));
}

static bool keep_number(struct given given, uint64_t number)
{
    *(struct choice *)given.field = choice_of(number);
    return true;
}

static bool set_optional_choice(struct given given, grundy_error *error)
{
    unsigned index = 0;
    return choose_name(given.spec->name, given.value, given.spec->argument, &index, error) &&
           keep_number(given, index);
}

static bool set_number(struct given given, grundy_error *error)
{
    uint64_t number = 0;
    return decimal_parse(given.value, &number) ? keep_number(given, number)
                                               : refuse(given, "a whole number below 2^64", error);
}

static bool set_size(struct given given, grundy_error *error)
{
    uint64_t nbytes = 0;
    return decimal_parse_size(given.value, &nbytes)
               ? keep_number(given, nbytes)
               : refuse(given, "a size such as 500M or 4G", error);
}

/* In parts per billion. */
static bool set_fraction(struct given given, grundy_error *error)
{
    char *end = NULL;
    double fraction = strtod(given.value, &end);
    if (end == given.value || *end || !(fraction >= 0 && fraction <= 1))
        return refuse(given, "a fraction from 0 to 1, such as 0.5", error);
    return keep_number(given, ((uint64_t)(fraction * 2 * (double)BILLION) + 1) / 2);
}

static bool set_range(struct given given, grundy_error *error)
{
    struct choice *choice = given.field;
    choice->given = decimal_parse_range(given.value, &choice->range);
    return choice->given ||
           refuse(given, "a number or a rising range like 1..100, below 2^64", error);
}

static bool put_text(struct given given, size_t start, grundy_error *error)
{
    const size_t nbytes = strlen(given.value) + 1;
    if (start + nbytes > given.spec->nbytes)
        return fail(error, GRUNDY_BAD_ARGUMENT, "--%s takes up to %zu bytes", given.spec->name,
                    given.spec->nbytes - 1);
    memcpy((char *)given.field + start, given.value, nbytes);
    return is_filled(given, error);
}

static bool set_text(struct given given, grundy_error *error)
{
    return put_text(given, 0, error);
}

/* It joins the earlier ones. */
static bool add_name(struct given given, grundy_error *error)
{
    char *names = given.field;
    size_t start = *names ? strlen(names) + 1 : 0;
    bool fits = put_text(given, start, error);
    if (fits && start)
        names[start - 1] = ',';
    return fits;
}

/* A list of the file's fill, and of fields' own. */
static bool add_fills(struct given given, grundy_error *error)
{
    char item[NAMES_MAX_NBYTES + 1];
    for (const char *at = given.value;; at++) {
        const size_t nbytes = strcspn(at, ",");
        snprintf(item, sizeof item, "%.*s", (int)smaller(nbytes, NAMES_MAX_NBYTES), at);
        const char *sign = strchr(item, '=');
        const int fill = index_among(sign ? sign + 1 : item, FILL_NAMES);
        given.value = item;
        if (fill < 0 || sign == item || fill == (sign ? FILL_LARGEST : FILL_EQUAL))
            return refuse(given,
                          "random, min, max, edges or largest, or for one field "
                          "NAME=random, min, max, edges or equal",
                          error);
        if (!sign)
            given.settings->gen.fill = choice_of((uint64_t)fill);
        else if (!add_name(given, error))
            return false;
        at += nbytes;
        if (!*at)
            return true;
    }
}

/* The file's scale, or one field's. */
static bool add_scale(struct given given, grundy_error *error)
{
    const size_t nbytes = strcspn(given.value, "=,");
    const bool is_named = nbytes > 0 && given.value[nbytes] == '=';
    uint64_t scale = 0;
    if (!decimal_parse(given.value + (is_named ? nbytes + 1 : 0), &scale))
        return refuse(given, "a whole number below 2^64, or for one field NAME=N", error);
    if (!is_named)
        given.settings->gen.scale = choice_of(scale);
    return !is_named || add_name(given, error);
}

/* testlib's group is empty for a test that is in none. */
static bool add_group(struct given given, grundy_error *error)
{
    return !*given.value || add_name(given, error);
}

static bool set_columns(struct given given, grundy_error *error)
{
    size_t nbytes = strlen(given.value);
    if (!given.value[strspn(given.value, " ")] || nbytes > COLUMNS_MAX_NBYTES)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--columns takes a list of 1 to %d bytes, like a,b or 2..5 or 2..",
                    COLUMNS_MAX_NBYTES);
    memcpy(given.settings->columns, given.value, nbytes + 1);
    return true;
}

static bool set_until(struct given given, grundy_error *error)
{
    struct until *until = &given.settings->until;
    const char *at = given.value + strspn(given.value, " ");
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
                given.value, UNTIL_MAX_NUMBERS);
}

static bool set_words(struct given given, grundy_error *error)
{
    static const enum outcome order[] = {OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW};
    memset(given.settings->words, 0, sizeof given.settings->words);
    const char *at = given.value;
    const char *separator =
        strchr(given.value, '\n') ? "\n" : ","; /* so that a word may have a comma */
    for (size_t i = 0; i < COUNT_OF(order) && !strchr(given.value, '\r'); i++) {
        size_t nbytes = strcspn(at, separator);
        if (nbytes == 0 || nbytes > WORD_MAX_NBYTES || (i == 0 && !at[nbytes]))
            break;
        memcpy(given.settings->words[order[i]], at, nbytes);
        if (!at[nbytes])
            return true;
        at += nbytes + 1;
    }
    return fail(error, GRUNDY_BAD_ARGUMENT,
                "--words takes the word for a win and the word for a loss, each of 1 to %d "
                "bytes; write it like --words Yes,No",
                WORD_MAX_NBYTES);
}

static bool set_threads(struct given given, grundy_error *error)
{
    uint64_t threads = 0;
    if (!decimal_parse(given.value, &threads) || threads < 1 || threads > MAX_THREADS)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--threads cannot be '%.60s'; give a number from 1 to %d", given.value,
                    MAX_THREADS);
    given.settings->threads = (unsigned)threads;
    return true;
}

static bool set_max_heap(struct given given, grundy_error *error)
{
    return (decimal_parse(given.value, &given.settings->max_heap) &&
            given.settings->max_heap <= MAX_HEAP_LIMIT) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--max-heap cannot be '%.60s'; give a number from 0 to %" PRIu64, given.value,
                MAX_HEAP_LIMIT);
}

static bool set_max_memory(struct given given, grundy_error *error)
{
    uint64_t *nbytes = &given.settings->max_memory_nbytes;
    return (decimal_parse_size(given.value, nbytes) && *nbytes > 0) ||
           refuse(given, "a size such as 512M or 4G", error);
}

static bool set_shard(struct given given, grundy_error *error)
{
    struct settings *settings = given.settings;
    const char *at = given.value;
    return (decimal_take(&at, &settings->shard) && *at == '/' &&
            decimal_parse(at + 1, &settings->nshards) && settings->shard >= 1 &&
            settings->shard <= settings->nshards) ||
           refuse(given, "K/N with K from 1 to N, like 2/8", error);
}

static bool set_cache(struct given given, grundy_error *error)
{
    given.settings->cache = given.value;
    return is_filled(given, error);
}

/* The game's own file may have been read long before an output is named. */
static bool set_output(struct given given, grundy_error *error)
{
    struct settings *settings = given.settings;
    return outputs_add(&settings->outputs, given.value, error) &&
           (!settings->game_file || outputs_spare(&settings->outputs, settings->game_file, error));
}

#define SET(setter, member)                                                                        \
    .set = (setter), offsetof(struct settings, member), sizeof((struct settings *)0)->member

/* clang-format off */
const struct option_spec option_specs[] = {
    {"print", "outcome|grundy|move|count|move-count", "eval|check|table|period|prove|plot",
     "what to say of each position", SET(set_print, print)},
    {"words", "WIN,LOSS[,DRAW]", "eval|check|table|stress", "the outcome words (1,0,D)",
     .set = set_words},
    {"layout", "lines|t-lines|t-flow|counted|t-counted", "eval|check|gen",
     "how the file's numbers form queries", SET(set_choice, layout), .choices = "auto|lines|t-lines|t-flow|counted|t-counted"},
    {"columns", "LIST", "eval|check", "the cells that make a position, like a,b or 2..5 or 2..",
     .set = set_columns},
    {"header", NULL, "eval|check", "skip the first line, even if it looks like numbers",
     SET(set_switch, header)},
    {"until", "NUMBERS", "eval|check",
     "end at the query that begins with these, like '0 0', or at eof", .set = set_until},
    {"misere", NULL, "!validate|package", "the player who cannot move wins",
     SET(set_switch, misere), .shapes_tables = true},
    {"draws", NULL, "!period|package", "a graph may have cycles, and endless play is a draw",
     SET(set_switch, draws), .shapes_tables = true},
    {"all", NULL, "solve", "list every winning move, not just the first 100", SET(set_switch, all)},
    {"from", "N", "table|plot", "the first heap, vertex or counter (0)", SET(set_number, from)},
    {"to", "N", "table|plot", "the last one", SET(set_number, to)},
    {"format", "text|csv|dot", "table|period|prove", "dot is for a graph's table",
     SET(set_choice, format), .choices = "text|csv|dot|png|svg"},
    {"slice", "POSITION", "table|plot", "two counters that vary, and the rest, like x,y,0,0",
     SET(set_text, slice)},
    {"modulo", "M", "table", "give the counts' remainders by M", SET(set_number, modulo)},
    {"certificate", "FILE", "period|prove", "write the proof, as JSON", .set = NULL},
    {"games", "FILE", "period", "a GAME on each line, spread over the threads", .set = NULL},
    {"details", NULL, "period", "add the largest value, and an octal game's rare heaps",
     SET(set_switch, details)},
    {"exact", NULL, "check|stress|package", "mind the case of letters", SET(set_switch, exact)},
    {"exact-spaces", NULL, "check", "white space must be as eval writes it",
     SET(set_switch, exact_spaces)},
    {"protocol", "testlib|kattis|cms", "check|validate",
     "use that system's arguments and exit statuses", .set = NULL},
    {"testset", "NAME", "check|validate", "ignored; testlib passes it", .set = NULL},
    {"testOverviewLogFileName", "FILE", "validate",
     "write testlib's log of the bounds that a valid file reaches", .set = NULL},
    {"testMarkupFileName", "FILE", "validate", "ignored; a problem marks no test cases",
     .set = NULL},
    {"testCase", "N", "validate", "ignored, likewise", .set = NULL},
    {"testCaseFileName", "FILE", "validate", "ignored, likewise", .set = NULL},
    {"group", "NAME", "check|validate", "validate: like --subtask, if the problem has subtasks",
     SET(add_group, group)},
    {"subtask", "NAME", "gen|validate|stress",
     "problems: keep to this subtask's limits; may be repeated", SET(add_name, subtask)},
    {"fill", "FILL", "gen", "problems: random, min, max, edges, largest; or NAME=FILL",
     SET(add_fills, gen.field_fills)},
    {"close", NULL, "gen", "problems: each win is a loss with one number changed",
     SET(set_switch, gen.close)},
    {"shape", SHAPE_NAMES, "gen", "problems: of a graph or a tree",
     SET(set_optional_choice, gen.shape)},
    {"scale", "N", "gen|stress", "problems: the lowest N + 1 numbers of each range; NAME=N",
     SET(add_scale, gen.field_scales)},
    {"runs", "N", "stress|package", "how many inputs to try (200)", SET(set_number, runs)},
    {"timeout", "SECONDS", "stress|package", "how long each run may take (2)", .set = NULL},
    {"tests", "N", "package", "how many secret tests each subtask gets (30)",
     SET(set_number, tests)},
    {"sample", "FILE", "package", "an input to show in the statement; may be repeated",
     .set = NULL},
    {"program", "FILE", "package", "the build of grundy that the judge runs (this one)",
     .set = NULL},
    {"queries", "N", "gen", "how many queries to make (10)", SET(set_number, gen.queries)},
    {"size", "SIZE", "gen", "make as many as fit, such as 4G", SET(set_size, gen.size_nbytes)},
    {"values", "LO..HI", "gen", "the numbers (counters 0..14, heaps 0..10000)",
     SET(set_range, gen.values)},
    {"digits", "LO..HI", "gen", "draw numbers by their length", SET(set_range, gen.digits)},
    {"heaps", "LO..HI", "gen|table", "heaps or tokens per query (1..10)", SET(set_range, gen.heaps)},
    {"losing", "FRACTION", "gen", "each query's chance of being a loss",
     SET(set_fraction, gen.losing_ppb)},
    {"set-size", "LO..HI", "gen", "judges: how many amounts (10)", SET(set_range, gen.set_size)},
    {"amounts", "LO..HI", "gen", "judges: the amounts (1..100)", SET(set_range, gen.amounts)},
    {"vertices", "LO..HI", "gen", "judges: how many vertices (20)", SET(set_range, gen.vertices)},
    {"edges", "LO..HI", "gen", "judges: how many edges (3 for each vertex but one)",
     SET(set_range, gen.edges)},
    {"cases", "N", "gen", "judges: how many sets or graphs (1)", SET(set_number, gen.cases)},
    {"crlf", NULL, "gen", "end lines with CRLF", SET(set_switch, gen.crlf)},
    {"seed", "S", "gen|stress|package", "the same seed gives the same bytes (1)",
     SET(set_number, gen.seed)},
    {"output", "FILE", "!", "write to FILE, which appears whole or not at all",
     .set = NULL, .letter = 'o'},
    {"solver", "auto|table", "!validate|period|prove|package", "table: use no formula or period",
     SET(set_choice, solver), .shapes_tables = true},
    {"max-heap", "N", "!validate", "the largest heap that a table may hold",
     .set = set_max_heap, .shapes_tables = true},
    {"max-memory", "SIZE", "!", "the most memory that a table may take (1G)",
     .set = set_max_memory, .shapes_tables = true},
    {"cache", "DIR", "!validate|package", "save heap tables and formulas there, and go on from those",
     .set = set_cache, .shapes_tables = true},
    {"threads", "N", "!", "how many threads (what OpenMP offers)",
     .set = set_threads, .letter = 'j'},
    {"reader", "auto|mmap|fread", "eval|check", "auto maps regular files and streams the rest",
     SET(set_choice, reader)},
    {"shard", "K/N", "eval", "answer only shard K of N of the file", .set = set_shard},
    {"kernel", "auto|scalar|avx2|avx512|neon", "!", "the instruction set", SET(set_kernel, isa)},
    {"stats", "[=json]", "eval|check", "end with a record of the run on standard error",
     .set = NULL},
    {"help", NULL, "!", "show this help", .set = NULL, .letter = 'h'},
    {"output", .set = set_output},
    {"overview", SET(set_switch, overview)},
    {0},
};
/* clang-format on */

_Static_assert(COUNT_OF(option_specs) <= MAX_OPTION_SPECS, "raise MAX_OPTION_SPECS");

bool option_is_for(const struct option_spec *spec, const char *command)
{
    const char *list = spec->commands;
    return list &&
           (*list == '!' ? index_among(command, list + 1) < 0 : index_among(command, list) >= 0);
}

/* The row at the end if the library has no such option. */
static const struct option_spec *setting_named(const char *name)
{
    const struct option_spec *spec = option_specs;
    while (spec->name && (!spec->set || strcmp(spec->name, name) != 0))
        spec++;
    return spec;
}

bool settings_set(struct settings *settings, const char *name, const char *value,
                  grundy_error *error)
{
    const struct option_spec *spec = setting_named(name);
    if (!spec->set)
        return fail(error, GRUNDY_BAD_ARGUMENT, "there is no option '%.60s'", name);
    return spec->set((struct given){spec, value, settings, (char *)settings + spec->offset}, error);
}

bool settings_set_all(struct settings *settings, const char *const *options, enum occasion occasion,
                      grundy_error *error)
{
    for (const char *const *option = options; option && option[0] && option[1]; option += 2) {
        const struct option_spec *spec = setting_named(*option);
        if (spec->set == add_name || spec->set == add_group || spec->set == add_fills ||
            spec->set == add_scale)
            *((char *)settings + spec->offset) = 0;
    }
    for (; options && *options; options += 2) {
        if (!options[1])
            return fail(error, GRUNDY_BAD_ARGUMENT, "the option '%.60s' has no value after it",
                        *options);
        if (occasion == AT_A_CALL && setting_named(*options)->shapes_tables)
            return fail(error, GRUNDY_BAD_ARGUMENT, "give %s when you open the game", *options);
        if (!settings_set(settings, options[0], options[1], error))
            return false;
    }
    return true;
}
