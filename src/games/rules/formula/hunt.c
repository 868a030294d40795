#include "games/rules/formula/hunt.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "games/box.h"
#include "games/rules/formula/cache.h"
#include "games/rules/formula/guess.h"
#include "games/search/search.h"

enum { MAX_SAMPLE = 1 << 22, MAX_FORESEEN_GROWTH = 16, NUSUAL_DIGITS = 4 };

/* Those after the usual ones are tried only where the lines divide by their base. */
static const struct digits all_digits[] = {{2, false}, {2, true},  {3, false}, {5, false},
                                           {6, false}, {7, false}, {10, false}};

/* The hunt in one kind of digits. */
struct track {
    struct formula *formula; /* whose automata it uses, until that is proved */
    struct lines lines;
    bool is_dropped;
    unsigned depths[NFORMULA_KINDS]; /* of the next guess, less 1 */
    bool waits[NFORMULA_KINDS];      /* for a larger sample */
};

/* What a hunt needs only until it is over. */
struct trail {
    struct meter meter;
    grundy_error error;
    const struct rule_list *rules;
    const struct settings *settings;
    bool has_measure, has_splits;
    uint32_t divisors;
    struct measure measure;
    struct sample sample;
    uint64_t searched_nsteps;  /* for all samples, with one that is unfinished */
    uint64_t sample_nsteps[2]; /* what that was after the last sample, and after the one before */
    struct track tracks[COUNT_OF(all_digits)];
};

static void close_track(struct track *track)
{
    lines_free(&track->lines);
    formula_close(track->formula);
    track->formula = NULL;
}

static bool open_track(struct trail *trail, size_t index)
{
    struct track *track = &trail->tracks[index];
    if (track->formula)
        return true;
    track->formula =
        formula_open(all_digits[index], &trail->meter,
                     trail->settings->max_memory_nbytes / COUNT_OF(all_digits), &trail->error);
    if (track->formula && lines_translate(&track->lines, &track->formula->all, trail->rules))
        return true;
    close_track(track);
    return false;
}

/* Such a failure ends only one attempt. */
static bool was_too_large(const struct trail *trail)
{
    return trail->error.status == GRUNDY_OUT_OF_REACH && !meter_is_spent(&trail->meter);
}

static bool qualify(struct trail *trail)
{
    if (trail->has_measure)
        return true;
    if (!open_track(trail, 0))
        return false;
    const struct lines *lines = &trail->tracks[0].lines;
    trail->has_splits = lines->has_splits;
    trail->divisors = lines->divisors;
    if (lines->has_splits && trail->settings->misere)
        return fail(&trail->error, GRUNDY_OUT_OF_REACH,
                    "a move splits a component, and misère play has no values to add");
    return trail->has_measure = measure_find(lines, &trail->measure);
}

static bool search_entry(struct trail *trail, struct game *scratch, const uint64_t *component)
{
    const uint64_t spent = trail->meter.spent;
    const bool searched =
        search_within(scratch, component, scratch->width, &trail->meter, &trail->error);
    trail->searched_nsteps += trail->meter.spent - spent;
    return searched;
}

static bool fill_sample(struct trail *trail, struct game *scratch, struct sample *sample)
{
    uint64_t corner[MAX_WIDTH];
    uint64_t component[MAX_WIDTH] = {0};
    uint32_t *value = sample->values;
    for (unsigned i = 0; i < MAX_WIDTH; i++)
        corner[i] = sample->side - 1;
    do {
        if (!meter_spend(&trail->meter, 20, &trail->error) ||
            (!store_get(&scratch->searched, component, sample->width) &&
             !search_entry(trail, scratch, component)))
            return false;
        *value = store_get(&scratch->searched, component, sample->width) & ~CELL_KNOWN;
        sample->largest = (uint32_t)larger(sample->largest, *value++);
    } while (box_next(sample->width, corner, component));
    return true;
}

/* A sample that is left unfinished tells nothing, so its cost is foreseen from the last two. */
static bool can_afford_sample(const struct trail *trail)
{
    const uint64_t last = trail->sample_nsteps[0];
    const uint64_t foreseen =
        smaller(saturating_multiply(last, last) / (trail->sample_nsteps[1] + 1),
                last * MAX_FORESEEN_GROWTH);
    return foreseen <= HUNT_BUDGET / 2 >> trail->settings->work_shift;
}

/* Sides are a power of two, which suits the commonest digits. */
static bool grow_sample(struct trail *trail, struct game *scratch)
{
    const unsigned width = trail->rules->width;
    const unsigned side_bits = trail->sample.side
                                   ? highest_bit(trail->sample.side) + (width == 1 ? 2 : 1)
                                   : (unsigned)larger(8 / width, 2);
    struct sample sample = {width, .side = UINT64_C(1) << side_bits};
    if (side_bits * width > highest_bit(MAX_SAMPLE) || !can_afford_sample(trail))
        return fail(&trail->error, GRUNDY_OUT_OF_REACH, "%s", trail->meter.refusal);
    sample.values = malloc(sizeof *sample.values << side_bits * width);
    if (!(sample.values ? fill_sample(trail, scratch, &sample) : fail_memory(&trail->error))) {
        free(sample.values);
        return false;
    }
    free(trail->sample.values);
    trail->sample = sample;
    trail->sample_nsteps[1] = trail->sample_nsteps[0];
    trail->sample_nsteps[0] = trail->searched_nsteps;
    for (size_t i = 0; i < COUNT_OF(trail->tracks); i++)
        memset(trail->tracks[i].waits, 0, sizeof trail->tracks[i].waits);
    return true;
}

/* What is proved is worth finishing, whatever is left of the budget. */
static bool adopt(struct hunt *hunt, struct track *track, struct claim claim)
{
    struct formula *formula = track->formula;
    struct meter meter = meter_of(hunt->trail->settings, HUNT_BUDGET / 2, "");
    formula->claim = claim;
    formula->measure = hunt->trail->measure;
    formula->all.meter = &meter;
    const bool is_finished = formula_finish(formula, &track->lines);
    formula->all.meter = NULL;
    if (is_finished) {
        formula->all.error = NULL;
        const enum need need = claim.kind == FORMULA_OF_LOSSES ? NEED_OUTCOME : NEED_VALUE;
        hunt->formulas[need] = formula;
        if (hunt->trail->settings->cache)
            formula_save(formula, hunt->trail->rules, need, hunt->trail->settings);
        track->formula = NULL;
    }
    close_track(track);
    return is_finished;
}

/* Makes one guess, and tries to prove it. */
static bool attempt(struct hunt *hunt, size_t index, enum formula_kind kind)
{
    struct trail *trail = hunt->trail;
    struct track *track = &trail->tracks[index];
    struct claim claim = {kind, trail->settings->misere, NULL};
    bool is_right = false;
    if (!open_track(trail, index))
        return track->is_dropped = was_too_large(trail);
    const enum guess guess =
        guess_formula(&track->formula->all, &trail->sample, track->depths[kind] + 1, &claim);
    bool is_decided = guess != GUESS_FAILED &&
                      (guess != GUESS_FITS || claim_test(&track->lines, claim, &is_right));
    if (is_decided && is_right)
        is_decided = adopt(hunt, track, claim);
    else
        automaton_free(claim.automaton);
    if (!is_decided && !was_too_large(trail))
        return false;
    track->waits[kind] = guess == GUESS_NEEDS_MORE || !is_decided;
    track->depths[kind] += guess != GUESS_NEEDS_MORE;
    return true;
}

static bool is_worth_trying(const struct hunt *hunt, size_t index, enum formula_kind kind)
{
    const struct trail *trail = hunt->trail;
    const struct track *track = &trail->tracks[index];
    return !track->is_dropped && !track->waits[kind] &&
           !hunt_formula(hunt, kind == FORMULA_OF_LOSSES ? NEED_OUTCOME : NEED_VALUE) &&
           (index < NUSUAL_DIGITS || trail->divisors >> all_digits[index].radix & 1) &&
           (kind == FORMULA_OF_VALUES || !trail->has_splits) &&
           (kind == FORMULA_OF_LOSSES || !trail->settings->misere);
}

/* False when it cannot go on. */
static bool run(struct hunt *hunt, struct game *scratch, enum need need)
{
    struct trail *trail = hunt->trail;
    if (!qualify(trail) || (!trail->sample.side && !grow_sample(trail, scratch)))
        return false;
    do {
        for (enum formula_kind kind = 0; kind < NFORMULA_KINDS; kind++)
            for (size_t index = 0; index < COUNT_OF(all_digits); index++)
                while (!hunt_formula(hunt, need) && is_worth_trying(hunt, index, kind))
                    if (!attempt(hunt, index, kind))
                        return false;
    } while (!hunt_formula(hunt, need) && grow_sample(trail, scratch));
    return hunt_formula(hunt, need);
}

static void end(struct hunt *hunt)
{
    struct trail *trail = hunt->trail;
    for (size_t i = 0; trail && i < COUNT_OF(trail->tracks); i++)
        close_track(&trail->tracks[i]);
    if (trail)
        free(trail->sample.values);
    free(trail);
    hunt->trail = NULL;
    hunt->is_over = true;
}

static void note_reason(struct hunt *hunt)
{
    const struct trail *trail = hunt->trail;
    const char *sought =
        hunt->formulas[NEED_OUTCOME]
            ? "only the outcomes have a formula, which answers no sum; for values, "
            : "";
    if (trail->sample.side && trail->error.status == GRUNDY_OUT_OF_REACH)
        snprintf(hunt->reason, sizeof hunt->reason,
                 "%sno automaton was proved from the table of counters to %" PRIu64, sought,
                 trail->sample.side - 1);
    else
        snprintf(hunt->reason, sizeof hunt->reason, "%.390s", trail->error.message);
}

static void load(struct hunt *hunt, const struct rule_list *rules, const struct settings *settings)
{
    hunt->has_loaded = true;
    if (!settings->misere)
        hunt->formulas[NEED_VALUE] = formula_load(rules, NEED_VALUE, settings);
    if (!hunt->formulas[NEED_VALUE])
        hunt->formulas[NEED_OUTCOME] = formula_load(rules, NEED_OUTCOME, settings);
    hunt->is_over = hunt_formula(hunt, settings->misere ? NEED_OUTCOME : NEED_VALUE);
}

bool hunt_go_on(struct hunt *hunt, const struct rule_list *rules, struct game *scratch,
                enum need need, uint64_t allowance, grundy_error *error)
{
    if (scratch->settings.cache && !hunt->has_loaded)
        load(hunt, rules, &scratch->settings);
    if (hunt->is_over || hunt_formula(hunt, need) || hunt->nsteps >= allowance)
        return true;
    if (!hunt->trail && !(hunt->trail = calloc(1, sizeof *hunt->trail)))
        return fail_memory(error);
    struct trail *trail = hunt->trail;
    trail->rules = rules;
    trail->settings = &scratch->settings;
    trail->meter =
        (struct meter){.budget = (allowance - hunt->nsteps) >> scratch->settings.work_shift,
                       .watcher = &scratch->settings.observer,
                       .refusal = "its automata or its smallest table take too much work"};
    const bool is_found = run(hunt, scratch, need);
    hunt->nsteps +=
        smaller(trail->meter.spent << scratch->settings.work_shift, allowance - hunt->nsteps);
    if (!is_found &&
        (trail->error.status == GRUNDY_CANCELLED || trail->error.status == GRUNDY_SYSTEM_ERROR)) {
        *error = trail->error;
        return false;
    }
    if (!is_found && !(meter_is_spent(&trail->meter) && allowance < HUNT_BUDGET))
        note_reason(hunt);
    if (*hunt->reason || hunt_formula(hunt, scratch->settings.misere ? NEED_OUTCOME : NEED_VALUE))
        end(hunt);
    return true;
}

static uint64_t formula_nbytes(const struct formula *formula)
{
    if (!formula)
        return 0;
    const struct function *function = &formula->function;
    return formula->all.nbytes +
           (uint64_t)function->nsets * function->nletters *
               (sizeof *function->steps + function->stride * sizeof *function->origins);
}

uint64_t hunt_nbytes(const struct hunt *hunt)
{
    const struct trail *trail = hunt->trail;
    uint64_t nbytes =
        formula_nbytes(hunt->formulas[NEED_VALUE]) + formula_nbytes(hunt->formulas[NEED_OUTCOME]);
    for (size_t i = 0; trail && i < COUNT_OF(trail->tracks); i++)
        nbytes += formula_nbytes(trail->tracks[i].formula);
    if (trail && trail->sample.side)
        nbytes += sizeof *trail->sample.values
                  << highest_bit(trail->sample.side) * trail->sample.width;
    return nbytes;
}

void hunt_free(struct hunt *hunt)
{
    end(hunt);
    formula_close(hunt->formulas[NEED_VALUE]);
    formula_close(hunt->formulas[NEED_OUTCOME]);
}
