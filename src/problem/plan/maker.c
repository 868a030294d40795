#include "problem/plan/maker.h"

#include <errno.h>

#include "problem/generate/generate.h"

enum {
    SEEDS_PER_PLAN = 100000,
    FIRST_PATIENCE = 1000000,
    LEAST_PATIENCE = 100000,
    PROBE_SHIFT = 7, /* a probe of the reach gets 1/128 of each budget */
    MANY_CASES_NBYTES = 4 << 20,
    FULL_FILE_NBYTES = 32 << 20,
    SIZE_DIVISOR = 8
};

enum result { MADE, UNMET, TOO_LONG, REFUSED, UNSUITED, BROKEN };

bool maker_open(struct maker *maker, const struct problem *problem, const struct subtask *subtask,
                const struct settings *settings, grundy_error *error)
{
    maker->problem = problem;
    maker->asked = *settings;
    maker->patience = FIRST_PATIENCE >> settings->work_shift / 2;
    maker->reach = UINT64_MAX;
    for (size_t i = 0; i < NFILE_KINDS; i++)
        maker->max_sizes[i] = UINT64_MAX;
    return roles_find(&maker->roles, problem, subtask, settings, error);
}

void maker_close(struct maker *maker)
{
    buffer_free(&maker->spelled.options);
    buffer_free(&maker->spelled.purpose);
    buffer_free(&maker->text);
}

static enum file_kind kind_of(const struct maker *maker, const struct recipe *recipe)
{
    return !has_many_cases(recipe, &maker->roles)                 ? ONE_CASE
           : recipe->aim == FOR_TIME || recipe->aim == FOR_BOUNDS ? FULL_FILE
                                                                  : MANY_CASES;
}

static int keep_text(void *context, const char *bytes, size_t nbytes)
{
    struct maker *maker = context;
    maker->is_too_long |= maker->text.nbytes + nbytes > maker->max_nbytes;
    return maker->is_too_long ? EFBIG : write_to_buffer(&maker->text, bytes, nbytes);
}

static enum result draw(struct maker *maker, const struct recipe *recipe, unsigned work_shift,
                        grundy_error *error)
{
    const size_t max_nbytes[] = {[ONE_CASE] = SIZE_MAX,
                                 [MANY_CASES] = MANY_CASES_NBYTES + maker->case_nbytes,
                                 [FULL_FILE] = FULL_FILE_NBYTES + maker->case_nbytes};
    const uint64_t seed = chosen_number(maker->asked.gen.seed, 1) * SEEDS_PER_PLAN + maker->nseeds;
    struct settings *settings = &maker->spelled.settings;
    *settings = maker->asked;
    settings->work_shift += work_shift;
    if (!recipe_spell(recipe, &maker->roles, maker->problem->program, seed, &maker->spelled, error))
        return error->status == GRUNDY_BAD_ARGUMENT ? UNSUITED : BROKEN;
    maker->text.nbytes = 0;
    maker->is_too_long = false;
    maker->max_nbytes = max_nbytes[kind_of(maker, recipe)];
    struct sink sink = {keep_text, .context = maker};
    bool is_unmet = false;
    const bool is_drawn =
        problem_try(maker->problem, settings, recipe->aim == AS_LAST_RESORT ? 0 : maker->patience,
                    &sink, &is_unmet, error);
    if (sink_close(&sink, is_drawn, error))
        return MADE;
    if (maker->is_too_long)
        return TOO_LONG;
    if (error->status == GRUNDY_OUT_OF_REACH)
        return is_unmet ? UNMET : REFUSED;
    /* Rules that overflow at this size are a fault for whoever answers the test to report. */
    if (error->status == GRUNDY_BAD_INPUT && recipe->steering != UNSTEERED)
        return REFUSED;
    return error->status == GRUNDY_BAD_ARGUMENT && recipe->shape ? UNSUITED : BROKEN;
}

/* Returns whether that has changed it. */
static bool lower(uint64_t *scale, uint64_t most)
{
    const bool is_higher = most < (*scale ? *scale : UINT64_MAX);
    *scale = is_higher ? most : *scale;
    return is_higher;
}

static uint64_t widest_span(const struct roles *roles)
{
    uint64_t widest = 0;
    for (size_t slot = 0; slot < MAX_NAMES; slot++)
        widest = larger(widest, roles->spans[slot]);
    return widest;
}

static bool lower_sizes(const struct maker *maker, struct recipe *recipe, uint64_t most)
{
    if (most >= widest_span(&maker->roles))
        return false;
    const bool has_fewer_cases = lower(&recipe->scales[ROLE_CASES], most);
    return lower(&recipe->scales[ROLE_COUNT], most) || has_fewer_cases;
}

/* For a file that is too long, or a case that does not fit in memory. */
static bool shorten(struct maker *maker, struct recipe *recipe)
{
    uint64_t *most = &maker->max_sizes[kind_of(maker, recipe)];
    const uint64_t size = smaller(*most, widest_span(&maker->roles)) / SIZE_DIVISOR;
    if (size == 0 || !lower_sizes(maker, recipe, size))
        return false;
    *most = size;
    return true;
}

/* Outcomes that are hard to get are easier with fewer numbers, and then with smaller ones. */
static bool ask_for_less(struct maker *maker, struct recipe *recipe, const struct recipe *whole)
{
    enum { MANY = 1000, FEW = 30 };
    maker->patience = larger(maker->patience / 2, smaller(maker->patience, LEAST_PATIENCE));
    if (recipe->steering == CLOSELY_WON && !has_many_cases(recipe, &maker->roles)) {
        maker->lacks_close_wins |= recipe->aim == FOR_HIGH_BITS;
        recipe->steering = WON;
        return true;
    }
    if (recipe->steering == UNSTEERED)
        return false;
    if (!lower_sizes(maker, recipe, MANY) && !lower_sizes(maker, recipe, FEW) &&
        !lower(&recipe->scale, FEW)) {
        *recipe = *whole;
        recipe->steering = UNSTEERED;
    }
    return true;
}

/* From below, so that only the last probe spends all that it may. */
static void find_reach(struct maker *maker, struct recipe probe)
{
    enum { GENTLE = 64 };
    const uint64_t end = probe.scale ? probe.scale : UINT32_MAX;
    grundy_error unheard; /* the next real draw meets any lasting fault again */
    probe.fills[ROLE_PARAMETER] = "max";
    probe.steering = WON;
    maker->reach = 0;
    for (probe.scale = 1; probe.scale < end && draw(maker, &probe, PROBE_SHIFT, &unheard) <= UNMET;
         probe.scale += probe.scale < GENTLE ? probe.scale / 4 + 1 : probe.scale)
        maker->reach = probe.scale;
}

/* Was it the game that was refused, and not the size? */
static bool can_draw_unsteered(struct maker *maker, struct recipe recipe)
{
    grundy_error unheard;
    recipe.steering = UNSTEERED;
    return draw(maker, &recipe, 0, &unheard) <= TOO_LONG;
}

static bool is_small(const struct recipe *recipe)
{
    return recipe->scale || recipe->scales[ROLE_PARAMETER] || !strcmp(recipe->fill, "min");
}

static void heed_failures(const struct maker *maker, struct recipe *recipe)
{
    if (!is_small(recipe))
        lower_sizes(maker, recipe, maker->max_sizes[kind_of(maker, recipe)]);
    if (maker->lacks_close_wins && recipe->steering == CLOSELY_WON &&
        !strcmp(recipe->fill, "largest"))
        recipe->steering = WON;
    if (maker->reach == 0)
        recipe->steering = UNSTEERED;
    if (recipe->steering != UNSTEERED)
        lower(&recipe->scale, maker->reach);
}

static bool give_way(struct maker *maker, struct recipe *recipe, const struct recipe *whole,
                     enum result result)
{
    if (result >= UNSUITED || recipe->aim == FOR_BOUNDS)
        return false;
    if (result == UNMET)
        return ask_for_less(maker, recipe, whole);
    if (result == TOO_LONG || recipe->steering == UNSTEERED || !can_draw_unsteered(maker, *recipe))
        return shorten(maker, recipe);
    find_reach(maker, *recipe);
    return true;
}

static bool is_smaller(const struct recipe *recipe, const struct recipe *whole)
{
    return recipe->scale != whole->scale ||
           memcmp(recipe->scales, whole->scales, sizeof recipe->scales) != 0;
}

bool make_input(struct maker *maker, struct recipe *recipe, grundy_error *error)
{
    const struct recipe whole = *recipe;
    enum result result = MADE;
    maker->nseeds++;
    do {
        if (recipe->aim != FOR_BOUNDS)
            heed_failures(maker, recipe);
        result = draw(maker, recipe, 0, error);
    } while (result != MADE && give_way(maker, recipe, &whole, result));
    if (result == TOO_LONG)
        return fail(error, GRUNDY_OUT_OF_REACH, "these limits make files too long; lower them");
    if (result != MADE) {
        error->status = result == BROKEN ? error->status : GRUNDY_OUT_OF_REACH;
        return false;
    }
    if (kind_of(maker, recipe) == ONE_CASE)
        maker->case_nbytes = larger(maker->case_nbytes, maker->text.nbytes);
    return !is_smaller(recipe, &whole) ||
           buffer_printf(&maker->spelled.purpose, " (scaled down)") || fail_memory(error);
}
