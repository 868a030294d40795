#include "games/vector/vector.h"

#include <assert.h>

#include "games/allocate.h"
#include "games/search/searched.h"
#include "games/vector/vector_game.h"

enum { QUICK_POSITIONS = 1 << 17 }; /* a search this small is always worth its time */

enum { STEPS_PER_MOVE = 3000 }; /* to read it, and to find weights that it lowers */

/* The hunt for a formula has had the rest of the budget. */
#define SEARCH_BUDGET (DEFAULT_BUDGET / 3)

static const struct formula *formula_for(const struct vector_game *vector, enum need need)
{
    const struct formula *formula = &vector->formulas[need];
    return formula->values && vector->game.settings.solver == SOLVER_AUTO ? formula : NULL;
}

static bool table_has(const struct vector_game *vector, const uint64_t *position)
{
    return vector->table.npositions && region_has(&vector->table.region, position);
}

static size_t look_up(const struct game *game, enum need need, const uint64_t *numbers,
                      size_t npositions, uint64_t *xors)
{
    const struct vector_game *vector = (const struct vector_game *)game;
    const struct formula *formula = formula_for(vector, need);
    if (formula) {
        formula_look_up(formula, numbers, npositions, xors);
        return npositions;
    }
    for (size_t i = 0; i < npositions; i++, numbers += game->width) {
        if (table_has(vector, numbers)) {
            xors[i + 1] = xors[i] ^ vector_table_at(&vector->table, numbers);
            continue;
        }
        if (!searched_look_up(game, need, numbers, 1, xors + i))
            return i;
    }
    return npositions;
}

static bool narrow_table(const struct game *game, enum need need, struct narrow_table *table)
{
    const struct formula *formula = formula_for((const struct vector_game *)game, need);
    return formula && formula_narrow_table(formula, table);
}

static bool seek(struct vector_game *vector, enum need need, uint64_t pause_npositions,
                 grundy_error *error)
{
    const struct settings *settings = &vector->game.settings;
    if (vector->formulas[need].values || settings->solver == SOLVER_TABLE)
        return true;
    struct search_budget budget = {settings->max_heap, vector_max_positions(vector),
                                   settings->max_memory_nbytes, &vector->game.nsteps};
    struct formula formula = {.width = vector->rules.width, .need = need};
    return formula_seek(&vector->searches[need], &vector->rules, budget, pause_npositions,
                        &vector->game, &formula, error) &&
           (!formula.values || vector_adopt(vector, &formula, error));
}

/* Values come first, since their formula gives the outcomes' too; but only briefly if those will
 * do. */
static bool seek_for(struct vector_game *vector, enum need need, uint64_t pause_npositions,
                     grundy_error *error)
{
    return seek(vector, NEED_VALUE, QUICK_POSITIONS, error) &&
           seek(vector, need, larger(pause_npositions, QUICK_POSITIONS), error) &&
           (vector->formulas[need].values || seek(vector, NEED_VALUE, pause_npositions, error));
}

/* A formula would spare the table, so it is first sought at a fraction of the table's cost. */
static bool grow_table(struct vector_game *vector, enum need need, const uint64_t *position,
                       grundy_error *error)
{
    uint64_t side = vector->table_side;
    struct region region;
    do {
        side = smaller(side + side / vector->game.width + 1, vector->max_side);
        region = vector_region(vector, side);
    } while (!region_has(&region, position));
    uint64_t npositions = 0;
    if (!region_count(&region, &npositions))
        return fail_memory(error);
    if (!seek_for(vector, need, npositions / 8, error))
        return false;
    if (formula_for(vector, need))
        return true;
    bool built = vector_table_build(&vector->table, &vector->rules, &region, region.corner,
                                    &vector->game, error);
    vector->table_side = built ? side : 0;
    return built;
}

static const char *why_no_formula(const struct vector_game *vector)
{
    if (vector->game.settings.solver == SOLVER_TABLE)
        return "--solver table uses no formula";
    return vector->formulas[NEED_OUTCOME].values ? "only the outcomes have a proved formula"
                                                 : "no formula is proved that far";
}

static bool fail_beyond_table(const struct vector_game *vector, enum bound bound,
                              grundy_error *error)
{
    return fail_over_budget(error,
                            "this position is beyond the table, which is made for counters up to",
                            vector->max_side, bound, why_no_formula(vector));
}

static bool is_within_budget(const struct vector_game *vector, const uint64_t *position)
{
    struct region budget = vector_region(vector, vector->max_side);
    return region_has(&budget, position);
}

/* Succeeds also if it finds no formula. */
static bool seek_to_the_end(struct vector_game *vector, enum need need, grundy_error *error)
{
    return seek_for(vector, need, UINT64_MAX, error) &&
           seek(vector, NEED_OUTCOME, QUICK_POSITIONS, error);
}

static bool extend_box(struct game *game, enum need need, const uint64_t *corner,
                       grundy_error *error)
{
    struct vector_game *vector = (struct vector_game *)game;
    if (formula_for(vector, need) || (corner && table_has(vector, corner)))
        return true;
    if (!vector_settle_budget(vector))
        return fail_memory(error);
    if (corner && is_within_budget(vector, corner))
        return grow_table(vector, need, corner, error);
    return seek_to_the_end(vector, need, error) &&
           (formula_for(vector, need) || fail_beyond_table(vector, vector->bound, error));
}

static bool each_option(const struct game *game, const uint64_t *position, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)error;
    const struct vector_rules *rules = &((const struct vector_game *)game)->rules;
    uint64_t after[MAX_WIDTH];
    for (size_t move = 0; move < rules->nmoves; move++)
        if (vector_move(rules, move, position, after) &&
            !visit_play(visitor, (struct play){0, {move, 0}, position, after, count}))
            break;
    return true;
}

static bool search_from(struct vector_game *vector, const uint64_t *position, struct meter *meter,
                        grundy_error *error)
{
    if (search_within(&vector->game, position, vector->game.width, meter, error))
        return true;
    /* Past the largest --max-heap, no option would lift the limit on positions. */
    bool can_lift = vector_largest_counter(&vector->rules, position) <= MAX_HEAP_LIMIT;
    return error->status == GRUNDY_OUT_OF_REACH &&
           fail_beyond_table(vector,
                             !meter_is_spent(meter) ? BOUND_BY_MEMORY
                             : can_lift             ? BOUND_BY_HEAP
                                                    : vector->bound,
                             error);
}

/*
 * A formula serves every later query too, but may take seconds to rule out. So the first few
 * positions beyond the budget are searched before that is done, and the rest after.
 */
static bool reach_beyond_budget(struct vector_game *vector, enum need need,
                                const uint64_t *position, grundy_error *error)
{
    struct meter meter = search_meter(&vector->game, SEARCH_BUDGET);
    if (!seek_for(vector, need, QUICK_POSITIONS, error))
        return false;
    if (!formula_for(vector, need) && !meter_is_spent(&vector->first_searches)) {
        if (search_from(vector, position, &vector->first_searches, error))
            return true;
        if (error->status != GRUNDY_OUT_OF_REACH)
            return false;
    }
    return seek_to_the_end(vector, need, error) &&
           (formula_for(vector, need) || search_from(vector, position, &meter, error));
}

static bool extend(struct game *game, enum need need, const uint64_t *position, grundy_error *error)
{
    struct vector_game *vector = (struct vector_game *)game;
    uint64_t value = 0;
    if (position && game_peek(game, need, position, &value))
        return true;
    if (!vector_settle_budget(vector))
        return fail_memory(error);
    return position && !is_within_budget(vector, position) && vector_may_search(vector, position)
               ? reach_beyond_budget(vector, need, position, error)
               : extend_box(game, need, position, error);
}

static bool find_move(const struct game *game, enum need need, const uint64_t *position,
                      uint64_t target, struct move *move)
{
    const struct vector_game *vector = (const struct vector_game *)game;
    const struct formula *formula = formula_for(vector, need);
    if (formula && vector->first_moves.values && move->choice == 0 && target == 0) {
        move->choice = (uint64_t)formula_at(&vector->first_moves, position) - 1;
        return move->choice < vector->rules.nmoves;
    }
    uint64_t near[MAX_WIDTH] = {0};
    for (unsigned i = 0; i < game->width; i++) {
        /* Fold late enough that every move stays as legal as it was. */
        near[i] = position[i];
        if (formula && near[i] > MAX_CHANGE)
            near[i] = MAX_CHANGE + cycle_fold(formula->cycles[i], near[i] - MAX_CHANGE);
    }
    for (; move->choice < vector->rules.nmoves; move->choice++) {
        uint64_t option[MAX_WIDTH] = {0};
        uint64_t value = 0;
        if (vector_move(&vector->rules, move->choice, near, option) &&
            game_peek(game, need, option, &value) && value == target)
            return true;
    }
    return false;
}

static bool look_up_moves(const struct game *game, const uint64_t *numbers, size_t npositions,
                          uint64_t *xors)
{
    const struct vector_game *vector = (const struct vector_game *)game;
    /* A misère win may have no move, which a rank cannot say. */
    if (!formula_for(vector, NEED_OUTCOME) || !vector->first_moves.values || game->settings.misere)
        return false;
    formula_look_up(&vector->first_moves, numbers, npositions, xors);
    return true;
}

static bool find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error)
{
    struct vector_game *vector = (struct vector_game *)game;
    const struct formula *formula = &vector->formulas[need];
    if (!seek_for(vector, need, patience, error) ||
        !seek(vector, NEED_OUTCOME, QUICK_POSITIONS, error))
        return false;
    period->proved = formula_for(vector, need);
    for (unsigned i = 0; i < game->width; i++) {
        period->preperiod[i] = formula->cycles[i].preperiod;
        period->period[i] = formula->cycles[i].period.value;
    }
    if (period->proved)
        return true;
    period->searched_to = vector->searches[need].searched_to;
    if (!vector_settle_budget(vector))
        return fail_memory(error);
    period->bound = vector->bound;
    if (game->settings.solver == SOLVER_TABLE)
        period->why_not = why_no_formula(vector);
    else if (vector->formulas[NEED_OUTCOME].values)
        period->why_not = "none proved for the values, but --print outcome has one";
    return true;
}

static void destroy(struct game *game)
{
    struct vector_game *vector = (struct vector_game *)game;
    formula_free(&vector->formulas[NEED_VALUE]);
    formula_free(&vector->formulas[NEED_OUTCOME]);
    formula_free(&vector->first_moves);
    vector_table_free(&vector->table);
}

static const struct game_class vector_class = {
    .notation = &vector_notation,
    .misere_rule = &xor_rule, /* on values in which a position without moves counts 1 */
    .is_lone = true,
    .look_up = look_up,
    .narrow_table = narrow_table,
    .extend = extend,
    .find_move = find_move,
    .describe = vector_describe,
    .each_option = each_option,
    .look_up_moves = look_up_moves,
    .extend_box = extend_box,
    .find_period = find_period,
    .proof = &vector_proof,
    .destroy = destroy,
};

bool vector_adopt(struct vector_game *vector, struct formula *formula, grundy_error *error)
{
    struct formula *outcomes = &vector->formulas[NEED_OUTCOME];
    if (formula->need == NEED_VALUE && !outcomes->values &&
        !formula_of_outcomes(outcomes, formula, error)) {
        formula_free(formula);
        return false;
    }
    vector->formulas[formula->need] = *formula;
    for (enum need need = NEED_VALUE; need <= NEED_OUTCOME; need++)
        if (formula_for(vector, need))
            vector->game.moduli[need] = formula_modulus(&vector->formulas[need]);
    return vector->first_moves.values ||
           formula_of_moves(&vector->first_moves, outcomes, &vector->rules, error);
}

struct vector_game *vector_open(const struct vector_rules *rules, const struct settings *settings,
                                grundy_error *error)
{
    assert(rules->width > 0 && rules->width <= MAX_WIDTH && rules->nmoves <= MAX_MOVES);
    struct vector_game *vector = game_allocate(sizeof *vector, &vector_class, settings, error);
    if (!vector)
        return NULL;
    static const char *const letters[MAX_WIDTH] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    vector->game.columns = letters;
    vector->game.width = vector->game.move_length = rules->width;
    vector->game.nsteps += STEPS_PER_MOVE * rules->nmoves;
    vector->rules = *rules;
    vector->rules.is_misere = vector->game.outcomes_serve_misere = settings->misere;
    vector->max_side = MAX_HEAP_UNSET;
    vector->first_searches = search_meter(&vector->game, SEARCH_BUDGET);
    vector->first_searches.budget = SEARCH_BUDGET / 16;
    return vector;
}
