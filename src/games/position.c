#include "games/position.h"

#include <stdlib.h>

#include "games/vector/vector.h"

bool position_evaluate(struct game *game, struct position *position, enum need lone_need,
                       grundy_error *error)
{
    position->need = position->count == game->width ? lone_need : NEED_VALUE;
    position->value = 0;
    for (size_t i = 0; i < position->count; i += game->width) {
        uint64_t value = 0;
        if (!game_value(game, position->need, position->numbers + i, &value, error))
            return false;
        position->value ^= value;
    }
    return true;
}

bool position_find_play(const struct game *game, const struct position *position, struct play *play)
{
    if (position->value == 0)
        return false;
    for (; play->component * game->width < position->count; play->component++) {
        const uint64_t *component = position->numbers + play->component * game->width;
        uint64_t others = 0;
        if (position->count > game->width) {
            game_peek(game, position->need, component, &others);
            others ^= position->value;
        }
        if (game->class->find_move(game, position->need, component, others, &play->move))
            return true;
        play->move = (struct move){0};
    }
    return false;
}

struct play play_after(const struct game *game, struct play play)
{
    if (game->class->move_kind == MOVE_TAKE_AND_SPLIT)
        play.move.part++;
    else if (++play.move.choice == 0)
        play.component++;
    return play;
}

unsigned play_length(const struct game *game)
{
    if (game->class->move_kind == MOVE_BY_VECTOR)
        return game->width;
    return game->class->move_kind == MOVE_TAKE_AND_SPLIT ? 3 : 2;
}

struct spelling spell_play(const struct game *game, struct play play)
{
    struct spelling spelling = {{play.component + 1, play.move.choice, play.move.part},
                                .count = play_length(game)};
    if (game->class->move_kind != MOVE_BY_VECTOR)
        return spelling;
    const int32_t *changes = game_as_vector(game)->rules.moves[play.move.choice];
    for (unsigned i = 0; i < game->width; i++) {
        spelling.magnitudes[i] = (uint64_t)abs(changes[i]);
        spelling.negative[i] = changes[i] < 0;
    }
    return spelling;
}

static bool spelled_as(const struct game *game, struct play play, const struct spelling *given)
{
    struct spelling own = spell_play(game, play);
    for (unsigned i = 0; i < own.count; i++)
        if (own.magnitudes[i] != given->magnitudes[i] ||
            (own.magnitudes[i] && own.negative[i] != given->negative[i]))
            return false;
    return true;
}

bool position_wins_by(const struct game *game, const struct position *position,
                      const struct spelling *spelling)
{
    const uint64_t *given = spelling->magnitudes;
    if (game_has_sums(game)) {
        struct play play = {given[0] - 1, {given[1], spelling->count > 2 ? given[2] : 0}};
        return position_find_play(game, position, &play) && spelled_as(game, play, spelling);
    }
    for (struct play play = {0}; position_find_play(game, position, &play);
         play = play_after(game, play))
        if (spelled_as(game, play, spelling))
            return true;
    return false;
}
