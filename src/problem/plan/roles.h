/* What each field of a problem is for, as far as a test cares. */
#ifndef PROBLEM_PLAN_ROLES_H
#define PROBLEM_PLAN_ROLES_H

#include "problem/bounds.h"

enum role {
    ROLE_NONE,      /* not a field */
    ROLE_CASES,     /* it counts rounds that have answers */
    ROLE_COUNT,     /* it counts other rounds, or an array */
    ROLE_ITEM,      /* a case has many of them */
    ROLE_PARAMETER, /* a case has one */
    ROLE_END,       /* of an edge, which no fill moves */
    NROLES
};

enum feature {
    HAS_CASES = 1 << ROLE_CASES, /* also where a file does not count them */
    HAS_COUNTS = 1 << ROLE_COUNT,
    HAS_ITEMS = 1 << ROLE_ITEM,
    HAS_PARAMETERS = 1 << ROLE_PARAMETER,
    HAS_EDGES = 1 << ROLE_END,
    HAS_GRAPH = 1 << NROLES /* edges that are not a tree's */
};

struct roles {
    enum role of[MAX_NAMES];
    /* How far a count or a word's length can be above its least. 0 if other fields decide that. */
    uint64_t spans[MAX_NAMES];
    bool must_differ[MAX_NAMES];
    unsigned features;
};

bool roles_find(struct roles *roles, const struct problem *problem, const struct subtask *subtask,
                const struct settings *settings, grundy_error *error);

#endif
