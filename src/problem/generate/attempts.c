#include "problem/generate/attempts.h"

#include <stdlib.h>

enum {
    MAX_ATTEMPTS = 1000,
    MAX_ATTEMPTS_AT_TOTAL = 50,
    WASTED_PER_KEPT = 60,
    ATTEMPTS_PER_PAIR = 16
};

static bool save(struct generator *generator, struct snapshot *snapshot, struct attempt attempt)
{
    const struct program *program = generator->run.problem->program;
    if (!snapshot->values)
        snapshot->values = calloc(program->nvariables, sizeof *snapshot->values);
    if (!snapshot->sums)
        snapshot->sums = calloc(program->nfields + 1, sizeof *snapshot->sums);
    if (!snapshot->values || !snapshot->sums ||
        !copy_values(snapshot->values, generator->run.scope.values, program, attempt.first_line,
                     attempt.last_line, false))
        return fail_memory(generator->run.scope.error);
    memcpy(snapshot->sums, generator->sums, program->nfields * sizeof *snapshot->sums);
    snapshot->text_nbytes = generator->text.nbytes;
    snapshot->extents_nbytes = generator->extents ? generator->extents->nbytes : 0;
    snapshot->at = generator->chooser.at;
    snapshot->nput = generator->rehearsal.nput;
    snapshot->nanswers = generator->nanswers;
    snapshot->nflushes = generator->nflushes;
    snapshot->nattempts = generator->chooser.nattempts;
    return true;
}

static bool restore(struct generator *generator, const struct snapshot *snapshot,
                    struct attempt attempt)
{
    const struct program *program = generator->run.problem->program;
    struct chooser *chooser = &generator->chooser;
    generator->nwasted += chooser->at - snapshot->at + 1;
    if (generator->patched == NO_CHOICE) {
        chooser->tape.nbytes = snapshot->at * sizeof(int64_t);
        generator->npatched_answers = smaller(generator->npatched_answers, snapshot->nanswers);
    }
    chooser->nattempts += generator->patched == NO_CHOICE;
    chooser->at = snapshot->at;
    memcpy(generator->sums, snapshot->sums, program->nfields * sizeof *snapshot->sums);
    generator->text.nbytes = snapshot->text_nbytes;
    if (generator->extents)
        generator->extents->nbytes = snapshot->extents_nbytes;
    generator->rehearsal.nput = snapshot->nput;
    generator->rehearsal.numbers.nbytes =
        smaller(generator->rehearsal.numbers.nbytes, snapshot->nput * sizeof(uint64_t));
    generator->nanswers = snapshot->nanswers;
    generator->is_unmet = false;
    generator->patched = NO_CHOICE;
    if (attempt.owns_position) {
        state_clear(&generator->state);
        generator->put_origins.nbytes = 0;
    }
    return copy_values(generator->run.scope.values, snapshot->values, program, attempt.first_line,
                       attempt.last_line, false) ||
           fail_memory(generator->run.scope.error);
}

static bool may_try_again(struct generator *generator, const struct snapshot *snapshot,
                          uint64_t ntried)
{
    const struct chooser *chooser = &generator->chooser;
    if (generator->patched < snapshot->at)
        generator->patched = NO_CHOICE;
    /* The last free edges of a dense graph take many draws to find. */
    uint64_t most =
        saturating_add(MAX_ATTEMPTS, saturating_multiply(ATTEMPTS_PER_PAIR, generator->npairs));
    generator->npairs = 0;
    if (generator->depth > 1 && generator->unmet.is_of_total)
        most = MAX_ATTEMPTS_AT_TOTAL;
    return generator->is_unmet && !chooser->is_replay && chooser->at > snapshot->at &&
           generator->nflushes == snapshot->nflushes && ntried < most &&
           generator->nwasted < generator->max_wasted +
                                    WASTED_PER_KEPT * (generator->nflushed_choices + chooser->at);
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
    if (!attempt.owns_position && attempt.first->kind == DO_READ && !attempt.until)
        return draw_line(run, attempt.first) &&
               run_statements(run, attempt.first->next, attempt.end);
    return run_statements(run, attempt.first, attempt.end) &&
           (!attempt.until || generator->nflushes > nflushes ||
            check_case(generator, attempt.until, start));
}

bool make_attempts(struct generator *generator, struct attempt attempt)
{
    if (is_cancelled(&generator->settings->observer))
        return fail_cancelled(generator->run.scope.error);
    struct snapshot *snapshot = &generator->snapshots[generator->depth++];
    bool made = save(generator, snapshot, attempt);
    for (uint64_t ntried = 1; made && !attempt_once(generator, attempt); ntried++)
        made = may_try_again(generator, snapshot, ntried) && restore(generator, snapshot, attempt);
    generator->chooser.nattempts = snapshot->nattempts;
    generator->depth--;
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
    generator->nflushed_choices += chooser->at;
    generator->text.nbytes = generator->count_end = chooser->tape.nbytes = chooser->at = 0;
    for (size_t i = 0; i < MAX_NAMES; i++)
        generator->origins[i].choice = NO_CHOICE;
    return written;
}
