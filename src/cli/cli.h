/* What the commands share. Only this folder prints messages, exits or keeps global state. It knows
 * games only through grundy.h. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"

enum exit_status {
    EXIT_YES = 0,
    EXIT_NO = 1,
    EXIT_TROUBLE = 2,
    EXIT_MALFORMED = 3 /* a kind of EXIT_NO */
};

/* Whose exit statuses and arguments a checker or validator has. */
enum protocol { PROTOCOL_OWN, PROTOCOL_TESTLIB, PROTOCOL_KATTIS };

enum command_bit {
    EVAL = 1 << 0,
    SOLVE = 1 << 1,
    CHECK = 1 << 2,
    TABLE = 1 << 3,
    PERIOD = 1 << 4,
    PLOT = 1 << 5,
    GEN = 1 << 6,
    VALIDATE = 1 << 7,
    STRESS = 1 << 8,
};

enum stats_format { STATS_NONE, STATS_TEXT, STATS_JSON };

enum { MAX_SETTINGS = 256 };

/* A parsed command line. */
struct invocation {
    const char *options[2 * MAX_SETTINGS + 1]; /* for the library */
    grundy_watcher observer;
    enum stats_format stats;
    enum protocol protocol;
    const char *output_path, *certificate_path, *games_path, *overview_path;
    double timeout_seconds;
    bool help, wants_xml;
    char **operands; /* the first is the GAME */
    size_t noperands;
};

/* What one command takes of an option's choices, if that is not all of them. */
struct narrowing {
    const char *option, *choices;
    const char *help; /* NULL to keep the option's own */
};

enum { MAX_NARROWINGS = 2 };

struct command {
    const char *name;
    enum command_bit bit;
    const char *operands;
    size_t min_operands, max_operands;
    const char *summary, *example;
    struct narrowing narrowings[MAX_NARROWINGS];
    /* Fills in the error when it returns EXIT_TROUBLE. */
    enum exit_status (*run)(const struct invocation *invocation, grundy_error *error);
};

extern const struct command eval_command, solve_command, check_command, table_command,
    period_command, plot_command, gen_command, validate_command, stress_command;
extern const struct command *const commands[]; /* ends with NULL */

static inline bool open_game(grundy_game **game, const struct invocation *invocation,
                             const char *text, grundy_error *error)
{
    return grundy_open_watched(game, text, invocation->options, &invocation->observer, error) ==
           GRUNDY_OK;
}

/* The last value that the command line gave an option of the library, or NULL. */
static inline const char *option_value(const struct invocation *invocation, const char *name)
{
    const char *value = NULL;
    for (const char *const *option = invocation->options; *option; option += 2)
        value = strcmp(*option, name) ? value : option[1];
    return value;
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
