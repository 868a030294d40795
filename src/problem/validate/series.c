#include "problem/validate/series.h"

#include "base/ring.h"

enum {
    SAMPLE_NBYTES = 32 << 10, /* taken in turn, to see how long rounds are */
    LEAST_STRETCH_NBYTES = 128 << 10,
    AMPLE_STRETCH_NBYTES = 4 << 20,
    LEAST_STRETCHES = 4,
    GUESS_NBYTES = 1024,   /* take longer to check than a wrong guess does to fail */
    DRAFT_BUDGET = 1 << 24 /* a wrong guess may ask for any amount of work */
};

/* Drafts look at nothing here that the ordered step changes. */
struct spread {
    struct validator *validator;
    struct series *series;
    struct series rest;
    struct field_check check; /* of an array */
    struct settings settings;
    uint64_t start; /* of what is not taken yet */
    uint64_t step, budget;
};

struct stretch {
    struct validator draft;
    struct series series;
    uint64_t start, end;
    bool is_valid;
    grundy_error unheard; /* last, to keep two threads' counters out of one cache line */
};

static bool is_set_by(const struct statement *loop, const struct program *program, unsigned slot)
{
    return is_set_within(&program->variables[slot], loop->place.line, loop->last_line);
}

static unsigned count_holes(const struct text_form *form, unsigned slot)
{
    unsigned count = 0;
    for (const struct part *part = form->parts; part; part = part->next)
        count += part->hole && is_variable(part->hole, slot);
    return count;
}

/* Like the number in "Case {i}:", whose value makes no file invalid. */
static bool is_only_shown(const struct validator *validator, unsigned slot)
{
    const struct problem *problem = validator->run.problem;
    unsigned nholes = 0;
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *at = problem->shortcuts.all[i];
        for (size_t j = 0; at->kind == DO_ANSWER && j < NOUTCOMES; j++)
            nholes += count_holes(&at->answer.texts[j], slot);
        nholes += at->kind == DO_PRINT ? count_holes(&at->text, slot) : 0;
    }
    return nholes == problem->program->variables[slot].nuses &&
           count_limits(validator->subtask, slot) == 0;
}

/* No position is open, and no graph has yet to be checked. */
static bool is_between_cases(const struct game_state *state)
{
    return state->nput == 0 && (state->is_ready || !has_kind(state, GAME_GRAPH));
}

/* Can a round be checked without the game, the position and the items that came before it? */
static bool stands_alone(const struct validator *validator, const struct series *series)
{
    const struct statement *loop = series->loop;
    const struct game_state *state = &validator->state;
    if (!loop)
        return !validator->fields[series->field->index].is_kept && !series->field->is_distinct &&
               series->field->order == ORDER_ANY;
    /* A row is added to those before it. */
    if (loop->body->next && loop->body->next->kind == DO_ROW)
        return false;
    if (loop->kind == DO_FOR && !is_only_shown(validator, loop->sweep.slot))
        return false;
    if (!statement_has(loop, BUILDS_GAME | 1U << DO_ANSWER))
        return !statement_has(loop, 1U << DO_PUT) || state->takes_any_numbers;
    /* Rehearsing a misère position may search, and so change the game that drafts would share. */
    return shortcuts_of(&validator->run, loop)->has_cases && is_between_cases(state) &&
           (statement_has(loop, BUILDS_GAME) ||
            (state->is_ready && (state->takes_any_numbers || !state->game->settings.misere)));
}

/* What the loop sets is unset, so a round that needs it from an earlier stretch fails. */
static bool prepare_for_loop(const struct spread *spread, struct validator *draft)
{
    const struct statement *loop = spread->rest.loop;
    const struct validator *original = spread->validator;
    const struct program *program = draft->run.problem->program;
    struct game_state *state = &draft->state;
    for (unsigned slot = NANSWER_SLOTS; slot < program->nvariables; slot++)
        if (is_set_by(loop, program, slot))
            draft->run.scope.values[slot].is_set = false;
        else if (!value_borrow(&draft->run.scope.values[slot], &original->run.scope.values[slot]))
            return false;
    if (!is_between_cases(state))
        state_close(state);
    if (statement_has(loop, BUILDS_GAME))
        return true;
    if (statement_has(loop, 1U << DO_ANSWER) && !state->game)
        state_borrow(state, &original->state);
    state->takes_any_numbers = original->state.takes_any_numbers;
    return true;
}

static bool try_guess(const struct spread *spread, struct stretch *stretch, uint64_t end)
{
    struct validator *draft = &stretch->draft;
    const struct series *rest = &spread->rest;
    validator_clear_checks(draft);
    meter_restart(&draft->run.meter);
    draft->text.line = draft->read_line = 0;
    stretch->series = *rest;
    if (rest->field)
        draft->fields[rest->field->index] = spread->check;
    return (rest->field || prepare_for_loop(spread, draft)) &&
           rest->take(draft, &stretch->series, end) &&
           (rest->field || !statement_has(rest->loop, BUILDS_GAME) ||
            is_between_cases(&draft->state));
}

/* Goes to the first place from `offset` on that follows a gap. */
static uint64_t seek_gap(struct buffered *input, uint64_t offset, char gap)
{
    buffered_seek(input, offset - 1);
    buffered_pass(input, gap);
    return buffered_offset(input);
}

/* Any gap ends an item, so an array needs no guess. Its text ends there, as items pass in runs. */
static bool draft_items(const struct spread *spread, struct stretch *stretch, uint64_t start,
                        uint64_t end)
{
    struct buffered *input = &stretch->draft.text.input;
    end = seek_gap(input, end, spread->rest.gap);
    if (input->errnum)
        return false;
    buffer_free(&input->store);
    *input = buffered_view(input, end);
    stretch->start = seek_gap(input, start, spread->rest.gap);
    return try_guess(spread, stretch, end);
}

/* Tries one line after another, until the failures have cost about as much as the stretch. */
static bool draft_rounds(const struct spread *spread, struct stretch *stretch, uint64_t start,
                         uint64_t end)
{
    struct buffered *input = &stretch->draft.text.input;
    for (uint64_t nguesses = 0, wasted = 0;
         nguesses < 16 + spread->step / GUESS_NBYTES && wasted < spread->step; nguesses++) {
        stretch->start = seek_gap(input, start, '\n');
        if (stretch->start >= end)
            return false;
        /* Near the end of its view, the draft may have taken that for the end of the file. */
        if (try_guess(spread, stretch, end))
            return buffered_offset(input) <= end + spread->step;
        wasted += buffered_offset(input) - stretch->start;
        start = stretch->start + 1;
    }
    return false;
}

static void free_stretch(void *room)
{
    validator_close(&((struct stretch *)room)->draft);
}

static void draft_stretch(void *context, struct ring_block block)
{
    const struct spread *spread = context;
    const struct validator *original = spread->validator;
    const uint64_t end = block.first + block.count;
    struct stretch *stretch = block.room;
    struct validator *draft = &stretch->draft;
    free_stretch(stretch);
    *draft = (struct validator){
        .subtask = original->subtask,
        .text.input = buffered_view(&original->text.input, end + spread->step + STRICT_WINDOW),
        .keeps_puts = original->keeps_puts};
    stretch->is_valid = validator_open(draft, original->run.problem, original->run.scope.walker,
                                       &spread->settings, &stretch->unheard);
    draft->run.meter.budget = spread->budget;
    stretch->is_valid =
        stretch->is_valid &&
        (spread->rest.field ? draft_items : draft_rounds)(spread, stretch, block.first, end) &&
        !draft->text.input.errnum;
    stretch->end = buffered_offset(&draft->text.input);
    /* A game must be released by the thread that holds it. */
    const uint64_t nput = draft->state.nput;
    state_close(&draft->state);
    draft->state.nput = nput;
    strict_close(&draft->text);
}

/* The last round that a series may have is never a draft's, which knows no round's number. */
static bool fits(const struct spread *spread, const struct stretch *stretch)
{
    const struct validator *validator = spread->validator;
    bool fits = stretch->is_valid && stretch->start == spread->start &&
                stretch->series.count < spread->series->most - spread->series->count;
    for (size_t i = 0; fits && i < validator->run.problem->program->nfields; i++)
        fits = field_check_can_join(&validator->fields[i], &stretch->draft.fields[i]);
    return fits;
}

static void join_rounds(struct validator *validator, struct validator *draft,
                        const struct statement *loop)
{
    const struct program *program = validator->run.problem->program;
    for (unsigned slot = NANSWER_SLOTS; slot < program->nvariables; slot++) {
        const struct value value = draft->run.scope.values[slot];
        if (is_set_by(loop, program, slot) && value.is_set) {
            draft->run.scope.values[slot] = validator->run.scope.values[slot];
            validator->run.scope.values[slot] = value;
        }
    }
    for (size_t i = 0; i < program->nstatements; i++)
        validator->reached_by_loops[i] |= draft->reached_by_loops[i];
    validator->read_line = validator->text.line + draft->read_line;
    validator->state.nput += draft->state.nput;
}

static bool join_stretch(void *context, struct ring_block block)
{
    struct spread *spread = context;
    struct stretch *stretch = block.room;
    struct validator *validator = spread->validator;
    struct validator *draft = &stretch->draft;
    if (spread->start >= block.first + block.count)
        return true;
    if (!fits(spread, stretch) || stretch->end == stretch->start)
        return false;
    for (size_t i = 0; i < validator->run.problem->program->nfields; i++)
        field_check_join(&validator->fields[i], &draft->fields[i]);
    if (spread->rest.loop)
        join_rounds(validator, draft, spread->rest.loop);
    validator->text.line += draft->text.line;
    if (draft->text.line > 0)
        validator->text.line_offset = draft->text.line_offset;
    validator->run.nreads += draft->run.nreads;
    validator->run.meter.spent = draft->run.meter.spent;
    validator->run.meter.polled = draft->run.meter.polled;
    validator->shortcut_nbytes += stretch->end - stretch->start;
    spread->series->count += stretch->series.count;
    spread->start = stretch->end;
    return true;
}

/* Takes stretches of `step` bytes, until one does not fit. Returns how many bytes that was. */
static uint64_t spread_series(struct validator *validator, struct series *series, uint64_t nbytes,
                              uint64_t step)
{
    struct game_state *state = &validator->state;
    const struct meter *meter = &validator->run.meter;
    const uint64_t start = buffered_offset(&validator->text.input);
    /* The work between two reads may lie in two stretches. */
    struct spread spread = {validator,
                            series,
                            *series,
                            .settings = *state->settings,
                            .start = start,
                            .step = step,
                            .budget = smaller(meter->budget / 4, DRAFT_BUDGET)};
    if (meter->spent > spread.budget)
        return 0;
    spread.rest.most -= spread.rest.count;
    spread.rest.count = 0;
    spread.settings.threads = 1;
    spread.settings.observer = (grundy_watcher){.cancel = state->settings->observer.cancel};
    if (series->field)
        spread.check = field_check_fork(&validator->fields[series->field->index]);
    if (state->is_ready)
        game_release(state->game);
    ring_for((struct ring_loop){start, start + nbytes, step, draft_stretch, join_stretch, &spread,
                                sizeof(struct stretch), free_stretch},
             (unsigned)smaller(validator->threads, nbytes / step));
    if (state->is_ready)
        game_hold(state->game);
    if (spread.start > start)
        buffered_seek(&validator->text.input, spread.start);
    return spread.start - start;
}

static uint64_t tuned(const struct validator *validator, uint64_t nbytes)
{
    const size_t asked = validator->state.settings->chunk_nbytes;
    return asked ? asked : nbytes;
}

/* A stretch has so many rounds that finding the first is a small part of its work. */
static uint64_t choose_step(const struct validator *validator, uint64_t nbytes,
                            uint64_t round_nbytes, uint64_t round_nlines)
{
    const uint64_t share = smaller(nbytes / validator->threads / 16, AMPLE_STRETCH_NBYTES);
    const uint64_t least = 16 * round_nbytes + round_nlines * 4 * GUESS_NBYTES;
    return tuned(validator, larger(larger(share, least), LEAST_STRETCH_NBYTES));
}

bool series_take_on_threads(struct validator *validator, struct series *series)
{
    const struct strict_text *text = &validator->text;
    const uint64_t sample_nbytes = tuned(validator, SAMPLE_NBYTES);
    for (uint64_t in_turn = sample_nbytes;;) {
        const uint64_t start = buffered_offset(&text->input);
        const uint64_t line = text->line;
        const uint64_t count = series->count;
        if (!series->take(validator, series, start + in_turn))
            return false;
        const uint64_t end = buffered_offset(&text->input);
        if (end - start < in_turn || series->count == series->most)
            return true;
        /* It stops a little short of the likely end, since a stretch across that is lost. */
        const uint64_t nrounds = series->count - count;
        const uint128 likely = (uint128)(series->most - series->count) * (end - start) / nrounds;
        uint64_t nbytes = text->input.size - smaller(end, text->input.size);
        nbytes = likely < nbytes ? (uint64_t)likely : nbytes;
        nbytes -= nbytes / 64;
        const uint64_t step =
            choose_step(validator, nbytes, (end - start) / nrounds, (text->line - line) / nrounds);
        if (nbytes / step < LEAST_STRETCHES || !stands_alone(validator, series))
            continue;
        /* Where drafts are soon declined, they are tried ever more rarely. */
        const uint64_t ntaken = spread_series(validator, series, nbytes, step);
        in_turn = ntaken >= nbytes                   ? sample_nbytes
                  : ntaken / step >= LEAST_STRETCHES ? step
                                                     : larger(step, 2 * in_turn);
    }
}

unsigned series_threads(struct validator *validator)
{
    struct buffered *input = &validator->text.input;
    buffered_measure(input);
    const uint64_t nstretches = input->size / tuned(validator, LEAST_STRETCH_NBYTES);
    if (nstretches < LEAST_STRETCHES)
        return 1;
    const unsigned threads = machine_threads(validator->state.settings->threads);
    return machine_team_size((unsigned)smaller(threads, nstretches));
}
