#include "games/classic/formula_game.h"

#include <inttypes.h>

bool check_in_range(const uint64_t *numbers, size_t count, grundy_error *error)
{
    bool fits = numbers || count == 0;
    for (size_t i = 0; fits && i < count; i++)
        fits = is_in_range(numbers[i]);
    return fits ||
           fail(error, GRUNDY_OUT_OF_REACH,
                "a number is 2^63 or more; this game takes numbers up to %" PRId64, INT64_MAX);
}

bool refuse_heap(struct game *game, enum need need, const uint64_t *heap, grundy_error *error)
{
    (void)game, (void)need;
    return check_in_range(heap, 1, error);
}

uint64_t least_options_by_taking(const uint64_t *heaps, size_t count)
{
    uint64_t npositions = 1;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        npositions = saturating_multiply(npositions, saturating_add(heaps[i], 1));
        total = saturating_add(total, heaps[i]);
    }
    return saturating_multiply(npositions, total / 2);
}

struct game *pair_open(const struct game_class *class, const char *const *columns,
                       const struct settings *settings, grundy_error *error)
{
    struct game *game = game_allocate(sizeof *game, class, settings, error);
    if (game) {
        game->width = game->move_length = 2;
        game->columns = columns;
    }
    return game;
}

bool pair_extend(struct game *game, enum need need, const uint64_t *pair, grundy_error *error)
{
    return check_in_range(pair, 2, error) && searched_rule.extend(game, need, pair, 2, error);
}

bool pair_choose_move(const struct move *moves, size_t count, struct move *move)
{
    const struct move *least = NULL;
    for (size_t i = 0; i < count; i++)
        if (moves[i].choice | moves[i].part && !move_precedes(moves[i], *move) &&
            (!least || move_precedes(moves[i], *least)))
            least = &moves[i];
    if (least)
        *move = *least;
    return least;
}

static void spell(const struct game *game, struct play play, struct spelling *spelling)
{
    (void)game;
    const uint64_t taken[] = {play.move.choice, play.move.part};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        spelling->magnitudes[i] = taken[i];
        spelling->negative[i] = taken[i] > 0;
    }
}

static enum reading read_changes(const struct game *game, const uint64_t *numbers, size_t count,
                                 const struct spelling *spelling, struct play *play)
{
    (void)game, (void)numbers, (void)count;
    const uint64_t *taken = spelling->magnitudes;
    *play = (struct play){.move = {taken[0], taken[1]}};
    bool adds = (taken[0] && !spelling->negative[0]) || (taken[1] && !spelling->negative[1]);
    return adds || spelling->overlong ? READING_NO_PLAY : READING_PLAY;
}

static bool explain(struct play play, struct buffer *text)
{
    if (play.move.choice && play.move.part)
        return buffer_printf(text, "take %" PRIu64 " from both", play.move.choice);
    return buffer_printf(text, "take %" PRIu64 " from the %s", play.move.choice | play.move.part,
                         play.move.choice ? "first" : "second");
}

static bool apply(const struct game *game, struct play play, uint64_t *numbers)
{
    (void)game;
    numbers[2 * play.component] -= play.move.choice;
    numbers[2 * play.component + 1] -= play.move.part;
    return true;
}

const struct notation pair_notation = {spell, read_changes, explain, apply, .has_parts = true};
