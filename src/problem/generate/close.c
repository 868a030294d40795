/*
 * `--close`: an answer that is meant to be a win is first made a loss. Then one choice is changed,
 * and the case is played again, until such a change wins.
 */
#include "problem/generate/generator.h"

enum {
    MAX_CHANGES = 48,
    MAX_DRAWS_OF_CHANGE = 64,
    MAX_DRAWS_OF_STAND_IN = 4000000,
    DRAWS_PER_NUMBER = 32,
    DRAW_STEPS = CHOICE_STEPS / 4
};

static bool can_change(const struct generator *generator, struct origin origin)
{
    return origin.choice != NO_CHOICE && origin.choice >= generator->attempt_start &&
           origin.choice < generator->chooser.at && size_of(origin.interval) > 1;
}

/* A number of the position, if that was read; and else one that it may be computed from. */
static struct origin draw_origin(struct generator *generator, bool is_put)
{
    struct random *random = &generator->chooser.random;
    const struct program *program = generator->run.problem->program;
    const struct origin *put = buffer_items(&generator->put_origins);
    struct origin origin = {.choice = NO_CHOICE};
    if (is_put && generator->state.nput > 0)
        return put[random_in(random, (struct range){0, generator->state.nput - 1})];
    for (unsigned slot = NANSWER_SLOTS, nfound = 0; slot < program->nvariables; slot++) {
        const struct value *value = &generator->run.scope.values[slot];
        const bool is_array = program->variables[slot].is_array;
        const size_t count = is_array ? value->array.count : !generator->fills[slot].is_size;
        if (!value->is_set || count == 0 || !can_change(generator, generator->origins[slot]) ||
            random_next(random) % ++nfound > 0)
            continue;
        origin = generator->origins[slot];
        origin.choice += origin.stride * random_in(random, (struct range){0, count - 1});
    }
    return origin;
}

/* A third of the changes are by one, a third in any bit, and a third in the upper half of them. */
static int128 draw_change(struct random *random, int64_t old, struct interval interval)
{
    const uint64_t way = random_next(random) % 3;
    const uint64_t top = highest_bit((uint64_t)(interval.high > 0 ? interval.high : 1));
    if (way == 0 || old < 0 || interval.low < 0)
        return (int128)old + (random_next(random) % 2 ? 1 : -1);
    return old ^ INT64_C(1) << random_in(random, (struct range){way == 1 ? 0 : (top + 1) / 2, top});
}

static bool is_within(struct interval interval, int128 number)
{
    return number >= interval.low && number <= interval.high;
}

/* Is it known, without a search, that one component can stand for the other in a sum? */
static bool are_alike(const struct game *game, enum need need, int64_t a, int64_t b)
{
    uint64_t values[2];
    return game->width == 1 && !game->whole_rule && !game->class->has_arrays && a >= 0 && b >= 0 &&
           game_peek(game, need, &(uint64_t){(uint64_t)a}, &values[0]) &&
           game_peek(game, need, &(uint64_t){(uint64_t)b}, &values[1]) && values[0] == values[1];
}

static void make_change(struct generator *generator, size_t choice, int128 number)
{
    struct closing *closing = &generator->closing;
    closing->number = tape_choices(&generator->chooser.tape)[choice] = (int64_t)number;
    closing->choice = generator->patched = choice;
    closing->nchanges++;
}

/* Where nearly all numbers are alike, as in a star, the loss gets one that is next to an exception.
 */
static void change_stand_in(struct generator *generator, struct origin origin, enum need need)
{
    struct random *random = &generator->chooser.random;
    const struct game *game = generator->state.game;
    const int64_t old = tape_choices(&generator->chooser.tape)[origin.choice];
    const struct range all = {(uint64_t)origin.interval.low, (uint64_t)origin.interval.high};
    const uint64_t most =
        smaller(saturating_multiply(all.high - all.low, DRAWS_PER_NUMBER), MAX_DRAWS_OF_STAND_IN);
    for (uint64_t i = 0; i < most; i++) {
        const int64_t stand_in = (int64_t)random_in(random, all);
        const int128 number = draw_change(random, stand_in, origin.interval);
        meter_charge(&generator->waste, DRAW_STEPS);
        if (is_within(origin.interval, number) && !are_alike(game, need, old, (int64_t)number) &&
            are_alike(game, need, old, stand_in)) {
            tape_choices(&generator->closing.loss)[origin.choice - generator->attempt_start] =
                stand_in;
            make_change(generator, origin.choice, number);
            return;
        }
    }
}

/* Puts the loss back on the tape, with a change if it finds one. */
static bool change_loss(struct generator *generator, enum need need)
{
    const struct buffer *loss = &generator->closing.loss;
    struct chooser *chooser = &generator->chooser;
    struct origin unchanged = {.choice = NO_CHOICE};
    chooser->tape.nbytes = generator->attempt_start * sizeof(int64_t);
    if (!buffer_append(&chooser->tape, buffer_items(loss), loss->nbytes))
        return fail_memory(generator->run.scope.error);
    for (unsigned i = 0; i < MAX_DRAWS_OF_CHANGE; i++) {
        const bool is_put = i < MAX_DRAWS_OF_CHANGE / 2 || unchanged.choice != NO_CHOICE;
        struct origin origin = draw_origin(generator, is_put);
        if (!can_change(generator, origin) || origin.choice >= buffer_count(&chooser->tape))
            continue;
        const int64_t old = tape_choices(&chooser->tape)[origin.choice];
        const int128 scaled = (int128)origin.interval.low + chooser->scale;
        if (old <= scaled && scaled < origin.interval.high && chooser->scale > 0)
            origin.interval.high = (int64_t)scaled;
        const int128 number = draw_change(&chooser->random, old, origin.interval);
        if (!is_within(origin.interval, number))
            continue;
        if (!origin.is_only_put || !are_alike(generator->state.game, need, old, (int64_t)number)) {
            make_change(generator, origin.choice, number);
            return true;
        }
        unchanged = origin;
    }
    if (unchanged.choice != NO_CHOICE && unchanged.interval.low >= 0)
        change_stand_in(generator, unchanged, need);
    return true;
}

/* An order or a range that follows from the changed number may have moved others. */
static bool has_one_change(const struct generator *generator)
{
    const struct closing *closing = &generator->closing;
    const int64_t *tape = tape_choices(&generator->chooser.tape);
    const size_t start = generator->attempt_start;
    bool has = generator->chooser.at - start == buffer_count(&closing->loss);
    for (size_t at = start; has && at < generator->chooser.at; at++)
        has = tape[at] ==
              (at == closing->choice ? closing->number : tape_choices(&closing->loss)[at - start]);
    return has;
}

static bool fail_close(struct generator *generator, const struct statement *answer)
{
    return fail_outcome(generator, answer, "a win that is one change from a loss, as --close asks");
}

bool leave_loss(struct generator *generator, const struct statement *answer,
                const struct position *position)
{
    struct closing *closing = &generator->closing;
    const size_t start = generator->attempt_start;
    closing->nanswers = generator->nanswers;
    closing->nchanges = closing->loss.nbytes = 0;
    closing->is_won = false;
    if (generator->chooser.at == start)
        return fail_close(generator, answer);
    if (!buffer_append(&closing->loss, tape_choices(&generator->chooser.tape) + start,
                       (generator->chooser.at - start) * sizeof(int64_t)))
        return fail_memory(generator->run.scope.error);
    return change_loss(generator, position->need) && fail_close(generator, answer);
}

bool meet_close_win(struct generator *generator, const struct statement *answer,
                    const struct position *position)
{
    struct closing *closing = &generator->closing;
    const bool wins = position->verdict.wins;
    if (closing->is_won || generator->nanswers < closing->nanswers)
        return wins || fail_close(generator, answer);
    closing->is_won = wins && has_one_change(generator);
    return closing->is_won ||
           ((closing->nchanges >= MAX_CHANGES || change_loss(generator, position->need)) &&
            fail_close(generator, answer));
}
