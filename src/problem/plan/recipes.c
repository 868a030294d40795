#include "problem/plan/recipes.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/options/options.h"

#define ITEMS(fill) .fills = {[ROLE_ITEM] = (fill)}
#define RANDOM_CASES                                                                               \
    .fills = {[ROLE_COUNT] = "random", [ROLE_ITEM] = "random", [ROLE_PARAMETER] = "random"}
#define COUNTS(scale) .scales = {[ROLE_COUNT] = (scale)}

/*
 * A loss shows nearly any number that is dropped or rounded, and a close win any bit that is. Sizes
 * come with both parities where the outcome may hang on nothing else.
 */
const struct recipe recipes[] = {
    {"the largest case", "largest", .steering = LOST},
    {"the largest case", "largest", CLOSELY_WON, .aim = FOR_HIGH_BITS},
    {"the least of everything", .fill = "min"},
    {"the greatest of everything", "max", .aim = FOR_TIME},
    {"small numbers", "random", LOST, .scale = 6},
    {"many tiny cases", "max", LOST, HAS_CASES, RANDOM_CASES,
     .scales = {[ROLE_CASES] = 5000, [ROLE_COUNT] = 4, [ROLE_ITEM] = 6, [ROLE_PARAMETER] = 30}},
    {"many short cases with large numbers", "max", CLOSELY_WON, HAS_CASES, RANDOM_CASES,
     .scales = {[ROLE_CASES] = 5000, [ROLE_COUNT] = 4}},
    {"the largest case, with the least items", "largest", .needs = HAS_ITEMS, ITEMS("min")},
    {"a case one short of the largest, with the least items", "largest",
     .needs = HAS_ITEMS | HAS_COUNTS, ITEMS("min"), COUNTS(ONE_LESS)},
    {"the longest path", "largest", .needs = HAS_EDGES, .shape = "path"},
    {"the largest star", "largest", .needs = HAS_EDGES, .shape = "star"},
    {"the largest case, with equal items", "largest", .needs = HAS_ITEMS, ITEMS("equal")},
    {"a case one short of the largest, with equal items", "largest",
     .needs = HAS_ITEMS | HAS_COUNTS, ITEMS("equal"), COUNTS(ONE_LESS)},
    {"numbers at and next to their bounds", .fill = "edges"},
    {"the largest case, with the greatest numbers", "largest",
     .fills = {[ROLE_ITEM] = "max", [ROLE_PARAMETER] = "max"}},
    {"a bound that no other test reaches", "random", .aim = FOR_BOUNDS},
    {"the densest graph", "largest", .needs = HAS_GRAPH, .shape = "dense"},
    {"the largest graph of layers", "largest", LOST, HAS_EDGES, .shape = "layers"},
    {"the largest binary tree", "largest", .needs = HAS_EDGES, .shape = "binary"},
    {"a long path", "largest", LOST, HAS_EDGES, COUNTS(ONE_LESS), .shape = "path"},
    {"a large star", "largest", LOST, HAS_EDGES, COUNTS(ONE_LESS), .shape = "star"},
    {"a case one short of the largest, with the greatest items", "largest",
     .needs = HAS_ITEMS | HAS_COUNTS, ITEMS("max"), COUNTS(ONE_LESS)},
    {"the most cases", "max", LOST, HAS_CASES, RANDOM_CASES},
    {"the largest case, with items of two kinds", "largest", LOST, HAS_ITEMS,
     .scales = {[ROLE_ITEM] = 1}},
    {"the largest case, with items of two kinds", "largest", WON, HAS_ITEMS,
     .scales = {[ROLE_ITEM] = 1}},
    {"small numbers", "random", CLOSELY_WON, .scale = 6},
    {"the largest case, with random numbers", .fill = "largest"},
    {"a few large numbers", "random", LOST, COUNTS(4)},
    {"a few large numbers", "random", CLOSELY_WON, COUNTS(4)},
    {"the largest case, with nearly the least items", "largest", CLOSELY_WON, HAS_ITEMS,
     ITEMS("min")},
    {"numbers near their greatest", "largest", LOST,
     .fills = {[ROLE_ITEM] = "max", [ROLE_PARAMETER] = "max"}},
    {"numbers of middle size", "random", LOST, .scale = 300},
    {"numbers of middle size", "random", CLOSELY_WON, .scale = 300},
    {"random numbers", "random", .steering = LOST},
    {"the largest case, with items at their bounds", "largest", LOST, HAS_ITEMS, ITEMS("edges")},
    {"tiny numbers", "random", LOST, .scale = 2},
    {"random numbers", "random", .steering = CLOSELY_WON},
    {"a case one short of the largest", "largest", LOST, HAS_COUNTS, COUNTS(ONE_LESS)},
    {"random numbers", "random", .aim = AS_LAST_RESORT},
};

const size_t nrecipes = COUNT_OF(recipes);

/* `field` is NULL for the whole file. Without a value there is no such option. */
static bool add_option(struct spelled_recipe *spelled, const char *name, const char *field,
                       const char *value, grundy_error *error)
{
    struct buffer word = {0};
    const bool added =
        !value || (((buffer_printf(&word, "%s%s%s", field ? field : "", field ? "=" : "", value) &&
                     buffer_printf(&spelled->options, " --%s %s", name, word.bytes)) ||
                    fail_memory(error)) &&
                   settings_set(&spelled->settings, name, word.bytes, error));
    buffer_free(&word);
    return added;
}

static bool add_number(struct spelled_recipe *spelled, const char *name, const char *field,
                       uint64_t number, grundy_error *error)
{
    char digits[DECIMAL_MAX_DIGITS + 1];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    return add_option(spelled, name, field, digits, error);
}

/* UINT64_MAX for none. A word that has its own length is an item and a count at once. */
static uint64_t scale_of(const struct recipe *recipe, const struct roles *roles, unsigned slot)
{
    const uint64_t span = roles->spans[slot];
    const enum role role = span && roles->of[slot] == ROLE_ITEM ? ROLE_COUNT : roles->of[slot];
    const uint64_t scale = recipe->scales[role];
    return scale == ONE_LESS ? span - 1 : scale ? scale : UINT64_MAX;
}

static bool add_fields(const struct recipe *recipe, const struct roles *roles,
                       const struct program *program, struct spelled_recipe *spelled,
                       grundy_error *error)
{
    const uint64_t file_scale = chosen_number(spelled->settings.gen.scale, UINT64_MAX);
    for (unsigned slot = 0; slot < program->nvariables; slot++) {
        const char *name = program->variables[slot].name;
        const uint64_t scale = scale_of(recipe, roles, slot);
        const char *fill = recipe->fills[roles->of[slot]];
        if (fill && !strcmp(fill, "equal") && roles->must_differ[slot])
            fill = NULL;
        if (!add_option(spelled, "fill", name, fill, error) ||
            (scale < file_scale && !add_number(spelled, "scale", name, scale, error)))
            return false;
    }
    return add_option(spelled, "fill", recipe->field, recipe->field_fill, error);
}

static bool add_steering(const struct recipe *recipe, const struct roles *roles,
                         struct spelled_recipe *spelled, grundy_error *error)
{
    static const struct {
        const char *losing, *words;
    } ways[][2] = {[UNSTEERED] = {{NULL, ""}, {NULL, ""}},
                   [LOST] = {{"1", ": a loss"}, {"0.5", ": wins and losses"}},
                   [WON] = {{"0", ": a win"}, {"0.5", ": wins and losses"}},
                   [CLOSELY_WON] = {{"0", ": a close win"}, {"0.5", ": close wins and losses"}}};
    const bool is_mixed = has_many_cases(recipe, roles);
    spelled->settings.gen.close = recipe->steering == CLOSELY_WON;
    return add_option(spelled, "losing", NULL, ways[recipe->steering][is_mixed].losing, error) &&
           ((buffer_printf(&spelled->options, "%s",
                           spelled->settings.gen.close ? " --close" : "") &&
             buffer_printf(&spelled->purpose, "%s%s", recipe->purpose,
                           ways[recipe->steering][is_mixed].words)) ||
            fail_memory(error));
}

bool recipe_spell(const struct recipe *recipe, const struct roles *roles,
                  const struct program *program, uint64_t seed, struct spelled_recipe *spelled,
                  grundy_error *error)
{
    struct settings *settings = &spelled->settings;
    const uint64_t scale = smaller(chosen_number(settings->gen.scale, UINT64_MAX),
                                   recipe->scale ? recipe->scale : UINT64_MAX);
    settings->gen = (struct gen_request){0};
    spelled->options.nbytes = spelled->purpose.nbytes = 0;
    return add_option(spelled, "fill", NULL, recipe->fill, error) &&
           (scale == UINT64_MAX || add_number(spelled, "scale", NULL, scale, error)) &&
           add_fields(recipe, roles, program, spelled, error) &&
           add_option(spelled, "shape", NULL, recipe->shape, error) &&
           add_steering(recipe, roles, spelled, error) &&
           add_number(spelled, "seed", NULL, seed, error);
}
