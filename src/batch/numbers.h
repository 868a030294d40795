/* A strip's numbers on their way to answers. Narrow ones stay so for as long as they can. */
#ifndef BATCH_NUMBERS_H
#define BATCH_NUMBERS_H

#include "batch/batch.h"
#include "output/answer_writer.h"

/* In a game with sums, `xors` has the running XOR of the numbers' values; see games/sum.h. */
struct numbers {
    uint64_t *values;
    uint64_t *xors; /* one more than there are numbers */
    size_t count;
    const uint64_t *misses; /* where the game had no value, which only a count can do without */
    size_t nmisses;
    enum need need; /* that they are looked up for; an outcome serves only a lone component */
    const struct kernel *narrow_kernel; /* if not NULL, it has left the values 16 bits wide */
};

static inline const uint16_t *narrow_numbers(struct numbers numbers)
{
    return (const void *)numbers.values;
}

static inline uint64_t number_at(struct numbers numbers, size_t index)
{
    return numbers.narrow_kernel ? narrow_numbers(numbers)[index] : numbers.values[index];
}

bool batch_takes_narrow(const struct batch *batch);

/* In place. Other copies of the struct must then be read no more. */
struct numbers numbers_widen(struct numbers numbers);

/* Sets all the running XORs. False unless the numbers are narrow, and each has a value. */
bool narrow_look_up(struct numbers numbers, const struct game *game);

/*
 * Looks up lone components from the number at `start` on, and widens the numbers around them. It
 * answers them if that is simple, and else sets their running XORs. False as above.
 */
bool narrow_answer(struct numbers numbers, size_t start, size_t ncomponents,
                   struct answer_writer *writer);

#endif
