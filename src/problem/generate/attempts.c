/*
 * A draw that breaks a limit is drawn again: first its line, then its case, and then the whole
 * file. Each of these is an attempt, which can go back to how things stood when it began.
 */
#include <assert.h>
#include <stdlib.h>

#include "problem/generate/generator.h"

enum {
    MAX_ATTEMPTS = 1000,
    MAX_MISSES_AT_FULL_SIZE = 8000,
    MAX_ATTEMPTS_AT_TOTAL = 50,
    WASTED_PER_KEPT = 60,
    WASTED_PER_KEPT_IN_HASTE = 6,
    ATTEMPTS_PER_PAIR = 16,
    MAX_REPAIRS = 5,
    COSTLY_REPAIRS = 200, /* as many as would use up the budget */
    SHORT_LINE_NCHOICES = 1000,
    SHORT_LINE_ATTEMPTS = 16
};

/* Rare losses are worth many draws at full size, while they are cheap. */
static bool can_afford_miss(const struct generator *generator)
{
    const uint64_t nmisses = generator->chooser.nmisses;
    return nmisses < MAX_MISSES_AT_FULL_SIZE &&
           generator->waste.spent < generator->waste.budget / (nmisses < MAX_ATTEMPTS / 2 ? 2 : 4);
}

static void restore(struct generator *generator, const struct snapshot *snapshot)
{
    struct chooser *chooser = &generator->chooser;
    meter_charge(&generator->waste, CHOICE_STEPS * (chooser->at - snapshot->at + 1));
    if (generator->patched == NO_CHOICE) {
        chooser->tape.nbytes = snapshot->at * sizeof(int64_t);
        const bool is_miss = generator->is_planned && generator->unmet.is_of_outcome;
        chooser->nmisses += is_miss;
        chooser->nmisses_at_full_size +=
            is_miss && chooser->nmisses > FIRM_MISSES && can_afford_miss(generator);
        chooser->nattempts += !is_miss || chooser->nmisses > FIRM_MISSES;
        generator->has_missed_total |= generator->depth == 1 && generator->unmet.is_of_total;
        if (generator->closing.nanswers > snapshot->nanswers)
            generator->closing = (struct closing){snapshot->nanswers,
                                                  .loss = generator->closing.loss, .is_won = true};
        generator->npatched_answers = smaller(generator->npatched_answers, snapshot->nanswers);
    }
    generator_rewind(generator, snapshot);
}

static bool may_try_again(struct generator *generator, struct attempt attempt,
                          const struct snapshot *snapshot, uint64_t ntried)
{
    const struct chooser *chooser = &generator->chooser;
    if (generator->unmet.is_of_count &&
        (generator->patched == NO_CHOICE ? attempt.draw != NULL
                                         : generator->patched < snapshot->at))
        return false;
    if (generator->patched < snapshot->at)
        generator->patched = NO_CHOICE;
    /* The last free edges of a dense graph take many draws to find. */
    uint64_t most =
        saturating_add(MAX_ATTEMPTS, saturating_multiply(ATTEMPTS_PER_PAIR, generator->npairs));
    generator->npairs = 0;
    if (generator->depth > 1 && generator->unmet.is_of_total)
        most = MAX_ATTEMPTS_AT_TOTAL;
    else if (generator->unmet.is_of_outcome)
        most = saturating_add(most, chooser->nmisses_at_full_size);
    /* A planned test is large, and so is tried less often. */
    const size_t nkept = generator->is_planned && chooser->at > snapshot->at
                             ? snapshot->at + (chooser->at - snapshot->at) / 4
                             : chooser->at;
    struct meter waste = generator->waste;
    waste.budget += (generator->nflushed_choices + nkept) * CHOICE_STEPS * WASTED_PER_KEPT;
    generator->has_given_up |=
        generator->patience &&
        waste.spent / CHOICE_STEPS >
            generator->patience +
                (generator->nflushed_choices + chooser->at) * WASTED_PER_KEPT_IN_HASTE;
    return generator->is_unmet && !generator->has_given_up && !chooser->is_replay &&
           chooser->at > snapshot->at && generator->nflushes == snapshot->nflushes &&
           ntried < most && !meter_is_spent(&waste);
}

static bool check_case(struct generator *generator, const struct statement *loop, size_t start)
{
    struct buffer *text = &generator->text;
    if (!buffer_printf(text, "%s", ""))
        return fail_memory(generator->run.scope.error);
    char *at = text->bytes + start;
    if (!at[strspn(at, "\n")])
        return fail_unmet(generator, loop->place, "a round that reads something");
    for (size_t i = 0; i < loop->until.count; i++) {
        const char *before = at;
        if (strtoll(before, &at, 10) != loop->until.numbers[i] && at != before)
            return true;
    }
    return loop->until.count == 0 ||
           fail_unmet(generator, loop->place,
                      "a case that does not begin with the closing numbers");
}

bool attempt_once(struct generator *generator, struct attempt attempt)
{
    struct run *run = &generator->run;
    size_t start = generator->text.nbytes;
    const uint64_t nflushes = generator->nflushes;
    if (attempt.draw)
        return meter_spend(&run->meter, CHOICE_STEPS, run->scope.error) &&
               attempt.draw(run, attempt.first) &&
               run_statements(run, attempt.conditions, attempt.end);
    return run_statements(run, attempt.first, attempt.end) &&
           (!attempt.until || generator->nflushes > nflushes ||
            check_case(generator, attempt.until, start));
}

/* Where a repair is in vain, the fault is most often an earlier line's, so few are tried. */
static bool try_repair(struct generator *generator, struct attempt attempt,
                       const struct snapshot *snapshot, unsigned *nrepairs)
{
    if (!attempt.draw || generator->patched != NO_CHOICE ||
        generator->unmet.place.line <= attempt.first->place.line)
        return true;
    generator->has_more_means |= !can_repair(attempt);
    if ((generator->is_planned || generator->uses_all_means || can_repair(attempt)) &&
        !meet_sum(generator, attempt, snapshot->at))
        return false;
    if (!can_repair(attempt) || generator->patched != NO_CHOICE)
        return true;
    if (*nrepairs == MAX_REPAIRS)
        return false;
    const uint64_t nfailed = generator->chooser.nattempts - snapshot->nattempts;
    const bool is_long = generator->chooser.at - snapshot->at > SHORT_LINE_NCHOICES;
    if (nfailed < (is_long ? 1 : SHORT_LINE_ATTEMPTS) * (uint64_t)*nrepairs * *nrepairs)
        return true;
    const uint64_t wasted = generator->waste.spent;
    generator->is_unmet = repair(generator, attempt, snapshot);
    *nrepairs += 1;
    return generator->is_unmet &&
           generator->waste.spent - wasted < generator->waste.budget / COSTLY_REPAIRS;
}

/* Plays the line again from these choices. False after an error that no others would avoid. */
static bool replay(struct generator *generator, struct attempt attempt,
                   const struct snapshot *snapshot, const struct buffer *choices, bool *holds)
{
    generator_rewind(generator, snapshot);
    memcpy(tape_choices(&generator->chooser.tape) + snapshot->at, choices->bytes, choices->nbytes);
    *holds = restore_values(generator, attempt) && attempt_once(generator, attempt);
    return *holds || generator->is_unmet;
}

static bool is_line_of_numbers(const struct generator *generator, struct attempt attempt,
                               const struct snapshot *snapshot)
{
    size_t at = snapshot->at;
    if (!attempt.draw || attempt.first->kind != DO_READ)
        return false;
    for (const struct field *field = attempt.first->fields; field; field = field->next)
        if (is_array_field(field) || generator->origins[field->slot].choice != at++)
            return false;
    return true;
}

/* Numbers that have given way to a limit, as in `h * w <= 1e6`, take back what they can. */
static bool grow(struct generator *generator, struct attempt attempt,
                 const struct snapshot *snapshot)
{
    struct chooser *chooser = &generator->chooser;
    struct buffer best = {0};
    bool ran = buffer_append(&best, tape_choices(&chooser->tape) + snapshot->at,
                             (chooser->at - snapshot->at) * sizeof(int64_t)) ||
               fail_memory(generator->run.scope.error);
    int64_t *choice = buffer_items(&best);
    for (const struct field *field = attempt.first->fields; ran && field;
         field = field->next, choice++) {
        const struct interval all = generator->origins[field->slot].interval;
        const int128 scaled = (int128)all.low + generator->fills[field->slot].scale;
        int128 low = *choice;
        int128 high = scaled < all.high ? scaled : all.high;
        bool holds = false;
        if (fill_of(generator, field->slot) != FILL_MAX)
            continue;
        while (ran && low < high) {
            *choice = (int64_t)(high - (high - low) / 2);
            ran = replay(generator, attempt, snapshot, &best, &holds);
            *(holds ? &low : &high) = *choice - !holds;
        }
        *choice = (int64_t)low;
        ran = ran && replay(generator, attempt, snapshot, &best, &holds) && holds;
    }
    buffer_free(&best);
    return ran;
}

static void forget_failures(struct chooser *chooser, const struct snapshot *snapshot)
{
    chooser->nattempts = snapshot->nattempts;
    chooser->nmisses = snapshot->nmisses;
    chooser->nmisses_at_full_size = snapshot->nmisses_at_full_size;
}

bool make_attempts(struct generator *generator, struct attempt attempt)
{
    assert(generator->depth < MAX_ATTEMPT_DEPTH);
    const struct snapshot snapshot = snapshot_of(generator);
    const size_t outer_start = generator->attempt_start;
    generator->attempt_start = snapshot.at;
    generator->depth++;
    bool made = save_values(generator, attempt);
    unsigned nrepairs = 0;
    for (uint64_t ntried = 1; made && !attempt_once(generator, attempt); ntried++) {
        made = may_try_again(generator, attempt, &snapshot, ntried) &&
               try_repair(generator, attempt, &snapshot, &nrepairs);
        if (made)
            restore(generator, &snapshot);
        made = made && restore_values(generator, attempt);
    }
    if (made && generator->is_planned && generator->chooser.nattempts > snapshot.nattempts &&
        is_line_of_numbers(generator, attempt, &snapshot))
        made = grow(generator, attempt, &snapshot);
    forget_failures(&generator->chooser, &snapshot);
    generator->attempt_start = generator->nflushes == snapshot.nflushes ? outer_start : 0;
    generator->depth--;
    return made;
}

bool make_case(struct generator *generator, struct attempt attempt)
{
    struct chooser *chooser = &generator->chooser;
    const struct snapshot outer = snapshot_of(generator);
    if (generator->is_planned && !generator->has_missed_total)
        chooser->nattempts = chooser->nmisses = chooser->nmisses_at_full_size = 0;
    const bool made = make_attempts(generator, attempt);
    forget_failures(chooser, &outer);
    return made;
}

static bool write_text(struct generator *generator, grundy_error *error)
{
    const char *text = generator->text.bytes;
    size_t start = 0;
    for (size_t i = 0; generator->settings->gen.crlf && i < generator->text.nbytes; i++) {
        if (text[i] != '\n')
            continue;
        if (!sink_write(generator->sink, text + start, i - start, error) ||
            !sink_write(generator->sink, "\r", 1, error))
            return false;
        start = i;
    }
    return !text ||
           sink_write(generator->sink, text + start, generator->text.nbytes - start, error);
}

bool generator_flush(struct generator *generator)
{
    struct chooser *chooser = &generator->chooser;
    bool written = write_text(generator, generator->run.scope.error);
    generator->nflushes++;
    generator->old_sums.nbytes = generator->attempt_start = 0;
    generator->nflushed_choices += chooser->at;
    generator->text.nbytes = generator->count_end = chooser->tape.nbytes = chooser->at = 0;
    for (size_t i = 0; i < MAX_NAMES; i++)
        generator->origins[i].choice = NO_CHOICE;
    return written;
}
