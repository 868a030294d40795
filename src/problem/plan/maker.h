/* Makes the input for a recipe, or for the nearest one that can be had at little cost. */
#ifndef PROBLEM_PLAN_MAKER_H
#define PROBLEM_PLAN_MAKER_H

#include "problem/plan/recipes.h"

enum file_kind { ONE_CASE, MANY_CASES, FULL_FILE, NFILE_KINDS };

/* It learns from each failure, so that few are costly. */
struct maker {
    const struct problem *problem;
    struct settings asked;
    struct roles roles;
    uint64_t nseeds;

    uint64_t patience;               /* see problem_try */
    uint64_t reach;                  /* the scale up to which games can be played */
    uint64_t max_sizes[NFILE_KINDS]; /* the scale of counts at which a file is not too long */
    size_t case_nbytes;              /* of the longest file with one case */
    bool lacks_close_wins;           /* in the largest case */

    struct spelled_recipe spelled;
    struct buffer text;
    size_t max_nbytes;
    bool is_too_long;
};

/* It must be all zeros before, and be closed even if this fails. */
bool maker_open(struct maker *maker, const struct problem *problem, const struct subtask *subtask,
                const struct settings *settings, grundy_error *error);
void maker_close(struct maker *maker);

/*
 * With a new seed. The recipe becomes the one that was followed. The error is GRUNDY_OUT_OF_REACH
 * if another recipe may still do.
 */
bool make_input(struct maker *maker, struct recipe *recipe, grundy_error *error);

#endif
