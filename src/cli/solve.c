#include <inttypes.h>

#include "api/position_text.h"
#include "cli/with_game.h"

enum { MAX_MOVES_SHOWN = 100 };

static bool show_play(const struct game *game, struct play play, struct output *output)
{
    char text[SPELLING_MAX_NBYTES];
    struct spelling spelling;
    struct buffer words = {0};
    spell_play(game, play, &spelling);
    *put_spelling(text, &spelling) = 0;
    bool explained = game->class->notation->explain(play, &words);
    if (explained)
        output_printf(output, "  %s  (%s)\n", text, words.bytes);
    buffer_free(&words);
    return explained;
}

static bool show_plays(const struct game *game, const struct position *position,
                       struct output *output, grundy_error *error)
{
    struct play play = {0};
    bool found = position_find_play(game, position, &play);
    const char *none = position->verdict.wins ? " none (no move is left, which wins)" : " none";
    output_printf(output, "winning moves:%s\n", found ? "" : none);
    for (int nshown = 0; found && nshown < MAX_MOVES_SHOWN; nshown++) {
        if (!show_play(game, play, output))
            return fail_memory(error);
        play = play_after(game, play);
        found = position_find_play(game, position, &play);
    }
    if (found)
        output_printf(output, "  ... (these are the first %d)\n", MAX_MOVES_SHOWN);
    return true;
}

static bool report(const struct invocation *invocation, struct game *game, struct output *output,
                   grundy_error *error)
{
    struct given_position given = {invocation->noperands - 1, NULL,
                                   (const char *const *)invocation->operands + 1};
    struct buffer numbers = {0};
    struct position position;
    bool solved =
        position_solve(game, given, &numbers, &position, error) && show_rules(game, output, error);
    if (solved) {
        output_printf(output, "winner: %s\n",
                      position.verdict.wins ? "first player (the player to move)"
                                            : "second player");
        if (position_has_value(game, &position))
            output_printf(output, "value: %" PRIu64 "\n", position.verdict.value);
        else if (game->sum_rule->gives_values)
            output_printf(output, "value: unknown (%s)\n",
                          game->moduli[NEED_OUTCOME] || !game_has_sums(game)
                              ? "only the outcome has a proved period"
                              : "the table of values ends before this heap");
        solved = show_plays(game, &position, output, error);
    }
    buffer_free(&numbers);
    return solved;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    return with_game(invocation, report, error);
}

const struct command solve_command = {
    .name = "solve",
    .bit = SOLVE,
    .operands = "GAME NUMBER...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .summary = "Show one position's winner, value and winning moves.",
    .example = "grundy solve wand 0 0 0 4",
    .run = run,
};
