#include "cli/arguments.h"

#include <getopt.h>

#include "cli/system/signals.h"
#include "cli/system/terminal.h"

enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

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

static int code_of(size_t index)
{
    return option_specs[index].letter ? option_specs[index].letter : FIRST_LONG_CODE + (int)index;
}

static const struct option_spec *spec_of(int code)
{
    for (size_t i = 0; option_specs[i].commands; i++)
        if (code_of(i) == code)
            return &option_specs[i];
    return NULL;
}

static void describe_to_getopt(struct option *longs, char *letters)
{
    /* With the '-', options may follow operands even under POSIXLY_CORRECT. */
    letters = stpcpy(letters, "-:");
    for (size_t i = 0; option_specs[i].commands; i++) {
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

static bool check_narrowings(const struct invocation *invocation, grundy_error *error)
{
    const struct command *command = invocation->command;
    for (size_t i = 0; i < MAX_NARROWINGS && command->narrowings[i].option; i++) {
        const struct narrowing *own = &command->narrowings[i];
        const char *value = option_value(invocation, own->option);
        if (value && strchr(own->choices, '|') && index_among(value, own->choices) < 0)
            return fail(error, GRUNDY_BAD_ARGUMENT, "%s takes --%s %s, not '%.60s'", command->name,
                        own->option, own->choices, value);
    }
    return true;
}

static bool check_operands(const struct invocation *invocation, grundy_error *error)
{
    const struct command *command = invocation->command;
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

static bool take_path(const struct invocation *invocation, const char *name, const char **path,
                      grundy_error *error)
{
    *path = option_value(invocation, name);
    return !*path || **path || fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be empty", name);
}

static bool take_paths(struct invocation *invocation, grundy_error *error)
{
    const char **log = &invocation->overview_path;
    bool taken = take_path(invocation, "output", &invocation->output_path, error) &&
                 take_path(invocation, "certificate", &invocation->certificate_path, error) &&
                 take_path(invocation, "games", &invocation->games_path, error) &&
                 take_path(invocation, "testOverviewLogFileName", log, error);
    /* testlib has names of its own for the standard streams. */
    if (*log)
        *log = !strcmp(*log, "stdout") ? "-" : !strcmp(*log, "stderr") ? "/dev/stderr" : *log;
    return taken;
}

static bool add_sample(struct invocation *invocation, const char *path, grundy_error *error)
{
    if (invocation->nsamples == MAX_SAMPLES)
        return fail(error, GRUNDY_BAD_ARGUMENT, "give up to %d samples", MAX_SAMPLES);
    invocation->samples[invocation->nsamples++] = input_of(path);
    return true;
}

static bool take_option(struct invocation *invocation, const struct option_spec *spec,
                        const char *value, grundy_error *error)
{
    const char *command = invocation->command->name;
    if (!option_is_for(spec, command))
        return fail(error, GRUNDY_BAD_ARGUMENT, "%s takes no --%s; see `grundy %s --help`", command,
                    spec->name, command);
    invocation->values[spec - option_specs] = value ? value : "yes";
    if (!strcmp(spec->name, "stats") && value && strcmp(value, "json") != 0)
        return refuse_value(spec->name, value, "--stats or --stats=json", error);
    if (!strcmp(spec->name, "protocol") && value) {
        unsigned index = 0;
        bool is_known = choose_name(spec->name, value, spec->argument, &index, error);
        invocation->protocol = PROTOCOL_TESTLIB + index;
        return is_known;
    }
    if (!strcmp(spec->name, "sample") && value)
        return add_sample(invocation, value, error);
    if (!spec->set || options_add(invocation, spec->name, value ? value : "yes", error))
        return true;
    (void)check_narrowings(invocation, error); /* for its narrower advice */
    return false;
}

bool arguments_parse(struct invocation *invocation, const struct command *command, int argc,
                     char **argv, grundy_error *error)
{
    struct option longs[MAX_OPTION_SPECS] = {0};
    char letters[2 * MAX_OPTION_SPECS + 3] = "";
    describe_to_getopt(longs, letters);
    *invocation = (struct invocation){.command = command,
                                      .options = {"reader", "auto"},
                                      .observer = terminal_observer(),
                                      .operands = argv + 1};

    for (int code = 0; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        const struct option_spec *spec = spec_of(code);
        if (code == OPERAND_CODE)
            invocation->operands[invocation->noperands++] = optarg;
        else if (!spec)
            return refuse_option(command, code, argv[optind - 1], error);
        else if (!take_option(invocation, spec, optarg, error))
            return false;
    }
    if (option_value(invocation, "cache"))
        signals_wait_for_saving(&invocation->observer);
    while (optind < argc)
        invocation->operands[invocation->noperands++] = argv[optind++];
    invocation->operands[invocation->noperands] = NULL;
    return option_value(invocation, "help") ||
           (take_paths(invocation, error) && check_operands(invocation, error) &&
            check_narrowings(invocation, error) && name_outputs(invocation, error));
}
