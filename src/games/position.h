/* Whole positions: their values and their winning moves. The game must be held. */
#ifndef GAMES_POSITION_H
#define GAMES_POSITION_H

#include "games/game.h"

struct position {
    const uint64_t *numbers;
    size_t count;
    uint64_t value;
    enum need need; /* what `value` is good for */
};

struct play {
    size_t component; /* from 0 */
    struct move move;
};

/* Sets the value from the numbers. `need` may be lowered only for a lone component. */
bool position_evaluate(struct game *game, struct position *position, enum need lone_need,
                       grundy_error *error);

/* Advances *play to the least winning one that is not before it. */
bool position_find_play(const struct game *game, const struct position *position,
                        struct play *play);

/* The least play after this one, whether it is legal or not. */
struct play play_after(const struct game *game, struct play play);

struct spelling spell_play(const struct game *game, struct play play);

/* How many numbers spell a play. */
unsigned play_length(const struct game *game);

bool position_wins_by(const struct game *game, const struct position *position,
                      const struct spelling *spelling);

#endif
