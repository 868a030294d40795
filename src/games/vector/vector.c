#include "games/vector/vector.h"

#include "games/vector/display.h"

enum {
    DEFAULT_MAX_POSITIONS = 1 << 25, /* with the next, this ends a failing search in seconds */
    DEFAULT_MAX_OPTIONS = 1 << 27,
    QUICK_POSITIONS = 1 << 17, /* a search this small is always worth its time */
};

static const struct formula *formula_for(const struct vector_game *vector, enum need need)
{
    const struct formula *formula = &vector->formulas[need];
    return formula->values && vector->game.settings.solver == SOLVER_AUTO ? formula : NULL;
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
        if (!vector->table.npositions || !region_has(&vector->table.region, numbers))
            return i;
        xors[i + 1] = xors[i] ^ vector_table_at(&vector->table, numbers);
    }
    return npositions;
}

static struct region region_with_side(const struct vector_game *vector, uint64_t side)
{
    uint64_t corner[MAX_WIDTH];
    for (unsigned i = 0; i < MAX_WIDTH; i++)
        corner[i] = side;
    return region_around(&vector->rules, corner, vector->trim);
}

/* The largest side up to `limit` whose table fits. */
static uint64_t largest_side(const struct vector_game *vector, uint64_t limit,
                             uint64_t max_positions, uint64_t max_nbytes)
{
    uint64_t side = 0;
    bool widening = true;
    for (uint64_t step = 1; step > 0; step = widening ? 2 * step : step / 2) {
        struct region region = region_with_side(vector, side + step);
        if (side + step <= limit && region_fits(&region, max_positions, max_nbytes))
            side += step;
        else
            widening = false;
    }
    return side;
}

static uint64_t max_positions(const struct vector_game *vector)
{
    if (vector->game.settings.max_heap != MAX_HEAP_UNSET)
        return vector->game.settings.max_memory_nbytes / sizeof *vector->table.entries;
    return smaller(DEFAULT_MAX_POSITIONS, DEFAULT_MAX_OPTIONS / vector->rules.nmoves);
}

static void settle_max_side(struct vector_game *vector)
{
    const struct settings *settings = &vector->game.settings;
    if (vector->max_side != MAX_HEAP_UNSET)
        return;
    uint64_t wanted = settings->max_heap;
    if (wanted == MAX_HEAP_UNSET)
        wanted = largest_side(vector, MAX_HEAP_LIMIT, max_positions(vector), UINT64_MAX);
    vector->max_side = largest_side(vector, wanted, UINT64_MAX, settings->max_memory_nbytes);
    struct region next = region_with_side(vector, vector->max_side + 1);
    vector->bound = !region_can_be_ranked(&next) ? BOUND_FIXED
                    : vector->max_side < wanted  ? BOUND_BY_MEMORY
                                                 : BOUND_BY_HEAP;
}

static bool seek(struct vector_game *vector, enum need need, uint64_t pause_npositions,
                 grundy_error *error)
{
    const struct settings *settings = &vector->game.settings;
    if (vector->formulas[need].values || settings->solver == SOLVER_TABLE)
        return true;
    struct search_budget budget = {settings->max_heap, max_positions(vector),
                                   settings->max_memory_nbytes};
    struct formula formula = {.width = vector->rules.width, .need = need};
    return formula_seek(&vector->searches[need], &vector->rules, budget, pause_npositions, settings,
                        &formula, error) &&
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
        region = region_with_side(vector, side);
    } while (!region_has(&region, position));
    if (!seek_for(vector, need, region_size(&region) / 8, error))
        return false;
    if (formula_for(vector, need))
        return true;
    bool built = vector_table_build(&vector->table, &vector->rules, &region, region.corner,
                                    &vector->game.settings, error);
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

static bool extend(struct game *game, enum need need, const uint64_t *position, grundy_error *error)
{
    struct vector_game *vector = (struct vector_game *)game;
    uint64_t value = 0;
    if (position ? game_peek(game, need, position, &value) : game->moduli[need])
        return true;
    settle_max_side(vector);
    struct region budget = region_with_side(vector, vector->max_side);
    if (position && region_has(&budget, position))
        return grow_table(vector, need, position, error);
    if (!seek_for(vector, need, UINT64_MAX, error) ||
        !seek(vector, NEED_OUTCOME, QUICK_POSITIONS, error))
        return false;
    return formula_for(vector, need) ||
           fail_over_budget(error,
                            "this position is beyond the table, which is made for counters up to",
                            vector->max_side, vector->bound, why_no_formula(vector));
}

static bool find_move(const struct game *game, enum need need, const uint64_t *position,
                      uint64_t target, struct move *move)
{
    const struct vector_game *vector = (const struct vector_game *)game;
    const struct formula *formula = formula_for(vector, need);
    if (formula && vector->first_moves.values && move->choice == 0 && target == 0) {
        move->choice = formula_at(&vector->first_moves, position);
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
    settle_max_side(vector);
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
    .is_lone = true,
    .look_up = look_up,
    .extend = extend,
    .find_move = find_move,
    .describe = vector_describe,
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
    struct vector_game *vector = game_allocate(sizeof *vector, &vector_class, settings, error);
    if (!vector)
        return NULL;
    static const char *const letters[MAX_WIDTH] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    vector->game.columns = letters;
    vector->game.width = vector->game.move_length = rules->width;
    vector->rules = *rules;
    vector->trim = true;
    vector->max_side = MAX_HEAP_UNSET;
    return vector;
}
