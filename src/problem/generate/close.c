/*
 * `--close`: an answer that is meant to be a win is first made a loss. Then one choice is changed,
 * and the case is played again, until such a change wins.
 */
#include "problem/generate/generator.h"

enum { MAX_CHANGES = 48, MAX_DRAWS_OF_CHANGE = 64 };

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

/* Puts the loss back on the tape, with a change if it finds one. */
static bool change_loss(struct generator *generator)
{
    struct closing *closing = &generator->closing;
    struct chooser *chooser = &generator->chooser;
    chooser->tape.nbytes = generator->attempt_start * sizeof(int64_t);
    if (!buffer_append(&chooser->tape, buffer_items(&closing->loss), closing->loss.nbytes))
        return fail_memory(generator->run.scope.error);
    for (unsigned i = 0; i < MAX_DRAWS_OF_CHANGE; i++) {
        const struct origin origin = draw_origin(generator, i < MAX_DRAWS_OF_CHANGE / 2);
        if (!can_change(generator, origin) || origin.choice >= buffer_count(&chooser->tape))
            continue;
        int64_t *choice = &tape_choices(&chooser->tape)[origin.choice];
        const int128 number = draw_change(&chooser->random, *choice, origin.interval);
        if (number < origin.interval.low || number > origin.interval.high)
            continue;
        closing->number = *choice = (int64_t)number;
        closing->choice = generator->patched = origin.choice;
        closing->nchanges++;
        break;
    }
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

bool leave_loss(struct generator *generator, const struct statement *answer)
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
    return change_loss(generator) && fail_close(generator, answer);
}

bool meet_close_win(struct generator *generator, const struct statement *answer, bool wins)
{
    struct closing *closing = &generator->closing;
    if (closing->is_won || generator->nanswers < closing->nanswers)
        return wins || fail_close(generator, answer);
    closing->is_won = wins && has_one_change(generator);
    return closing->is_won || ((closing->nchanges >= MAX_CHANGES || change_loss(generator)) &&
                               fail_close(generator, answer));
}
