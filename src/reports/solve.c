#include <inttypes.h>

#include "reports/reports.h"

enum { MAX_MOVES_SHOWN = 100 };

struct listing {
    const struct game *game;
    struct sink *sink;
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
        sink_put(listing->sink, "winning moves:\n");
    spell_play(listing->game, *play, &spelling);
    listing->text.nbytes = 0;
    char *out =
        buffer_reserve(&listing->text, (spelling_length(&spelling) + 1) * (DECIMAL_MAX_DIGITS + 2));
    if (out)
        listing->text.nbytes = (size_t)(stpcpy(put_spelling(out, &spelling), "  (") - out);
    listing->lacks_memory = !out || !listing->game->class->notation->explain(*play, &listing->text);
    if (!listing->lacks_memory)
        sink_put(listing->sink, "  %s)\n", listing->text.bytes);
    return !listing->lacks_memory;
}

static bool show_plays(const struct game *game, const struct position *position, uint64_t most,
                       struct sink *sink, grundy_error *error)
{
    struct listing listing = {game, sink, .most = most};
    const bool has_all = position_has_all_plays(game, position);
    bool listed = (has_all ? position_each_play : position_best_play)(
        game, position, (struct play_visitor){show_play, .context = &listing}, error);
    buffer_free(&listing.text);
    if (listed && listing.nseen == 0)
        sink_put(sink, "winning moves: none%s\n",
                 position->verdict.wins ? " (no move is left, which wins)" : "");
    if (listed && !has_all)
        sink_put(sink, "  ... (any others are too far to search)\n");
    if (listing.nseen > most)
        sink_put(sink, "  ... (these are the first %d)\n", MAX_MOVES_SHOWN);
    return listed && (!listing.lacks_memory || fail_memory(error));
}

/* Among winning moves that may go round in circles, one is known to make progress. */
static bool show_best_play(const struct game *game, const struct position *position,
                           struct sink *sink, grundy_error *error)
{
    struct answers move = {0};
    if (!game->settings.draws || !position->verdict.wins)
        return true;
    bool found =
        answer_position(&move, &(struct style){.print = PRINT_MOVE}, game, position, error);
    if (found)
        sink_put(sink, "towards the end: %.*s", (int)move.text.nbytes, move.text.bytes);
    buffer_free(&move.text);
    return found;
}

static const char *why_value_is_unknown(const struct game *game)
{
    if (game->class->is_formula)
        return "it has no formula, and is too far to search";
    if (game->class->has_arrays)
        return "it is too far to search";
    if (game->moduli[NEED_OUTCOME] || !game_has_sums(game))
        return "only the outcome has a proved period";
    return game->class->find_automaton ? "no formula gives it, and it is too far to search"
                                       : "the table of values ends before this heap";
}

static void show_verdict(const struct game *game, const struct position *position,
                         struct sink *sink)
{
    static const char *const winners[] = {"second player", "first player (the player to move)",
                                          "neither (a draw)"};
    sink_put(sink, "winner: %s\n", winners[outcome_of(position->verdict)]);
    if (position_has_value(game, position))
        sink_put(sink, "value: %" PRIu64 "\n", position->verdict.value);
    else if (position->verdict.is_infinite)
        sink_put(sink, "value: inf\n");
    else if (game_gives_values(game))
        sink_put(sink, "value: unknown (%s)\n", why_value_is_unknown(game));
}

bool report_rules(const struct game *game, struct sink *sink, grundy_error *error)
{
    struct buffer text = {0};
    bool described = game->class->describe(game, &text);
    if (described)
        sink_put(sink, "rules: %s%s\n", text.bytes,
                 game->settings.misere  ? " The player who cannot move wins."
                 : game->settings.draws ? " Endless play is a draw."
                                        : "");
    buffer_free(&text);
    return described || fail_memory(error);
}

bool report_position(const struct settings *settings, struct game *game,
                     const struct position *position, struct sink *sink, grundy_error *error)
{
    uint64_t most = MAX_MOVES_SHOWN;
    if (!position_reach_plays(game, position, error) &&
        (settings->all || error->status != GRUNDY_OUT_OF_REACH))
        return false;
    if ((settings->all && !position_count_plays(game, position, &most, error)) ||
        !report_rules(game, sink, error))
        return false;
    show_verdict(game, position, sink);
    return show_plays(game, position, most, sink, error) &&
           show_best_play(game, position, sink, error);
}
