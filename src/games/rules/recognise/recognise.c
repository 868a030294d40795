#include "games/rules/recognise/recognise.h"

#include <stdlib.h>

#include "games/octal/octal.h"
#include "games/rules/recognise/likeness.h"
#include "games/subtraction/subtraction.h"
#include "games/vector/vector.h"

enum { MAX_QUICK_AMOUNT = 4096 /* a search among larger ones may well beat a table */ };

struct attempt {
    const struct rule_list *rules;
    const struct settings *settings;
    bool is_quick;
    struct likeness likeness;
    struct meter meter;
    grundy_error error;
};

static void forget(struct likeness *likeness)
{
    buffer_free(&likeness->amounts.ranges);
    buffer_free(&likeness->vectors);
    *likeness = (struct likeness){0};
}

static bool has_fitting_results(const struct rule_list *rules)
{
    bool fit = rules->width > 1 || rules->max_results <= 2;
    for (size_t i = 0; rules->width > 1 && i < count_rules(rules); i++)
        fit &= rule_at(rules, i)->line->nresults == rules->width;
    return fit;
}

static bool add_by_automata(struct attempt *attempt, const struct rule_list *rules)
{
    struct automata all = {{2, false},
                           &attempt->meter,
                           attempt->settings->max_memory_nbytes,
                           .error = &attempt->error};
    struct lines lines;
    const bool added =
        lines_translate(&lines, &all, rules) && likeness_add_lines(&attempt->likeness, &lines);
    lines_free(&lines);
    return added;
}

/* Shifts may do what automata cannot, such as `i * i`. The other lines must then be a game too. */
static bool add_shifts_apart(struct attempt *attempt)
{
    const struct rule_list *rules = attempt->rules;
    struct rule_list others = {rules->program, .width = rules->width};
    bool added = true;
    for (size_t i = 0; added && i < count_rules(rules); i++) {
        const struct rule *rule = rule_at(rules, i);
        added = is_shift(rule->line) ? likeness_add_shift(&attempt->likeness, rules->program, rule,
                                                          &attempt->meter, &attempt->error)
                                     : buffer_append(&others.list, rule, sizeof *rule) ||
                                           fail_memory(&attempt->error);
    }
    added = added && (count_rules(&others) == 0 || add_by_automata(attempt, &others));
    buffer_free(&others.list);
    return added && (!attempt->likeness.is_octal || fail_unlike(&attempt->error));
}

static bool find_likeness(struct attempt *attempt)
{
    const struct rule_list *rules = attempt->rules;
    size_t nshifts = 0;
    for (size_t i = 0; i < count_rules(rules); i++)
        nshifts += is_shift(rule_at(rules, i)->line);
    if (!has_fitting_results(rules) ||
        (attempt->is_quick && (nshifts < count_rules(rules) || rules->width > 1)))
        return false;
    if (count_rules(rules) == 1 && (attempt->likeness.family = family_of(rule_at(rules, 0)->line)))
        return true;
    if (nshifts > 0 && add_shifts_apart(attempt))
        return true;
    forget(&attempt->likeness);
    return !attempt->is_quick && attempt->error.status == GRUNDY_OUT_OF_REACH &&
           add_by_automata(attempt, rules);
}

static struct game *open_vectors(struct attempt *attempt)
{
    struct vector_rules *rules = calloc(1, sizeof *rules);
    if (!rules) {
        fail_memory(&attempt->error);
        return NULL;
    }
    rules->width = attempt->rules->width;
    rules->nmoves = count_vectors(&attempt->likeness);
    for (size_t i = 0; i < rules->nmoves; i++)
        memcpy(rules->moves[i], vector_at(&attempt->likeness, i), sizeof rules->moves[i]);
    struct vector_game *vector =
        rules->nmoves > 0 && vector_find_weights(rules, &(size_t){0}, &attempt->error)
            ? vector_open(rules, attempt->settings, &attempt->error)
            : NULL;
    free(rules);
    return vector ? &vector->game : NULL;
}

static struct builtin open_builtin(struct attempt *attempt)
{
    struct likeness *likeness = &attempt->likeness;
    if (attempt->rules->width > 1)
        return (struct builtin){.game = open_vectors(attempt)};
    if (likeness->is_octal)
        return (struct builtin){octal_open(&likeness->octal, attempt->settings, &attempt->error),
                                true, .most_taken = likeness->octal.last};
    struct builtin builtin = {0};
    amounts_tidy(&likeness->amounts);
    if (amounts_nranges(&likeness->amounts) == 1)
        builtin.amounts = *amounts_begin(&likeness->amounts);
    else if (attempt->is_quick && amounts_largest(&likeness->amounts) > MAX_QUICK_AMOUNT)
        return builtin;
    builtin.game =
        subtraction_open(&likeness->amounts, likeness->family, attempt->settings, &attempt->error);
    likeness->amounts = (struct amounts){0};
    return builtin;
}

bool recognise(struct builtin *builtin, const struct rule_list *rules, struct game *owner,
               uint64_t allowance, grundy_error *error)
{
    const struct settings *settings = &owner->settings;
    allowance = smaller(allowance, FULL_RECOGNITION_STEPS);
    if (builtin->game || allowance <= builtin->allowance || settings->solver == SOLVER_TABLE ||
        count_rules(rules) == 0)
        return true;
    struct attempt attempt = {
        rules, settings, allowance <= QUICK_RECOGNITION_STEPS,
        .meter = {.budget = allowance >> settings->work_shift, &settings->observer, ""},
        .error.status = GRUNDY_OUT_OF_REACH};
    if (find_likeness(&attempt))
        *builtin = open_builtin(&attempt);
    forget(&attempt.likeness);
    owner->is_recognised = builtin->game;
    owner->nsteps += smaller(attempt.meter.spent, allowance);
    const grundy_status status = attempt.error.status;
    if (status == GRUNDY_CANCELLED || status == GRUNDY_SYSTEM_ERROR) {
        *error = attempt.error;
        return false;
    }
    builtin->allowance =
        attempt.is_quick || meter_is_spent(&attempt.meter) ? allowance : FULL_RECOGNITION_STEPS;
    return true;
}
