/* How a vector game shows its rules, its moves and its proof. */

#include "games/vector/vector_game.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_MOVES_DESCRIBED = 20 };

static const struct vector_rules *rules_of(const struct game *game)
{
    return &((const struct vector_game *)game)->rules;
}

static const struct formula *formula_of(const struct game *game, enum need need)
{
    return &((const struct vector_game *)game)->formulas[need];
}

bool vector_describe(const struct game *game, struct buffer *text)
{
    const struct vector_game *vector = (const struct vector_game *)game;
    const struct vector_rules *rules = &vector->rules;
    if (vector->description)
        return buffer_printf(text, "%s", vector->description);
    bool written = buffer_printf(text, "Add one of these to the counters, leaving none below 0:");
    for (size_t move = 0; move < smaller(rules->nmoves, MAX_MOVES_DESCRIBED); move++)
        for (unsigned i = 0; i < rules->width; i++)
            written &= buffer_printf(text, "%s%" PRId32 "%s", i ? "," : " (", rules->moves[move][i],
                                     i + 1 < rules->width ? "" : ")");
    return written && buffer_printf(text, rules->nmoves > MAX_MOVES_DESCRIBED ? " ..." : ".");
}

static void spell(const struct game *game, struct play play, struct spelling *spelling)
{
    const int32_t *changes = rules_of(game)->moves[play.move.choice];
    for (unsigned i = 0; i < game->width; i++) {
        spelling->magnitudes[i] = (uint64_t)abs(changes[i]);
        spelling->negative[i] = changes[i] < 0;
    }
}

static bool spells(const struct spelling *spelling, const int32_t *changes)
{
    for (unsigned i = 0; i < spelling->count; i++)
        if (spelling->magnitudes[i] != (uint64_t)abs(changes[i]) ||
            (changes[i] && spelling->negative[i] != (changes[i] < 0)))
            return false;
    return !spelling->overlong;
}

static enum reading read_move(const struct game *game, const uint64_t *numbers, size_t count,
                              const struct spelling *spelling, struct play *play)
{
    (void)numbers, (void)count;
    for (*play = (struct play){0}; play->move.choice < rules_of(game)->nmoves; play->move.choice++)
        if (spells(spelling, rules_of(game)->moves[play->move.choice]))
            return READING_PLAY;
    return READING_NO_PLAY;
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "rule %" PRIu64, play.move.choice + 1);
}

static bool apply(const struct game *game, struct play play, uint64_t *numbers)
{
    uint64_t *counters = numbers + play.component * game->width;
    return vector_move(rules_of(game), play.move.choice, counters, counters);
}

const struct notation vector_notation = {spell, read_move, explain, .apply = apply};

static bool summarise(const struct game *game, enum need need, struct buffer *text)
{
    uint64_t corner[MAX_WIDTH];
    bool written = buffer_printf(text, "proved on: %" PRIu64 " positions\nweights:",
                                 formula_proof_box(formula_of(game, need), rules_of(game), corner));
    for (unsigned i = 0; i < game->width; i++)
        written &= buffer_printf(text, " %" PRIu64, rules_of(game)->weights[i]);
    return written && buffer_printf(text, "\n");
}

static int64_t change_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    return rules_of(game)->moves[index / game->width][index % game->width];
}

static uint64_t count_changes(const struct game *game, enum need need)
{
    (void)need;
    return rules_of(game)->nmoves * game->width;
}

static int64_t weight_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    return (int64_t)rules_of(game)->weights[index];
}

static int64_t preperiod_at(const struct game *game, enum need need, uint64_t index)
{
    return (int64_t)formula_of(game, need)->cycles[index].preperiod;
}

static int64_t period_at(const struct game *game, enum need need, uint64_t index)
{
    return (int64_t)formula_of(game, need)->cycles[index].period.value;
}

static int64_t entry_at(const struct game *game, enum need need, uint64_t index)
{
    return formula_of(game, need)->values[index];
}

static uint64_t count_entries(const struct game *game, enum need need)
{
    return formula_size(formula_of(game, need));
}

static const struct proof_part parts[] = {
    {"moves", PART_ROWS, change_at, count_changes},
    {"weights", PART_PER_COUNTER, weight_at, NULL},
    {"preperiod", PART_PER_COUNTER, preperiod_at, NULL},
    {"period", PART_PER_COUNTER, period_at, NULL},
    {"table", PART_TABLE, entry_at, count_entries},
    {0},
};

const struct proof vector_proof = {summarise, .parts = parts};
