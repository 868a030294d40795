#include <inttypes.h>

#include "api/position_text.h"
#include "cli/with_game.h"

enum { MAX_MOVES_SHOWN = 100 };

struct listing {
    const struct game *game;
    struct output *output;
    uint64_t nseen, most;
    struct buffer text;
    bool lacks_memory;
};

static bool show_play(void *context, const struct play *play)
{
    struct listing *listing = context;
    struct spelling spelling;
    if (listing->nseen++ == listing->most)
        return false;
    if (listing->nseen == 1)
        output_printf(listing->output, "winning moves:\n");
    spell_play(listing->game, *play, &spelling);
    listing->text.nbytes = 0;
    char *out =
        buffer_reserve(&listing->text, (spelling_length(&spelling) + 1) * (DECIMAL_MAX_DIGITS + 2));
    if (out)
        listing->text.nbytes = (size_t)(stpcpy(put_spelling(out, &spelling), "  (") - out);
    listing->lacks_memory = !out || !listing->game->class->notation->explain(*play, &listing->text);
    if (!listing->lacks_memory)
        output_printf(listing->output, "  %s)\n", listing->text.bytes);
    return !listing->lacks_memory;
}

static bool show_plays(const struct game *game, const struct position *position, uint64_t most,
                       struct output *output, grundy_error *error)
{
    struct listing listing = {game, output, .most = most};
    bool listed =
        position_each_play(game, position, (struct play_visitor){show_play, &listing}, error);
    buffer_free(&listing.text);
    if (listed && listing.nseen == 0)
        output_printf(output, "winning moves: none%s\n",
                      position->verdict.wins ? " (no move is left, which wins)" : "");
    if (listing.nseen > most)
        output_printf(output, "  ... (these are the first %d)\n", MAX_MOVES_SHOWN);
    return listed && (!listing.lacks_memory || fail_memory(error));
}

/* Among winning moves that may go round in circles, one is known to make progress. */
static bool show_best_play(const struct game *game, const struct position *position,
                           struct output *output, grundy_error *error)
{
    struct answers move = {0};
    if (!game->settings.draws || !position->verdict.wins)
        return true;
    bool found =
        answer_position(&move, &(struct style){.print = PRINT_MOVE}, game, position, error);
    if (found)
        output_printf(output, "towards the end: %.*s", (int)move.text.nbytes, move.text.bytes);
    buffer_free(&move.text);
    return found;
}

static void show_verdict(const struct game *game, const struct position *position,
                         struct output *output)
{
    static const char *const winners[] = {"second player", "first player (the player to move)",
                                          "neither (a draw)"};
    output_printf(output, "winner: %s\n", winners[outcome_of(position->verdict)]);
    if (position_has_value(game, position))
        output_printf(output, "value: %" PRIu64 "\n", position->verdict.value);
    else if (position->verdict.is_infinite)
        output_printf(output, "value: inf\n");
    else if (game_gives_values(game))
        output_printf(output, "value: unknown (%s)\n",
                      game->class->is_formula ? "it has no formula, and is too far to search"
                      : game->moduli[NEED_OUTCOME] || !game_has_sums(game)
                          ? "only the outcome has a proved period"
                          : "the table of values ends before this heap");
}

static bool report(const struct invocation *invocation, struct game *game, struct output *output,
                   grundy_error *error)
{
    struct given_position given = {invocation->noperands - 1, NULL,
                                   (const char *const *)invocation->operands + 1};
    struct buffer numbers = {0};
    struct position position;
    uint64_t most = MAX_MOVES_SHOWN;
    bool solved = position_solve(game, given, &numbers, &position, error) &&
                  (!invocation->all || position_count_plays(game, &position, &most, error)) &&
                  show_rules(game, output, error);
    if (solved) {
        show_verdict(game, &position, output);
        solved = show_plays(game, &position, most, output, error) &&
                 show_best_play(game, &position, output, error);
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
