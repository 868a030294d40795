#include "games/heaps/heap_game.h"

static struct cycle cycle_for(const struct game *game, enum need need)
{
    return ((const struct heap_game *)game)->cycles[need];
}

int64_t heap_proof_preperiod(const struct game *game, enum need need, uint64_t index)
{
    (void)index;
    return (int64_t)cycle_for(game, need).preperiod;
}

int64_t heap_proof_period(const struct game *game, enum need need, uint64_t index)
{
    (void)index;
    return (int64_t)cycle_for(game, need).period.value;
}

int64_t heap_proof_entry(const struct game *game, enum need need, uint64_t index)
{
    return (int64_t)heap_table_for(&((const struct heap_game *)game)->table, need, index);
}

uint64_t heap_proof_count(const struct game *game, enum need need)
{
    return cycle_length(cycle_for(game, need));
}
