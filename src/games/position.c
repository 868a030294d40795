#include "games/position.h"

bool position_evaluate(struct game *game, const uint64_t *numbers, size_t count, enum need asked,
                       struct position *position, grundy_error *error)
{
    enum need need = count == game->width ? game_lone_need(game, asked) : NEED_VALUE;
    struct sum sum = {0};
    for (size_t i = 0; i < count; i += game->width) {
        uint64_t value = 0;
        if (!game_value(game, need, numbers + i, &value, error))
            return false;
        sum = sum_add(game->sum_rule, sum, value);
    }
    *position = position_of(game, numbers, count, need, sum);
    return true;
}

bool position_has_value(const struct game *game, const struct position *position)
{
    return game->sum_rule->gives_values &&
           (position->need == NEED_VALUE || !position->verdict.wins);
}

bool position_find_play(const struct game *game, const struct position *position, struct play *play)
{
    if (!position->verdict.wins)
        return false;
    for (; play->component * game->width < position->count; play->component++) {
        const uint64_t *component = position->numbers + play->component * game->width;
        uint64_t value = position->sum.total;
        if (position->count > game->width)
            game_peek(game, position->need, component, &value);
        uint64_t target = game->sum_rule->losing_value(position->sum, value);
        if (game->class->find_move(game, position->need, component, target, &play->move))
            return true;
        play->move = (struct move){0};
    }
    return false;
}

struct play play_after(const struct game *game, struct play play)
{
    if (game->class->notation->has_parts)
        play.move.part++;
    else if (++play.move.choice == 0)
        play.component++;
    return play;
}

enum reading position_wins_by(const struct game *game, const struct position *position,
                              const struct spelling *spelling)
{
    struct play given = {0};
    enum reading reading =
        game->class->notation->read(game, position->numbers, position->count, spelling, &given);
    if (reading != READING_PLAY)
        return reading;
    struct play found = given;
    bool wins = position_find_play(game, position, &found) && found.component == given.component &&
                found.move.choice == given.move.choice && found.move.part == given.move.part;
    return wins ? READING_PLAY : READING_NO_PLAY;
}
