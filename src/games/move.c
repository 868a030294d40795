#include "games/move.h"

void spell_by_index(const struct game *game, struct play play, struct spelling *spelling)
{
    (void)game;
    spelling->magnitudes[0] = play.component + 1;
    spelling->magnitudes[1] = play.move.choice;
    spelling->magnitudes[2] = play.move.part;
}

enum reading read_by_index(const struct game *game, const uint64_t *numbers, size_t count,
                           const struct spelling *spelling, struct play *play)
{
    (void)game, (void)numbers;
    const uint64_t *given = spelling->magnitudes;
    for (unsigned i = 0; i < spelling->count; i++)
        if (spelling->negative[i] && given[i])
            return READING_NO_PLAY;
    *play = (struct play){given[0] - 1, .move = {given[1], spelling->count > 2 ? given[2] : 0}};
    return play->component < count && !spelling->overlong ? READING_PLAY : READING_NO_PLAY;
}
