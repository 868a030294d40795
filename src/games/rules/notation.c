/* A move of move lines is written as its component's index, and the counters that replace it. */
#include <inttypes.h>

#include "games/rules/rules_game.h"

void rules_spell(const struct game *game, struct play play, struct spelling *spelling)
{
    (void)game;
    *spelling = (struct spelling){
        {play.component + 1}, .count = 1, .rest = play.after, .nrest = play.nafter};
}

static bool explain(struct play play, struct buffer *text)
{
    bool written = buffer_printf(
        text, play.nafter ? "turn component %zu into" : "remove component %zu", play.component + 1);
    for (size_t i = 0; written && i < play.nafter; i++)
        written = buffer_printf(text, " %" PRIu64, play.after[i]);
    return written;
}

static bool apply(const struct game *game, struct play play, uint64_t *counters)
{
    for (unsigned i = 0; play.nafter <= game->width && i < game->width; i++)
        counters[play.component * game->width + i] = play.nafter ? play.after[i] : 0;
    return play.nafter <= game->width;
}

static size_t max_length(const struct game *game, size_t count)
{
    (void)count;
    return 1 + ((const struct rules_game *)game)->lines.max_results;
}

static bool names_win(const struct game *game, const struct position *position, uint64_t *given,
                      size_t ngiven, struct play *play)
{
    *play = (struct play){given[0] - 1, .after = given + 1, .nafter = ngiven - 1};
    if (play->component >= position->count / game->width || play->nafter % game->width ||
        play->nafter > ((const struct rules_game *)game)->lines.max_results ||
        !range_holds_all((struct range){0, INT64_MAX}, play->after, play->nafter))
        return false;
    play->before = position->numbers + play->component * game->width;
    return rules_play_wins(game, position, *play, given + 1);
}

const struct notation rules_notation = {.spell = rules_spell,
                                        .explain = explain,
                                        .apply = apply,
                                        .max_length = max_length,
                                        .names_win = names_win};
