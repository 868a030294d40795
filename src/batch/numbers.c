#include "batch/numbers.h"

/* Moves, --until and counted queries under a whole rule read each number. */
bool batch_takes_narrow(const struct batch *batch)
{
    enum print print = batch->style.print;
    struct narrow_table table;
    return print != PRINT_MOVE && print != PRINT_MOVE_COUNT && !batch->until.count &&
           !(batch->game->whole_rule && batch->end == END_BY_COUNT) &&
           game_narrow_table(batch->game, batch_need(batch, false), &table);
}

struct numbers numbers_widen(struct numbers numbers)
{
    if (numbers.narrow_kernel)
        numbers.narrow_kernel->widen(numbers.values, narrow_numbers(numbers), numbers.count);
    numbers.narrow_kernel = NULL;
    return numbers;
}

/* A wide number covers narrow ones that come after it, so this goes backwards. */
static void widen_between(struct numbers numbers, size_t start, size_t end)
{
    while (end-- > start) {
        uint64_t number = narrow_numbers(numbers)[end];
        memcpy(numbers.values + end, &number, sizeof number);
    }
}

bool narrow_look_up(struct numbers numbers, const struct game *game)
{
    struct narrow_table table;
    return numbers.narrow_kernel && game_narrow_table(game, numbers.need, &table) &&
           numbers.narrow_kernel->narrow_xors(&table, narrow_numbers(numbers), numbers.count,
                                              numbers.xors);
}

/* Counts, letters and single digits, in loops that compilers vectorise. False for all else. */
static bool write_values(struct answer_writer *writer, const uint16_t *restrict values,
                         size_t count)
{
    uint16_t nwins = 0; /* a strip has fewer lines than that can count */
    uint16_t bits = 0;  /* that are below 16 only if each value is below 10 */
    for (size_t i = 0; i < count; i++) {
        nwins = (uint16_t)(nwins + (values[i] != 0));
        bits |= values[i] | (uint16_t)(values[i] + 6);
    }
    char *restrict out = writer->out;
    if (writer->one_letter) {
        uint16_t loss = 0;
        uint16_t win = 0;
        memcpy(&loss, writer->style->words[0], sizeof loss);
        memcpy(&win, writer->style->words[1], sizeof win);
        for (size_t i = 0; i < count; i++, out += 2)
            memcpy(out, &(uint16_t){values[i] ? win : loss}, 2);
    } else if (writer->print == PRINT_GRUNDY && bits < 16) {
        for (size_t i = 0; i < count; i++, out += 2)
            memcpy(out, &(uint16_t){(uint16_t)(values[i] + ('0' | '\n' << 8))}, 2);
    } else if (writer->print != PRINT_COUNT) {
        return false;
    }
    writer->out = out;
    writer->nqueries += count;
    writer->nwins += nwins;
    return true;
}

bool narrow_answer(struct numbers numbers, size_t start, size_t ncomponents,
                   struct answer_writer *writer)
{
    const struct game *game = writer->game;
    struct narrow_table table;
    uint16_t values[STRIP_NBYTES / 2];
    if (!numbers.narrow_kernel || !game_narrow_table(game, numbers.need, &table) ||
        !numbers.narrow_kernel->narrow_values(&table, narrow_numbers(numbers) + start, ncomponents,
                                              values))
        return false;
    widen_between(numbers, start + ncomponents * game->width, numbers.count);
    widen_between(numbers, 0, start);
    if (game->sum_rule == &xor_rule && write_values(writer, values, ncomponents))
        return true;
    uint64_t sum = numbers.xors[start];
    for (size_t i = 0; i < ncomponents; i++)
        numbers.xors[start + i + 1] = sum ^= values[i];
    return true;
}
