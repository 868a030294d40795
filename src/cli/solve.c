#include <inttypes.h>

#include "api/position_text.h"
#include "cli/with_game.h"

enum { MAX_MOVES_SHOWN = 100 };

static void explain_play(const struct game *game, struct play play, struct output *output)
{
    size_t index = play.component + 1;
    if (game->class->move_kind == MOVE_BY_VECTOR)
        output_printf(output, "rule %" PRIu64, play.move.choice + 1);
    else if (game->class->move_kind == MOVE_TO_VERTEX)
        output_printf(output, "move token %zu to vertex %" PRIu64, index, play.move.choice);
    else if (play.move.choice == 0)
        output_printf(output, "in heap %zu", index);
    else
        output_printf(output, "take %" PRIu64 " from heap %zu", play.move.choice, index);
    if (play.move.part)
        output_printf(output, ", split off a heap of %" PRIu64, play.move.part);
}

static void show_plays(const struct game *game, const struct position *position,
                       struct output *output)
{
    output_printf(output, "winning moves:%s\n", position->value ? "" : " none");
    struct play play = {0};
    for (int nshown = 0; position_find_play(game, position, &play); nshown++) {
        if (nshown == MAX_MOVES_SHOWN) {
            output_printf(output, "  ... (these are the first %d)\n", MAX_MOVES_SHOWN);
            break;
        }
        char text[SPELLING_MAX_NBYTES];
        struct spelling spelling = spell_play(game, play);
        *put_spelling(text, &spelling) = 0;
        output_printf(output, "  %s  (", text);
        explain_play(game, play, output);
        output_printf(output, ")\n");
        play = play_after(game, play);
    }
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
                      position.value ? "first player (the player to move)" : "second player");
        if (position.need == NEED_VALUE || position.value == 0)
            output_printf(output, "value: %" PRIu64 "\n", position.value);
        else
            output_printf(output, "value: unknown (only the outcome has a proved period)\n");
        show_plays(game, &position, output);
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
