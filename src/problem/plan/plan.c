#include "problem/plan/plan.h"

#include <stdlib.h>

#include "base/saved.h"
#include "problem/plan/high_bits.h"
#include "problem/plan/maker.h"
#include "problem/validate/field_check.h"
#include "problem/validate/validate.h"

/* The search for one more test ends once its misses have cost so much. */
enum { MAX_MISSES = 1000, UNMADE_MISSES = 10, LONG_MISSES = 40, NBYTES_PER_MISS = 1 << 14 };

/* What the other fields do, while one goes for a bound. */
static const struct recipe surroundings[] = {
    {.fill = "largest"},
    {.fill = "min"},
    {.fill = "max", .fills = {[ROLE_COUNT] = "min", [ROLE_ITEM] = "min", [ROLE_PARAMETER] = "min"}},
    {.fill = "random"},
    {.fill = "largest", .fills = {[ROLE_ITEM] = "min", [ROLE_PARAMETER] = "max"}},
    {.fill = "max"}};

static const unsigned sides[] = {REACHED_HIGH, REACHED_LOW, REACHED_TOTAL};

struct plan {
    struct maker maker;
    struct validation validation;
    size_t nrecipes_taken;
    size_t nways_taken; /* to a bound: by target, side and surroundings */
    bool seeks_bounds;
    struct hash_table checksums;
    struct planned_test test;
};

struct plan *plan_open(const struct problem *problem, const struct settings *settings,
                       grundy_error *error)
{
    struct plan *plan = calloc(1, sizeof *plan);
    if (!plan) {
        fail_memory(error);
        return NULL;
    }
    plan->maker.asked = *settings;
    plan->seeks_bounds = !settings->gen.scale.given;
    if (validation_open(&plan->validation, problem, &plan->maker.asked, error) &&
        maker_open(&plan->maker, problem, &plan->validation.subtask, settings, error))
        return plan;
    plan_close(plan);
    return NULL;
}

void plan_close(struct plan *plan)
{
    if (!plan)
        return;
    maker_close(&plan->maker);
    validation_close(&plan->validation);
    hash_table_free(&plan->checksums);
    free(plan);
}

static const struct field *field_at(const struct problem *problem, size_t index)
{
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *read = problem->shortcuts.all[i];
        for (const struct field *field = read->kind == DO_READ ? read->fields : NULL; field;
             field = field->next)
            if (field->index == index)
                return field;
    }
    return NULL;
}

/* Targets are numbered as in `validation.reached`. */
static bool lacks_bound(const struct plan *plan, size_t target, unsigned side)
{
    const struct problem *problem = plan->maker.problem;
    if (plan->validation.reached[target] & side)
        return false;
    const struct field *field = field_at(problem, target);
    if (field)
        return side == REACHED_TOTAL ? field->total != NULL : !field->alphabet || !field->count;
    const struct statement *loop = problem->shortcuts.all[target - problem->program->nfields];
    return side == REACHED_HIGH && loop->kind == DO_UNTIL && loop->expression;
}

static bool aim_at_bound(struct plan *plan, struct recipe *recipe)
{
    const struct program *program = plan->maker.problem->program;
    for (;; plan->nways_taken++) {
        const size_t bound = plan->nways_taken / COUNT_OF(surroundings);
        const size_t target = bound / COUNT_OF(sides);
        const unsigned side = sides[bound % COUNT_OF(sides)];
        if (target == program->nfields + program->nstatements)
            return false;
        if (!lacks_bound(plan, target, side))
            continue;
        const struct field *field = field_at(plan->maker.problem, target);
        const char *purpose = recipe->purpose;
        *recipe = surroundings[plan->nways_taken++ % COUNT_OF(surroundings)];
        recipe->purpose = purpose;
        recipe->aim = FOR_BOUNDS;
        recipe->field = field ? program->variables[field->slot].name : NULL;
        recipe->field_fill = !field ? NULL : side == REACHED_LOW ? "min" : "max";
        return true;
    }
}

/* After the last they come round again, with new seeds. */
static struct recipe next_recipe(struct plan *plan)
{
    for (;; plan->nrecipes_taken++) {
        struct recipe recipe = recipes[plan->nrecipes_taken % nrecipes];
        if (recipe.needs & ~plan->maker.roles.features)
            continue;
        if (recipe.aim != FOR_BOUNDS) {
            plan->nrecipes_taken++;
            return recipe;
        }
        plan->seeks_bounds = plan->seeks_bounds && aim_at_bound(plan, &recipe);
        if (plan->seeks_bounds)
            return recipe;
    }
}

/* About half of all close wins in Nim hang on a high bit; in some games none does. */
static bool make_test(struct maker *maker, struct recipe *recipe, grundy_error *error)
{
    enum { MAX_SEEDS = 12 };
    bool is_made = make_input(maker, recipe, error);
    for (unsigned nseeds = 1;
         is_made && recipe->aim == FOR_HIGH_BITS && !has_many_cases(recipe, &maker->roles) &&
         recipe->steering == CLOSELY_WON && nseeds < MAX_SEEDS &&
         wastes_high_bits(maker->problem, &maker->asked, &maker->text);
         nseeds++)
        is_made = make_input(maker, recipe, error);
    return is_made;
}

static unsigned count_reached(const struct validation *validation)
{
    const struct program *program = validation->problem->program;
    unsigned count = 0;
    for (size_t i = 0; i < program->nfields + program->nstatements; i++)
        count += (unsigned)__builtin_popcount(validation->reached[i]);
    return count;
}

static bool note_bounds(struct plan *plan, grundy_error *error)
{
    const struct buffer *text = &plan->maker.text;
    const struct source source = {"a planned test", NULL, buffer_items(text), text->nbytes};
    struct sink report = {.is_draft = true};
    const bool is_noted = validate_source(&plan->validation, source, &report, error);
    buffer_free(&report.pending.text);
    return is_noted;
}

static bool weigh_input(struct plan *plan, const struct recipe *recipe, bool *is_worthy,
                        grundy_error *error)
{
    const uint64_t checksum = checksum_of(&plan->maker.text);
    const unsigned nreached = count_reached(&plan->validation);
    if (hash_table_find(&plan->checksums, &checksum, 1))
        return true;
    if (plan->seeks_bounds && !note_bounds(plan, error))
        return false;
    *is_worthy = recipe->aim != FOR_BOUNDS || count_reached(&plan->validation) > nreached;
    return !*is_worthy || hash_table_add(&plan->checksums, &checksum, 1, 0) || fail_memory(error);
}

static const struct planned_test *test_of(struct plan *plan)
{
    const struct maker *maker = &plan->maker;
    plan->test = (struct planned_test){maker->spelled.purpose.bytes,
                                       maker->spelled.options.bytes + 1,
                                       maker->spelled.settings.gen,
                                       {buffer_items(&maker->text), maker->text.nbytes}};
    return &plan->test;
}

bool plan_next(struct plan *plan, const struct planned_test **test, grundy_error *error)
{
    *test = NULL;
    for (size_t nmisses = 0; nmisses < MAX_MISSES;) {
        struct recipe recipe = next_recipe(plan);
        bool is_worthy = false;
        const bool is_made = make_test(&plan->maker, &recipe, error);
        if (is_made ? !weigh_input(plan, &recipe, &is_worthy, error)
                    : error->status != GRUNDY_OUT_OF_REACH)
            return false;
        if (is_worthy) {
            *test = test_of(plan);
            return true;
        }
        if (recipe.aim == AS_LAST_RESORT && !is_made)
            nmisses += plan->checksums.count > 0 ? MAX_MISSES / 2 : MAX_MISSES;
        else if (recipe.aim != FOR_BOUNDS)
            nmisses += is_made ? smaller(1 + plan->maker.text.nbytes / NBYTES_PER_MISS, LONG_MISSES)
                               : UNMADE_MISSES;
    }
    return plan->checksums.count > 0;
}
