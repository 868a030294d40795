/* Whole positions: their verdicts and their winning moves. The game must be held. */
#ifndef GAMES_POSITION_H
#define GAMES_POSITION_H

#include "games/game.h"

struct position {
    const uint64_t *numbers;
    size_t count;
    enum need need; /* that its components were looked up for */
    struct sum sum;
    struct verdict verdict;
};

static inline struct position position_of(const struct game *game, const uint64_t *numbers,
                                          size_t count, enum need need, struct sum sum)
{
    return (struct position){numbers, count, need, sum, game->sum_rule->judge(sum)};
}

/* An outcome will do only if it is all that is asked, and the position is one component. */
bool position_evaluate(struct game *game, const uint64_t *numbers, size_t count, enum need asked,
                       struct position *position, grundy_error *error);

bool position_has_value(const struct game *game, const struct position *position);

/* Advances *play to the least winning one that is not before it. A misère win may have none. */
bool position_find_play(const struct game *game, const struct position *position,
                        struct play *play);

/* The least play after this one, whether it is legal or not. */
struct play play_after(const struct game *game, struct play play);

static inline void spell_play(const struct game *game, struct play play, struct spelling *spelling)
{
    *spelling = (struct spelling){.count = game->move_length};
    game->class->notation->spell(game, play, spelling);
}

/* READING_PLAY if someone's spelling names a winning play. */
enum reading position_wins_by(const struct game *game, const struct position *position,
                              const struct spelling *spelling);

#endif
