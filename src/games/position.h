/* Whole positions: their verdicts and their winning moves. The game must be held. */
#ifndef GAMES_POSITION_H
#define GAMES_POSITION_H

#include "games/game.h"

static inline struct position position_of(const struct game *game, const uint64_t *numbers,
                                          size_t count, enum need need, struct sum sum)
{
    return (struct position){numbers, count, need, sum,
                             game->sum_rule == &xor_rule ? xor_judge(sum)
                                                         : game->sum_rule->judge(sum)};
}

/* The part of position_peek that is not inline. */
bool position_peek_sum(const struct game *game, const uint64_t *numbers, size_t count,
                       enum need asked, struct position *position);

/* Without extending the game. False if that would be needed. */
static inline bool position_peek(const struct game *game, const uint64_t *numbers, size_t count,
                                 enum need asked, struct position *position)
{
    *position = (struct position){numbers, count, .need = asked};
    return game->whole_rule && game_has_sums(game)
               ? game->whole_rule->judge(game, asked, numbers, count, &position->verdict)
               : position_peek_sum(game, numbers, count, asked, position);
}

/* An outcome will do only if it is all that is asked, and the position is not a sum. */
bool position_evaluate(struct game *game, const uint64_t *numbers, size_t count, enum need asked,
                       struct position *position, grundy_error *error);

bool position_has_value(const struct game *game, const struct position *position);

/* In a game with `find_move`: advances *play to the least winning one that is not before it. */
bool position_find_play(const struct game *game, const struct position *position,
                        struct play *play);

/* False if a search has stopped at its first winning play. */
static inline bool position_has_all_plays(const struct game *game, const struct position *position)
{
    return !game->has_first_wins || !position->verdict.wins ||
           game->class->plays_rule->judge(game, position->need, position->numbers, position->count,
                                          &(struct verdict){0});
}

/* Makes that true. It must come before any other play is listed, counted or judged. */
bool position_reach_plays(struct game *game, const struct position *position, grundy_error *error);

/* These show every winning play, and the one to print. A misère win may have none. */
each_play_fn position_each_play, position_best_play;

/* Refuses more than the budget allows. */
bool position_count_plays(const struct game *game, const struct position *position, uint64_t *count,
                          grundy_error *error);

static inline void spell_play(const struct game *game, struct play play, struct spelling *spelling)
{
    *spelling = (struct spelling){.count = game->move_length};
    game->class->notation->spell(game, play, spelling);
}

/* The most numbers that spell a play, in a position of `count`. */
static inline size_t longest_spelling(const struct game *game, size_t count)
{
    const struct notation *notation = game->class->notation;
    return notation->max_length ? notation->max_length(game, count) : game->move_length;
}

/* READING_PLAY if someone's spelling names a winning play. Not for long plays. */
enum reading position_wins_by(const struct game *game, const struct position *position,
                              const struct spelling *spelling, struct play *play);

/* The same for any play, spelled in two's complement. It may change the numbers. */
enum reading position_wins_by_numbers(const struct game *game, const struct position *position,
                                      uint64_t *numbers, size_t count, struct play *play);

#endif
