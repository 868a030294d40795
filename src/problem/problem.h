/* A problem: one text that gives an input's shape, its limits, its game and its answers. */
#ifndef PROBLEM_PROBLEM_H
#define PROBLEM_PROBLEM_H

#include "games/game.h"
#include "problem/hints.h"

/* Takes over `old`, which is NULL or its own last result, and may give it back with new rules. */
typedef struct game *ranges_opener(struct game *old, const struct range *ranges, size_t count,
                                   const struct settings *settings, grundy_error *error);

/* How a problem gets the games that it names. */
struct game_source {
    /* Refuses a GAME by its start. May offer a way to open it from a list of ranges. */
    bool (*look_up)(const char *start, ranges_opener **opener, grundy_error *error);
    /* A file in the GAME is relative to the file `beside`. */
    struct game *(*open)(const char *text, const char *beside, const struct settings *settings,
                         grundy_error *error);
};

/* It never changes, so any number of threads may run it. */
struct problem {
    struct program *program;
    struct game_source games;
    struct hints hints;
    ranges_opener **openers; /* by statement */
    bool has_draws;
    bool needs_case; /* two of its texts differ in nothing else */
};

/* Takes over the program, which may be NULL after an error. */
struct problem *problem_open(struct program *program, struct game_source games,
                             grundy_error *error);
void problem_close(struct problem *problem);

#endif
