/* What the commands share. Only this folder prints messages, exits or keeps global state. It knows
 * games only through grundy.h. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <assert.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/options/options.h"

enum exit_status {
    EXIT_YES = 0,
    EXIT_NO = 1,
    EXIT_TROUBLE = 2,
    EXIT_MALFORMED = 3 /* a kind of EXIT_NO */
};

/* Whose exit statuses and arguments a checker or validator has. */
enum protocol { PROTOCOL_OWN, PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_CMS };

enum { MAX_SETTINGS = 256, MAX_SAMPLES = 99 };

/* A parsed command line. */
struct invocation {
    const struct command *command;
    const char *values[MAX_OPTION_SPECS];      /* the last that each row was given, or NULL */
    const char *options[2 * MAX_SETTINGS + 1]; /* for the library */
    grundy_watcher observer;
    enum protocol protocol;
    const char *output_path, *certificate_path, *games_path, *overview_path;
    grundy_input samples[MAX_SAMPLES];
    size_t nsamples;
    bool wants_xml;
    char **operands; /* the first is the GAME */
    size_t noperands;
};

/* What one command takes of an option's choices, if that is not all of them. */
struct narrowing {
    const char *option, *choices; /* "a|b", or just a name for the argument */
    const char *help;             /* NULL to keep the option's own */
};

enum { MAX_NARROWINGS = 3 };

/* Fills in the error when it returns EXIT_TROUBLE. */
struct job;
typedef enum exit_status job_fn(struct job *job, grundy_error *error);

struct command {
    const char *name;
    const char *operands;
    size_t min_operands, max_operands;
    const char *summary, *example;
    struct narrowing narrowings[MAX_NARROWINGS];
    bool reads_files; /* its operands after the GAME, or else standard input */
    job_fn *work;
    /* In place of job_run with `work`, for a command that has more to check or to choose. */
    enum exit_status (*run)(struct invocation *invocation, grundy_error *error);
};

/* A new command is a file in commands/, and a word here. */
#define EACH_COMMAND(X)                                                                            \
    X(eval)                                                                                        \
    X(solve) X(check) X(table) X(period) X(prove) X(plot) X(gen) X(validate) X(stress) X(package)

#define DECLARE_COMMAND(name) extern const struct command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

static inline bool open_game(grundy_game **game, const struct invocation *invocation,
                             const char *text, grundy_error *error)
{
    return grundy_open_watched(game, text, invocation->options, &invocation->observer, error) ==
           GRUNDY_OK;
}

/* The last value that the command line gave an option, or NULL. It is "yes" if it takes none. */
static inline const char *option_value(const struct invocation *invocation, const char *name)
{
    size_t index = 0;
    while (option_specs[index].commands && strcmp(option_specs[index].name, name) != 0)
        index++;
    assert(option_specs[index].commands);
    return invocation->values[index];
}

static inline const char *default_kernel(void)
{
    size_t index = 0;
    while (grundy_kernel_at(index + 1))
        index++;
    return grundy_kernel_at(index);
}

/* On the command line, "-" is standard input. */
static inline grundy_input input_of(const char *operand)
{
    return (grundy_input){.path = strcmp(operand, "-") ? operand : NULL};
}

static inline enum exit_status exit_status_of(bool succeeded)
{
    return succeeded ? EXIT_YES : EXIT_TROUBLE;
}

static inline enum exit_status exit_status_for(grundy_status status, grundy_finding finding)
{
    return status != GRUNDY_OK       ? EXIT_TROUBLE
           : finding == GRUNDY_RIGHT ? EXIT_YES
           : finding == GRUNDY_WRONG ? EXIT_NO
                                     : EXIT_MALFORMED;
}

#endif
