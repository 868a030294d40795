/* What the commands share. Only this folder prints messages, exits or keeps global state. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "api/evaluate.h"

enum exit_status { EXIT_YES = 0, EXIT_NO = 1, EXIT_TROUBLE = 2 };

enum command_bit {
    EVAL = 1 << 0,
    SOLVE = 1 << 1,
    CHECK = 1 << 2,
    TABLE = 1 << 3,
    PERIOD = 1 << 4,
    PLOT = 1 << 5,
    GEN = 1 << 6,
};

enum stats_format { STATS_NONE, STATS_TEXT, STATS_JSON };

enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_DOT };

enum { MAX_SETTINGS = 32 };

/* A parsed command line. */
struct invocation {
    struct settings settings;
    const char *options[2 * MAX_SETTINGS + 1]; /* the same, as the library takes them */
    struct gen_request gen;
    struct choice from, to;
    enum format format;
    enum stats_format stats;
    const char *output_path, *certificate_path, *slice;
    bool help, all;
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
    enum print default_print;
    struct narrowing narrowings[MAX_NARROWINGS];
    /* Fills in the error when it returns EXIT_TROUBLE. */
    enum exit_status (*run)(const struct invocation *invocation, grundy_error *error);
};

extern const struct command eval_command, solve_command, check_command, table_command,
    period_command, plot_command, gen_command;
extern const struct command *const commands[]; /* ends with NULL */

static inline bool open_game(grundy_game **game, const struct invocation *invocation,
                             const char *text, grundy_error *error)
{
    return grundy_open(game, text, invocation->options, &invocation->settings.observer, error) ==
           GRUNDY_OK;
}

static inline bool range_is_rising(struct range range, grundy_error *error)
{
    return range.low <= range.high ||
           fail(error, GRUNDY_BAD_ARGUMENT, "--from is past --to; swap them");
}

/* On the command line, "-" is standard input. */
static inline const char *input_path(const char *operand)
{
    return strcmp(operand, "-") ? operand : NULL;
}

static inline enum exit_status exit_status_of(bool succeeded)
{
    return succeeded ? EXIT_YES : EXIT_TROUBLE;
}

#endif
