/* Many positions in memory. */
#include "base/ring.h"
#include "games/box.h"
#include "jobs/jobs.h"

enum { BATCH_NUMBERS = 2048, BLOCK_NUMBERS = 1 << 18 };

struct room {
    struct buffer numbers, xors;
    bool failed;
    grundy_error error;
};

struct job {
    struct game *game;
    grundy_rows rows;
    struct results results;
    bool failed;
    grundy_error *error;
};

static inline __attribute__((always_inline)) void widen(const void *from, size_t count,
                                                        unsigned nbytes, uint64_t *to)
{
    for (size_t i = 0; i < count; i++) {
        to[i] = 0;
        memcpy(&to[i], (const char *)from + i * nbytes, nbytes);
    }
}

static const uint64_t *numbers_of(grundy_rows rows, size_t first, size_t count, uint64_t *room)
{
    const void *from = (const char *)rows.numbers + first * rows.number_nbytes;
    if (rows.number_nbytes == sizeof *room)
        return from;
    if (rows.number_nbytes == 4)
        widen(from, count, 4, room);
    else
        widen(from, count, rows.number_nbytes, room);
    return room;
}

/* The first that is below 0, or else the count. */
static size_t first_negative(grundy_rows rows, const uint64_t *numbers, size_t count)
{
    const uint64_t sign = rows.is_signed ? UINT64_C(1) << (8 * rows.number_nbytes - 1) : 0;
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= numbers[i];
    size_t index = bits & sign ? 0 : count;
    while (index < count && !(numbers[index] & sign))
        index++;
    return index;
}

static bool fail_row(grundy_error *error, size_t row)
{
    const grundy_error cause = *error;
    fail(error, cause.status, "row %zu: %s", row + 1, cause.message);
    return error_place(error, (struct place){row + 1, 1});
}

static inline void give_verdict(const struct job *job, size_t row, struct verdict verdict)
{
    if (job->results.outcomes)
        job->results.outcomes[row] = (uint8_t)outcome_of(verdict);
    if (job->results.values)
        job->results.values[row] = verdict.is_infinite ? GRUNDY_NO_VALUE : verdict.value;
}

static enum need need_of(const struct job *job)
{
    return job->results.values ? NEED_VALUE : NEED_OUTCOME;
}

/* The shortcut. Returns how many rows were in reach. */
static size_t sum_rows(const struct job *job, const uint64_t *numbers, size_t first, size_t nrows,
                       uint64_t *xors)
{
    const struct game *game = job->game;
    const struct sum_rule *rule = game->sum_rule;
    const size_t length = job->rows.ncolumns / game->width;
    if (game->whole_rule || length == 0 || (length > 1 && !game_has_sums(game)))
        return 0;
    enum need need = length == 1 ? game_lone_need(game, need_of(job)) : NEED_VALUE;
    xors[0] = 0;
    size_t ndone = game->class->look_up(game, need, numbers, nrows * length, xors) / length;
    for (size_t i = 0; i < ndone; i++, xors += length)
        give_verdict(job, first + i,
                     rule == &xor_rule ? xor_judge(xor_fold(xors, length))
                                       : rule->judge(rule->fold(xors, length)));
    return ndone;
}

static bool solve_batch(const struct job *job, struct room *room, size_t first, size_t nrows)
{
    const size_t ncolumns = job->rows.ncolumns;
    const uint64_t *numbers =
        numbers_of(job->rows, first * ncolumns, nrows * ncolumns, buffer_numbers(&room->numbers));
    size_t negative = first_negative(job->rows, numbers, nrows * ncolumns);
    if (negative < nrows * ncolumns) {
        fail(&room->error, GRUNDY_BAD_ARGUMENT, "a number is below 0");
        return fail_row(&room->error, first + negative / larger(ncolumns, 1));
    }
    for (size_t i = 0; (i += sum_rows(job, numbers + i * ncolumns, first + i, nrows - i,
                                      buffer_numbers(&room->xors))) < nrows;
         i++) {
        struct position position;
        if (!position_evaluate(job->game, numbers + i * ncolumns, ncolumns, need_of(job), &position,
                               &room->error))
            return fail_row(&room->error, first + i);
        give_verdict(job, first + i, position.verdict);
    }
    return true;
}

static size_t rows_in(const struct job *job, size_t nnumbers)
{
    return larger(nnumbers / larger(job->rows.ncolumns, 1), 1);
}

static void work(void *context, struct ring_block block)
{
    const struct job *job = context;
    struct room *room = block.room;
    const size_t step = rows_in(job, BATCH_NUMBERS);
    const size_t nbytes = (step * job->rows.ncolumns + KERNEL_SLACK) * sizeof(uint64_t);
    bool solved = (buffer_reserve(&room->numbers, nbytes) && buffer_reserve(&room->xors, nbytes)) ||
                  fail_memory(&room->error);
    game_hold(job->game);
    for (size_t done = 0; solved && done < block.count; done += step)
        solved = solve_batch(job, room, block.first + done, smaller(step, block.count - done));
    game_release(job->game);
    room->failed = !solved;
}

static bool retire(void *context, struct ring_block block)
{
    struct job *job = context;
    const struct room *room = block.room;
    if (room->failed)
        *job->error = room->error;
    job->failed = room->failed || !(observer_progress(&job->game->settings.observer, "rows",
                                                      block.first + block.count, job->rows.nrows) ||
                                    fail_cancelled(job->error));
    return !job->failed;
}

static void free_room(void *room)
{
    buffer_free(&((struct room *)room)->numbers);
    buffer_free(&((struct room *)room)->xors);
}

static bool check_rows(const struct game *game, grundy_rows rows, grundy_error *error)
{
    if (rows.number_nbytes > sizeof(uint64_t) || count_bits(rows.number_nbytes) != 1 ||
        (uintptr_t)rows.numbers % rows.number_nbytes)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "numbers must have 1, 2, 4 or 8 bytes, and be aligned");
    if (game_has_sums(game) ? rows.ncolumns % game->width != 0 : rows.ncolumns != game->width)
        return fail(error, GRUNDY_BAD_ARGUMENT, "a row of this game has %u numbers%s, not %zu",
                    game->width, game_has_sums(game) ? " for each component" : "", rows.ncolumns);
    return true;
}

bool solve_rows(struct game *game, grundy_rows rows, unsigned threads, struct results results,
                grundy_error *error)
{
    struct job job = {game, rows, results, .error = error};
    const struct ring_loop loop = {0,      rows.nrows, rows_in(&job, BLOCK_NUMBERS), work,
                                   retire, &job,       sizeof(struct room),          free_room};
    return check_rows(game, rows, error) &&
           (!results.values || game_can_print(game, PRINT_GRUNDY, error)) &&
           (ring_for(loop, rows.nrows <= loop.step ? 1 : machine_threads(threads)) ||
            fail_memory(error)) &&
           !job.failed;
}

static bool fill_table(struct job *job, uint64_t last)
{
    const unsigned width = job->game->width;
    uint64_t corner[MAX_WIDTH];
    uint64_t numbers[MAX_WIDTH] = {0};
    size_t index = 0;
    for (unsigned i = 0; i < width; i++)
        corner[i] = last;
    do {
        struct position position;
        if (!position_evaluate(job->game, numbers, width, need_of(job), &position, job->error))
            return false;
        give_verdict(job, index++, position.verdict);
        if (is_cancelled(&job->game->settings.observer))
            return fail_cancelled(job->error);
    } while (box_next(width, corner, numbers));
    return true;
}

bool solve_box(struct game *game, uint64_t last, struct results results, grundy_error *error)
{
    struct job job = {game, .results = results, .error = error};
    return (!results.values || game_can_print(game, PRINT_GRUNDY, error)) &&
           game_reach(game, game_lone_need(game, need_of(&job)), last, error) &&
           fill_table(&job, last);
}
