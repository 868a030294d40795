/*
 * A saved formula's figures are below. Its body has each state's row of next states, as 32-bit
 * words, and then a byte for each state: 1 if it accepts. Nothing in it is believed.
 */
#include "games/rules/formula/cache.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/saved.h"
#include "games/rules/formula/hunt.h"

enum { RADIX, IS_FIBONACCI, KIND, NSTATES };
enum { MAX_BODY_NBYTES = 32 << 20 /* more than any automaton has */ };

static bool spell_rule(const struct rule_list *rules, const struct rule *rule, struct buffer *key)
{
    bool spelled = buffer_printf(key, "\n%s", rule->line->text);
    for (unsigned i = 0; spelled && i < rule->line->ncaptures; i++) {
        const struct value *value = &rule->values[i];
        const struct array array = rules->program->variables[rule->line->captures[i]].is_array
                                       ? value->array
                                       : (struct array){&value->number, 1};
        spelled = buffer_printf(key, ";");
        for (size_t j = 0; spelled && j < array.count; j++)
            spelled = buffer_printf(key, " %" PRId64, array.items[j]);
    }
    return spelled;
}

static bool spell_key(const struct rule_list *rules, enum need need, bool is_misere,
                      struct buffer *key, grundy_error *error)
{
    bool spelled = buffer_printf(key, "%s",
                                 need == NEED_VALUE ? "values"
                                 : is_misere        ? "misere outcomes"
                                                    : "outcomes");
    for (size_t i = 0; spelled && i < count_rules(rules); i++)
        spelled = spell_rule(rules, rule_at(rules, i), key);
    return spelled || fail_memory(error);
}

static bool fail_form(grundy_error *error)
{
    return fail(error, GRUNDY_BAD_INPUT, "it is damaged");
}

static bool has_right_figures(const uint64_t *figures, enum need need)
{
    return figures[RADIX] >= 2 && figures[RADIX] <= MAX_RADIX &&
           figures[IS_FIBONACCI] <= (figures[RADIX] == 2) && figures[KIND] < NFORMULA_KINDS &&
           (figures[KIND] == FORMULA_OF_LOSSES) == (need == NEED_OUTCOME) && figures[NSTATES] > 0;
}

/* The builder leaves out what cannot be reached, and minimises the rest. */
static struct automaton *read_automaton(struct automata *all, uint64_t variables,
                                        const struct saved *saved)
{
    const uint64_t nstates = saved->figures[NSTATES];
    const uint32_t *steps = saved->body;
    struct builder builder;
    builder_open(&builder, all, variables, &(uint64_t){0}, 1);
    const size_t row_nbytes = builder.nletters * sizeof *steps;
    if (saturating_multiply(nstates, row_nbytes + 1) != saved->nbytes)
        builder.failed = !fail_form(all->error);
    for (const uint64_t *state; (state = builder_next(&builder));) {
        builder_accept(&builder, ((const uint8_t *)saved->body)[nstates * row_nbytes + *state]);
        for (uint32_t letter = 0; !builder.failed && letter < builder.nletters; letter++) {
            const uint64_t next = steps[*state * builder.nletters + letter];
            if (next < nstates)
                builder_step(&builder, &next, 1);
            else
                builder.failed = !fail_form(all->error);
        }
    }
    return builder_close(&builder);
}

static bool prove_again(struct formula *formula, const struct rule_list *rules)
{
    struct lines lines = {0};
    bool is_right = false;
    const bool is_proved =
        formula->claim.automaton && lines_translate(&lines, &formula->all, rules) &&
        measure_find(&lines, &formula->measure) && claim_test(&lines, formula->claim, &is_right) &&
        (is_right || fail(formula->all.error, GRUNDY_BAD_INPUT, "it fails its proof")) &&
        formula_finish(formula, &lines);
    lines_free(&lines);
    return is_proved;
}

static struct formula *open_saved(const struct saved *saved, const struct rule_list *rules,
                                  const struct settings *settings, grundy_error *error)
{
    const struct digits digits = {(unsigned)saved->figures[RADIX], saved->figures[IS_FIBONACCI]};
    const enum formula_kind kind = (enum formula_kind)saved->figures[KIND];
    struct meter meter = meter_of(settings, HUNT_BUDGET, "its proof takes too much work");
    struct formula *formula = formula_open(digits, &meter, settings->max_memory_nbytes, error);
    if (!formula)
        return NULL;
    formula->claim =
        (struct claim){kind, settings->misere,
                       read_automaton(&formula->all, claim_variables(kind, rules->width), saved)};
    const bool is_proved = prove_again(formula, rules);
    formula->all.meter = NULL;
    formula->all.error = NULL;
    if (!is_proved)
        formula_close(formula);
    return is_proved ? formula : NULL;
}

struct formula *formula_load(const struct rule_list *rules, enum need need,
                             const struct settings *settings)
{
    struct buffer key = {0};
    struct saved saved = {&key, .kind = SAVED_FORMULA};
    struct formula *formula = NULL;
    bool is_whole = false;
    grundy_error error;
    if (!spell_key(rules, need, settings->misere, &key, &error) ||
        !saved_read(settings->cache, &saved, MAX_BODY_NBYTES, &is_whole, &error))
        observer_note(&settings->observer, "%s", error.message);
    if (saved.body && ((is_whole && has_right_figures(saved.figures, need)) || fail_form(&error)))
        formula = open_saved(&saved, rules, settings, &error);
    if (saved.body && !formula && error.status != GRUNDY_CANCELLED)
        observer_note(&settings->observer, "a formula in %s is not used, since %s", settings->cache,
                      error.message);
    free(saved.body);
    buffer_free(&key);
    return formula;
}

void formula_save(const struct formula *formula, const struct rule_list *rules, enum need need,
                  const struct settings *settings)
{
    const struct automaton *automaton = formula->claim.automaton;
    const struct digits digits = formula->all.digits;
    const size_t nsteps = (size_t)automaton->nstates * automaton->nletters;
    struct buffer key = {0};
    struct buffer body = {0};
    grundy_error error;
    const bool is_spelled = spell_key(rules, need, settings->misere, &key, &error) &&
                            ((buffer_append(&body, automaton->steps, nsteps * sizeof(uint32_t)) &&
                              buffer_append(&body, automaton->accepts, automaton->nstates)) ||
                             fail_memory(&error));
    const struct saved saved = {
        &key,
        {digits.radix, digits.is_fibonacci, formula->claim.kind, automaton->nstates},
        body.bytes,
        body.nbytes,
        SAVED_FORMULA};
    if (!is_spelled || !saved_write(settings->cache, &saved, &error))
        observer_note(&settings->observer, "the formula is not saved: %s", error.message);
    buffer_free(&key);
    buffer_free(&body);
}
