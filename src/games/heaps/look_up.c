/* Heaps to the running XOR of their values: the inner loop of every batch. */
#include "games/heaps/heap_game.h"

/* Stops before the first eight heaps that are not all in the table, and returns how far it came. */
static inline __attribute__((always_inline)) size_t look_up_eights(struct heap_table table,
                                                                   const uint64_t *numbers,
                                                                   size_t count,
                                                                   uint64_t *restrict xors)
{
    uint64_t sum = xors[0];
    size_t done = 0;
    for (; done + 8 <= count; done += 8) {
        /* Loads before stores run a third faster than loads and stores by turns. */
        uint32_t values[8];
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            if (__builtin_expect(numbers[done + i] >= table.count, 0))
                return done;
            values[i] = heap_table_at(&table, numbers[done + i]);
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            xors[done + i + 1] = sum ^= values[i];
    }
    return done;
}

static inline __attribute__((always_inline)) size_t
look_up_in(struct heap_table table, const struct cycle *cycle, const uint64_t *numbers,
           size_t count, uint64_t *restrict xors)
{
    size_t done = look_up_eights(table, numbers, count, xors);
    uint64_t sum = xors[done];
    for (; done < count && numbers[done] < table.count; done++)
        xors[done + 1] = sum ^= heap_table_at(&table, numbers[done]);
    if (!cycle)
        return done;
        /* Folding a small heap is cheaper than a wrong guess at whether the next one is small. */
#pragma GCC unroll 4
    for (; done < count; done++)
        xors[done + 1] = sum ^= heap_table_at(&table, cycle_fold(*cycle, numbers[done]));
    return count;
}

size_t heap_game_look_up(const struct game *game, enum need need, const uint64_t *numbers,
                         size_t count, uint64_t *xors)
{
    const struct heap_game *heaps = (const struct heap_game *)game;
    const struct cycle *cycle = heap_game_cycle(heaps, need);
    struct heap_table table = heaps->table;
    /* The commonest size gets a loop of its own. */
    if (table.value_nbytes == 1)
        return look_up_in((struct heap_table){table.values, 1, table.count}, cycle, numbers, count,
                          xors);
    return look_up_in(table, cycle, numbers, count, xors);
}

bool heap_game_narrow_table(const struct game *game, enum need need, struct narrow_table *table)
{
    const struct heap_game *heaps = (const struct heap_game *)game;
    const struct cycle *cycle = heap_game_cycle(heaps, need);
    *table = (struct narrow_table){.values = heaps->table.values,
                                   .value_nbytes = heaps->table.value_nbytes,
                                   .width = 1,
                                   .nunfolded = heaps->table.count};
    if (cycle && cycle_length(*cycle) <= UINT16_MAX)
        table->axes[0] = cycle_axis(*cycle, 1);
    return table->value_nbytes <= sizeof(uint16_t);
}
