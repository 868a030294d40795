/*
 * There are two ways to learn that a value is among a heap's options. Marking a split's value in an
 * array is scalar work, but serves all values at once. Searching the splits for one value is vector
 * work, and many times faster. Frequent values are best marked and scarce ones searched for, and
 * spending equal time on both is never far from the best mix.
 */
#include "games/octal/mex.h"

/* In the time that it takes to mark one split. */
enum { SEARCHED_PER_MARK = 16, MARKS_PER_SEARCH = 32, LEAST_MARKS = 128 };

static const uint16_t *larger_parts(const struct octal_table *table, uint64_t rest, uint64_t first)
{
    return table->mirror + (table->capacity - 1 - (rest - first));
}

uint64_t octal_find_split(const struct octal_table *table, uint64_t rest, uint32_t value,
                          uint64_t first, uint64_t end)
{
    if (first >= end)
        return end;
    return first + table->kernel->find_xor(table->values + first, larger_parts(table, rest, first),
                                           end - first, (uint16_t)value);
}

static void mark_xors(uint8_t *restrict seen, const uint16_t *a, const uint16_t *b, size_t count)
{
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        uint64_t sums = load_four(a + i) ^ load_four(b + i);
        for (int shift = 0; shift < 64; shift += 16)
            seen[(uint16_t)(sums >> shift)] = 1;
    }
    for (; i < count; i++)
        seen[a[i] ^ b[i]] = 1;
}

static uint64_t first_far_part(uint64_t heap, uint64_t nknown)
{
    return heap >= nknown ? heap + 1 - nknown : 1;
}

void octal_scan_begin(struct octal_scan *scan, uint64_t heap, uint64_t nknown, uint32_t nvalues)
{
    scan->heap = heap;
    scan->next_part = first_far_part(heap, nknown);
    scan->debt = LEAST_MARKS;
    scan->nvalues = nvalues;
    memset(scan->seen, 0, nvalues + 1);
}

static bool splits(const struct octal_scan *scan, const struct octal_rules *rules, unsigned amount)
{
    return octal_splits(rules, amount) && amount < scan->heap;
}

/* Marks the splits with a part in [first, end), and returns how many there are. */
static uint64_t mark_splits(struct octal_scan *scan, const struct octal_table *table,
                            uint64_t first, uint64_t end)
{
    uint64_t nmarked = 0;
    for (unsigned amount = 0; amount <= table->rules.last; amount++) {
        uint64_t rest = scan->heap - amount;
        uint64_t stop = smaller(end, octal_parts_end(&table->rules, rest));
        if (!splits(scan, &table->rules, amount) || first >= stop)
            continue;
        mark_xors(scan->seen, table->values + first, larger_parts(table, rest, first),
                  stop - first);
        nmarked += stop - first;
    }
    return nmarked;
}

void octal_scan_mark_near(struct octal_scan *scan, const struct octal_table *table, uint64_t nknown)
{
    for (unsigned amount = 1; amount <= smaller(table->rules.last, scan->heap); amount++)
        if (octal_leaves_whole(&table->rules, amount, scan->heap - amount))
            scan->seen[table->values[scan->heap - amount]] = 1;
    mark_splits(scan, table, 1, first_far_part(scan->heap, nknown));
}

static void pay_debt(struct octal_scan *scan, const struct octal_table *table)
{
    while (scan->debt >= LEAST_MARKS) {
        uint64_t first = scan->next_part;
        scan->next_part += LEAST_MARKS;
        uint64_t nmarked = mark_splits(scan, table, first, scan->next_part);
        scan->debt = nmarked ? scan->debt - (int64_t)nmarked : 0;
    }
}

static bool finds(struct octal_scan *scan, const struct octal_table *table, uint32_t value)
{
    pay_debt(scan, table);
    for (unsigned amount = 0; !scan->seen[value] && amount <= table->rules.last; amount++) {
        uint64_t rest = scan->heap - amount;
        uint64_t end = octal_parts_end(&table->rules, rest);
        if (!splits(scan, &table->rules, amount) || scan->next_part >= end)
            continue;
        uint64_t part = octal_find_split(table, rest, value, scan->next_part, end);
        scan->debt += (int64_t)((part - scan->next_part) / SEARCHED_PER_MARK) + MARKS_PER_SEARCH;
        scan->seen[value] = part < end;
    }
    return scan->seen[value];
}

uint32_t octal_scan_mex(struct octal_scan *scan, const struct octal_table *table, uint32_t least,
                        uint32_t limit)
{
    uint32_t value = octal_scan_first_unseen(scan, least);
    while (value < limit && finds(scan, table, value))
        value = octal_scan_first_unseen(scan, value);
    return (uint32_t)smaller(value, limit);
}
