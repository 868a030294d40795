/*
 * Narrow numbers to their values. Vectors of numbers are folded into the table's
 * cycles and multiplied by its strides. What is left for each component is to add up its shares of
 * an index, and one load. Results are volatile, since gathering them into vectors costs more than
 * it saves.
 */
#ifndef KERNELS_TEMPLATES_NARROW_H
#define KERNELS_TEMPLATES_NARROW_H

#include <assert.h>

#include "kernels/kernel.h"

enum { NARROW_NLANES = VECTOR_NBYTES / 2, SHARES_PER_WORD = 4 };

/* From the end, so that it can work in place. */
static void widen(uint64_t *numbers, const uint16_t *narrow, size_t count)
{
#pragma GCC unroll 4
    for (size_t i = (count + VECTOR_NWORDS - 1) / VECTOR_NWORDS; i-- > 0;)
        store64(numbers + i * VECTOR_NWORDS, widen16(narrow + i * VECTOR_NWORDS));
}

static bool all_below(const uint16_t *numbers, size_t count, uint64_t limit)
{
    uint16_t most = 0;
    for (size_t i = 0; i < count; i++)
        most = numbers[i] > most ? numbers[i] : most;
    return most < limit;
}

/* Each lane has the axis of the number that it will meet. */
struct axis_lanes {
    lanes16 preperiod, period, reciprocal, stride;
};

static struct axis_lanes spread_axes(const struct narrow_table *table)
{
    struct axis_lanes lanes = {0};
    for (unsigned i = 0; i < table->width; i++) {
        struct narrow_axis axis = table->axes[i];
        uint16_t reciprocal = (uint16_t)(UINT16_MAX / axis.period);
        for (unsigned lane = i; lane < NARROW_NLANES; lane += table->width) {
            lanes.preperiod[lane] = axis.preperiod;
            lanes.period[lane] = axis.period;
            lanes.reciprocal[lane] = reciprocal;
            lanes.stride[lane] = axis.stride;
        }
    }
    return lanes;
}

/* The quotient may be one too small. If it is not, the second subtraction wraps round. */
static inline lanes16 shares_of(lanes16 numbers, struct axis_lanes axes)
{
    lanes16 past = numbers - axes.preperiod;
    lanes16 rest = past - multiply_high16(past, axes.reciprocal) * axes.period;
    return min16(numbers, axes.preperiod + min16(rest, rest - axes.period)) * axes.stride;
}

/* Returns the numbers themselves or `room`; or NULL if the table lacks a number. */
static const uint16_t *find_shares(const struct narrow_table *table, const uint16_t *numbers,
                                   size_t count, uint16_t *room)
{
    assert(count <= STRIP_NBYTES / 2);
    if (table->nunfolded > 0 && all_below(numbers, count, table->nunfolded))
        return numbers;
    if (!table->axes[0].period)
        return NULL;
    const struct axis_lanes axes = spread_axes(table);
    /* A step is whole components, so that the lanes keep their axes. */
    const size_t step = NARROW_NLANES - NARROW_NLANES % table->width;
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += step)
        store8(room + i, (lanes8)shares_of((lanes16)load8(numbers + i), axes));
    return room;
}

/* One product adds up to four shares in its top 16 bits. No sum of shares carries. */
static inline uint64_t add_shares(const uint16_t *shares, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, shares, sizeof word);
    return word * (UINT64_C(0x0001000100010001) << 16 * (SHARES_PER_WORD - count)) >> 48;
}

static inline uint16_t value_at(const void *values, unsigned value_nbytes, uint64_t index)
{
    return value_nbytes == 1 ? ((const uint8_t *)values)[index] : ((const uint16_t *)values)[index];
}

ALWAYS_INLINE void load_values(const void *table, unsigned value_nbytes, const uint16_t *shares,
                               size_t width, size_t count, volatile uint16_t *values)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++, shares += width) {
        uint64_t index = add_shares(shares, smaller(width, SHARES_PER_WORD));
        if (width > SHARES_PER_WORD)
            index += add_shares(shares + SHARES_PER_WORD, width - SHARES_PER_WORD);
        values[i] = value_at(table, value_nbytes, index);
    }
}

static bool narrow_values(const struct narrow_table *table, const uint16_t *numbers,
                          size_t ncomponents, uint16_t *values)
{
    uint16_t room[STRIP_NBYTES / 2 + KERNEL_SLACK];
    const uint16_t *shares = find_shares(table, numbers, ncomponents * table->width, room);
    if (!shares)
        return false;
    /* The commonest shapes get a loop of their own. */
    if (table->width <= SHARES_PER_WORD && table->value_nbytes == 2)
        load_values(table->values, 2, shares, table->width, ncomponents, values);
    else
        load_values(table->values, table->value_nbytes, shares, table->width, ncomponents, values);
    return true;
}

ALWAYS_INLINE void xor_values(const void *table, unsigned value_nbytes, const uint16_t *indexes,
                              size_t count, volatile uint64_t *xors)
{
    enum { GROUP = 8 };
    uint64_t sum = xors[0];
    size_t done = 0;
    for (; done + GROUP <= count; done += GROUP) {
        /* Loads before stores run faster than loads and stores by turns. */
        uint64_t group[GROUP];
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++)
            group[i] = sum ^= value_at(table, value_nbytes, indexes[done + i]);
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++)
            xors[done + i + 1] = group[i];
    }
    for (; done < count; done++)
        xors[done + 1] = sum ^= value_at(table, value_nbytes, indexes[done]);
}

static bool narrow_xors(const struct narrow_table *table, const uint16_t *heaps, size_t count,
                        uint64_t *xors)
{
    assert(table->width == 1);
    uint16_t room[STRIP_NBYTES / 2 + KERNEL_SLACK];
    const uint16_t *indexes = find_shares(table, heaps, count, room);
    if (!indexes)
        return false;
    if (table->value_nbytes == 1)
        xor_values(table->values, 1, indexes, count, xors);
    else
        xor_values(table->values, 2, indexes, count, xors);
    return true;
}

#endif
