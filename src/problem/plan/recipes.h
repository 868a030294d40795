/* The kinds of test, in words that suit any problem, and the options of `gen` that they become. */
#ifndef PROBLEM_PLAN_RECIPES_H
#define PROBLEM_PLAN_RECIPES_H

#include "problem/plan/roles.h"

/* A file of many cases gets both outcomes, whichever is asked for. */
enum steering { UNSTEERED, LOST, WON, CLOSELY_WON };

/* As a scale: all but the greatest, for the other parity. */
#define ONE_LESS UINT64_MAX

struct recipe {
    const char *purpose;
    const char *fill; /* of the cases, and of any role that has none */
    enum steering steering;
    unsigned needs; /* features */
    const char *fills[NROLES];
    uint64_t scale, scales[NROLES]; /* 0 for none */
    const char *shape;
    enum { FOR_ITSELF, FOR_TIME, FOR_BOUNDS, FOR_HIGH_BITS, AS_LAST_RESORT } aim;
    /* One field that has a fill of its own. */
    const char *field, *field_fill;
};

/* The most valuable come first. */
extern const struct recipe recipes[];
extern const size_t nrecipes;

/* Cases that have no size are as large as they get when there are many. */
static inline bool has_many_cases(const struct recipe *recipe, const struct roles *roles)
{
    return roles->features & HAS_CASES &&
           (strcmp(recipe->fill, "largest") != 0 || !(roles->features & HAS_COUNTS));
}

/* The settings are read from the very words that are shown, so the two cannot differ. */
struct spelled_recipe {
    struct settings settings;
    struct buffer options, purpose;
};

/* Puts the recipe in place of the settings' own options for `gen`, within their --scale. */
bool recipe_spell(const struct recipe *recipe, const struct roles *roles,
                  const struct program *program, uint64_t seed, struct spelled_recipe *spelled,
                  grundy_error *error);

#endif
