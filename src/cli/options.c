#include "cli/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/choose_name.h"
#include "base/decimal.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"

static void *field_of(struct invocation *invocation, const struct option_spec *spec)
{
    return (char *)invocation + spec->offset;
}

static bool refuse(const struct option_spec *spec, const char *value, const char *wanted,
                   grundy_error *error)
{
    return fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be '%.60s'; give %s", spec->name, value,
                wanted);
}

bool options_add(struct invocation *invocation, const char *name, const char *value,
                 grundy_error *error)
{
    size_t count = 0;
    while (invocation->options[2 * count])
        count++;
    if (count == MAX_SETTINGS)
        return fail(error, GRUNDY_BAD_ARGUMENT, "too many options; give fewer than %d",
                    MAX_SETTINGS);
    const char **option = &invocation->options[2 * count];
    option[0] = name;
    option[1] = value;
    return !grundy_check_options(option, error);
}

static bool set_setting(struct invocation *invocation, const struct option_spec *spec,
                        const char *value, grundy_error *error)
{
    return options_add(invocation, spec->name, value ? value : "yes", error);
}

/* testlib's group is empty for a test that is in none. */
static bool set_group(struct invocation *invocation, const struct option_spec *spec,
                      const char *value, grundy_error *error)
{
    return !*value || set_setting(invocation, spec, value, error);
}

static bool set_flag(struct invocation *invocation, const struct option_spec *spec,
                     const char *value, grundy_error *error)
{
    (void)value, (void)error;
    *(bool *)field_of(invocation, spec) = true;
    return true;
}

static bool set_text(struct invocation *invocation, const struct option_spec *spec,
                     const char *value, grundy_error *error)
{
    *(const char **)field_of(invocation, spec) = value;
    return *value || fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be empty", spec->name);
}

/* testlib has names of its own for the standard streams. */
static bool set_log(struct invocation *invocation, const struct option_spec *spec,
                    const char *value, grundy_error *error)
{
    const char *path = !strcmp(value, "stdout")   ? "-"
                       : !strcmp(value, "stderr") ? "/dev/stderr"
                                                  : value;
    return set_text(invocation, spec, path, error);
}

static bool ignore(struct invocation *invocation, const struct option_spec *spec, const char *value,
                   grundy_error *error)
{
    (void)invocation, (void)spec, (void)value, (void)error;
    return true;
}

static bool set_timeout(struct invocation *invocation, const struct option_spec *spec,
                        const char *value, grundy_error *error)
{
    char *end = NULL;
    invocation->timeout_seconds = strtod(value, &end);
    return (!end[*end == 's'] && invocation->timeout_seconds > 0) ||
           refuse(spec, value, "seconds above 0, such as 2 or 0.5", error);
}

static bool set_stats(struct invocation *invocation, const struct option_spec *spec,
                      const char *value, grundy_error *error)
{
    bool json = value && !strcmp(value, "json");
    invocation->stats = json ? STATS_JSON : STATS_TEXT;
    return !value || json || refuse(spec, value, "--stats or --stats=json", error);
}

static bool set_protocol(struct invocation *invocation, const struct option_spec *spec,
                         const char *value, grundy_error *error)
{
    static const char *const names[] = {"testlib", "kattis", NULL};
    unsigned index = 0;
    bool is_known = choose_name(spec->name, value, names, &index, error);
    invocation->protocol = PROTOCOL_TESTLIB + index;
    return is_known;
}

#define SETTING set_setting, 0
#define FIELD(setter, member) setter, offsetof(struct invocation, member)

enum {
    QUERIES = EVAL | CHECK,
    PLAYING = EVAL | SOLVE | CHECK | TABLE | PERIOD | PLOT | GEN | STRESS,
    EVERY = PLAYING | VALIDATE
};

/* clang-format off */
const struct option_spec option_specs[] = {
    {"print", 0, "outcome|grundy|move|count|move-count", QUERIES | TABLE | PERIOD | PLOT,
     "what to say of each position", SETTING},
    {"words", 0, "WIN,LOSS[,DRAW]", QUERIES | TABLE | STRESS, "the outcome words (1,0,D)", SETTING},
    {"layout", 0, "lines|t-lines|t-flow|counted|t-counted", QUERIES | GEN,
     "how the file's numbers form queries", SETTING},
    {"columns", 0, "LIST", QUERIES, "the cells that make a position, like a,b or 2..5 or 2..", SETTING},
    {"header", 0, NULL, QUERIES, "skip the first line, even if it looks like numbers", SETTING},
    {"until", 0, "NUMBERS", QUERIES, "end at the query that begins with these, like '0 0', or at eof", SETTING},
    {"misere", 0, NULL, PLAYING, "the player who cannot move wins", SETTING},
    {"draws", 0, NULL, EVERY & ~PERIOD, "a graph may have cycles, and endless play is a draw", SETTING},
    {"all", 0, NULL, SOLVE, "list every winning move, not just the first 100", SETTING},
    {"from", 0, "N", TABLE | PLOT, "the first heap, vertex or counter (0)", SETTING},
    {"to", 0, "N", TABLE | PLOT, "the last one", SETTING},
    {"format", 0, "text|csv|dot", TABLE | PERIOD, "dot is for a graph's table", SETTING},
    {"slice", 0, "POSITION", PLOT, "a vector game's axes and other counters (x,y,0,0)", SETTING},
    {"certificate", 0, "FILE", PERIOD, "write what proves the period, as JSON",
     FIELD(set_text, certificate_path)},
    {"games", 0, "FILE", PERIOD, "a GAME on each line, spread over the threads", FIELD(set_text, games_path)},
    {"details", 0, NULL, PERIOD, "add the largest value, and an octal game's rare heaps", SETTING},
    {"exact", 0, NULL, CHECK | STRESS, "mind the case of letters", SETTING},
    {"exact-spaces", 0, NULL, CHECK, "white space must be as eval writes it", SETTING},
    {"protocol", 0, "testlib|kattis", CHECK | VALIDATE, "use that system's arguments and exit statuses", set_protocol, 0},
    {"testset", 0, "NAME", CHECK | VALIDATE, "ignored; testlib passes it", ignore, 0},
    {"testOverviewLogFileName", 0, "FILE", VALIDATE, "write testlib's log of the bounds that a valid file reaches",
     FIELD(set_log, overview_path)},
    {"testMarkupFileName", 0, "FILE", VALIDATE, "ignored; a problem marks no test cases", ignore, 0},
    {"testCase", 0, "N", VALIDATE, "ignored, likewise", ignore, 0},
    {"testCaseFileName", 0, "FILE", VALIDATE, "ignored, likewise", ignore, 0},
    {"group", 0, "NAME", CHECK | VALIDATE, "validate: like --subtask, if the problem has subtasks", set_group, 0},
    {"subtask", 0, "NAME", GEN | VALIDATE | STRESS, "problems: keep to this subtask's limits; may be repeated", SETTING},
    {"fill", 0, "random|min|max|edges", GEN, "problems: where in their ranges numbers lie", SETTING},
    {"scale", 0, "N", GEN | STRESS, "problems: use the lowest N + 1 numbers of each range", SETTING},
    {"runs", 0, "N", STRESS, "how many inputs to try (200)", SETTING},
    {"timeout", 0, "SECONDS", STRESS, "how long each run may take (2)", set_timeout, 0},
    {"queries", 0, "N", GEN, "how many queries to make (10)", SETTING},
    {"size", 0, "SIZE", GEN, "make as many as fit, such as 4G", SETTING},
    {"values", 0, "LO..HI", GEN, "the numbers (counters 0..14, heaps 0..10000)", SETTING},
    {"digits", 0, "LO..HI", GEN, "draw numbers by their length", SETTING},
    {"heaps", 0, "LO..HI", GEN, "heaps or tokens per query (1..10)", SETTING},
    {"losing", 0, "FRACTION", GEN, "each query's chance of being a loss", SETTING},
    {"set-size", 0, "LO..HI", GEN, "judges: how many amounts (10)", SETTING},
    {"amounts", 0, "LO..HI", GEN, "judges: the amounts (1..100)", SETTING},
    {"vertices", 0, "LO..HI", GEN, "judges: how many vertices (20)", SETTING},
    {"edges", 0, "LO..HI", GEN, "judges: how many edges (3 for each vertex but one)", SETTING},
    {"cases", 0, "N", GEN, "judges: how many sets or graphs (1)", SETTING},
    {"crlf", 0, NULL, GEN, "end lines with CRLF", SETTING},
    {"seed", 0, "S", GEN | STRESS, "the same seed gives the same bytes (1)", SETTING},
    {"output", 'o', "FILE", EVERY, "write to FILE, which appears whole or not at all",
     FIELD(set_text, output_path)},
    {"solver", 0, "auto|table", PLAYING & ~PERIOD, "table: use no formula or period", SETTING},
    {"max-heap", 0, "N", PLAYING, "the largest heap that a table may hold", SETTING},
    {"max-memory", 0, "SIZE", EVERY, "the most memory that a table may take (1G)", SETTING},
    {"cache", 0, "DIR", PLAYING, "save heap tables there, and go on from those that it has", SETTING},
    {"threads", 'j', "N", EVERY, "how many threads (what OpenMP offers)", SETTING},
    {"reader", 0, "auto|mmap|fread", QUERIES, "auto maps regular files and streams the rest", SETTING},
    {"shard", 0, "K/N", EVAL, "answer only shard K of N of the file", SETTING},
    {"kernel", 0, "auto|scalar|avx2|avx512|neon", EVERY, "the instruction set", SETTING},
    {"stats", 0, "[=json]", QUERIES, "end with a record of the run on standard error", set_stats, 0},
    {"help", 'h', NULL, EVERY, "show this help", FIELD(set_flag, help)},
    {0},
};
/* clang-format on */

enum { NOPTIONS = COUNT_OF(option_specs) - 1, OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

struct option_spec option_in(const struct command *command, const struct option_spec *spec)
{
    struct option_spec own = *spec;
    for (size_t i = 0; i < MAX_NARROWINGS; i++) {
        const struct narrowing *narrowing = &command->narrowings[i];
        if (narrowing->option && !strcmp(narrowing->option, spec->name)) {
            own.argument = narrowing->choices;
            own.help = narrowing->help ? narrowing->help : spec->help;
        }
    }
    return own;
}

void option_spell(char term[OPTION_TERM_NBYTES], const struct option_spec *spec)
{
    char letter[] = {'-', spec->letter, ',', ' ', 0};
    const char *argument = spec->argument ? spec->argument : "";
    snprintf(term, OPTION_TERM_NBYTES, "%s--%s%s%s", spec->letter ? letter : "", spec->name,
             *argument && *argument != '[' ? " " : "", argument);
}

static int code_of(size_t index)
{
    return option_specs[index].letter ? option_specs[index].letter : FIRST_LONG_CODE + (int)index;
}

static const struct option_spec *spec_of(int code)
{
    for (size_t i = 0; i < NOPTIONS; i++)
        if (code_of(i) == code)
            return &option_specs[i];
    return NULL;
}

static void describe_to_getopt(struct option *longs, char *letters)
{
    /* With the '-', options may follow operands even under POSIXLY_CORRECT. */
    letters = stpcpy(letters, "-:");
    for (size_t i = 0; i < NOPTIONS; i++) {
        const struct option_spec *spec = &option_specs[i];
        int has_argument = no_argument;
        if (spec->argument)
            has_argument = *spec->argument == '[' ? optional_argument : required_argument;
        longs[i] = (struct option){spec->name, has_argument, NULL, code_of(i)};
        if (spec->letter)
            *letters++ = spec->letter;
        if (spec->letter && spec->argument)
            *letters++ = ':';
    }
}

static bool refuse_option(const struct command *command, int code, const char *word,
                          grundy_error *error)
{
    const struct option_spec *spec = spec_of(optopt);
    if (spec)
        return fail(error, GRUNDY_BAD_ARGUMENT, "--%s %s %s", spec->name,
                    code == ':' ? "needs a value:" : "takes no",
                    code == ':' ? spec->argument : "value");
    if (is_digit(optopt))
        return fail(error, GRUNDY_BAD_ARGUMENT, "a minus sign; numbers must be 0 or more");
    char letter[] = {'-', (char)optopt, 0};
    return fail(error, GRUNDY_BAD_ARGUMENT, "there is no option '%.60s'; see `grundy %s --help`",
                optopt ? letter : word, command->name);
}

static bool is_among(const char *value, const char *choices)
{
    for (size_t nbytes = 0; *choices; choices += nbytes + (choices[nbytes] == '|')) {
        nbytes = strcspn(choices, "|");
        if (nbytes == strlen(value) && !strncmp(choices, value, nbytes))
            return true;
    }
    return false;
}

/* `values` has each option's last value, or NULL. */
static bool check_choices(const struct command *command, const char *const *values,
                          grundy_error *error)
{
    for (size_t i = 0; i < NOPTIONS; i++) {
        struct option_spec own = option_in(command, &option_specs[i]);
        if (values[i] && own.argument != option_specs[i].argument &&
            !is_among(values[i], own.argument))
            return fail(error, GRUNDY_BAD_ARGUMENT, "%s takes --%s %s, not '%.60s'", command->name,
                        own.name, own.argument, values[i]);
    }
    return true;
}

static bool check_operands(const struct invocation *invocation, const struct command *command,
                           grundy_error *error)
{
    size_t count = invocation->noperands;
    return (count >= command->min_operands && count <= command->max_operands) ||
           fail(error, GRUNDY_BAD_ARGUMENT, "too %s arguments; usage: grundy %s %s",
                count < command->min_operands ? "few" : "many", command->name, command->operands);
}

/* So that the library reads none of them. */
static bool name_outputs(struct invocation *invocation, grundy_error *error)
{
    const char *paths[] = {invocation->output_path ? invocation->output_path : "-",
                           invocation->certificate_path, invocation->overview_path};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i] && !options_add(invocation, "output", paths[i], error))
            return false;
    return true;
}

bool options_parse(struct invocation *invocation, const struct command *command, int argc,
                   char **argv, grundy_error *error)
{
    struct option longs[NOPTIONS + 1] = {0};
    char letters[2 * NOPTIONS + 3] = "";
    const char *values[NOPTIONS] = {0};
    describe_to_getopt(longs, letters);
    *invocation = (struct invocation){.options = {"reader", "auto"},
                                      .observer = terminal_observer(),
                                      .timeout_seconds = 2,
                                      .operands = argv + 1};

    for (int code = 0; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        if (code == OPERAND_CODE) {
            invocation->operands[invocation->noperands++] = optarg;
            continue;
        }
        const struct option_spec *spec = spec_of(code);
        if (!spec)
            return refuse_option(command, code, argv[optind - 1], error);
        if (!(spec->commands & command->bit))
            return fail(error, GRUNDY_BAD_ARGUMENT, "%s takes no --%s; see `grundy %s --help`",
                        command->name, spec->name, command->name);
        values[spec - option_specs] = optarg;
        if (!spec->set(invocation, spec, optarg, error)) {
            (void)check_choices(command, values, error); /* for its narrower advice */
            return false;
        }
    }
    if (option_value(invocation, "cache"))
        signals_wait_for_saving(&invocation->observer);
    while (optind < argc)
        invocation->operands[invocation->noperands++] = argv[optind++];
    invocation->operands[invocation->noperands] = NULL;
    return invocation->help ||
           (check_operands(invocation, command, error) && check_choices(command, values, error) &&
            name_outputs(invocation, error));
}
