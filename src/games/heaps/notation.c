#include "games/heaps/notation.h"

#include "kernels/fold.h"

#include <inttypes.h>

/* A stand-in has only a huge heap's remainder, so it cannot tell whether a huge part fits in it. */
#define MAX_PART (LEAST_STAND_IN / 4)

enum { PART = 2 }; /* its place in a spelling */

/* Either part names a split. */
static enum reading read_split(const struct game *game, const uint64_t *heaps, size_t count,
                               const struct spelling *spelling, struct play *play)
{
    struct spelling rest = *spelling;
    bool overlong_part = rest.overlong >> PART & 1;
    rest.overlong &= ~(1U << PART);
    if (read_by_index(game, heaps, count, &rest, play) == READING_NO_PLAY)
        return READING_NO_PLAY;
    uint64_t heap = heaps[play->component];
    struct move *move = &play->move;
    if (heap >= LEAST_STAND_IN && (overlong_part || move->part >= MAX_PART))
        return READING_UNDECIDED;
    if (overlong_part || move->choice > heap || move->part > heap - move->choice)
        return READING_NO_PLAY;
    move->part = smaller(move->part, heap - move->choice - move->part);
    return READING_PLAY;
}

static bool explain(struct play play, struct buffer *text)
{
    size_t index = play.component + 1;
    bool written = play.move.choice ? buffer_printf(text, "take %" PRIu64 " from heap %zu",
                                                    play.move.choice, index)
                                    : buffer_printf(text, "in heap %zu", index);
    return written && (!play.move.part ||
                       buffer_printf(text, ", split off a heap of %" PRIu64, play.move.part));
}

bool apply_taking(const struct game *game, struct play play, uint64_t *heaps)
{
    (void)game;
    heaps[play.component] -= play.move.choice;
    return play.move.part == 0;
}

const struct notation taking_notation = {spell_by_index, read_by_index, explain,
                                         .apply = apply_taking};
const struct notation splitting_notation = {spell_by_index, read_split,        explain,
                                            apply_taking,   .has_parts = true, .splits = true};
