/* A problem: one text that gives an input's shape, its limits, its game and its answers. */
#ifndef PROBLEM_PROBLEM_H
#define PROBLEM_PROBLEM_H

#include "games/game.h"
#include "problem/shortcuts.h"

/* For a game whose GAME is a list of ranges: it can get them as numbers. */
struct ranges_opener {
    struct game *(*open)(const struct range *ranges, size_t count, const struct settings *settings,
                         grundy_error *error);
    /* Gives a game that it has opened this one range in place of its own. False if it cannot. */
    bool (*change)(struct game *game, struct range range);
};

/* How a problem gets the games that it names. */
struct game_source {
    /* Refuses a GAME by its start. May offer a way to open it from a list of ranges. */
    bool (*look_up)(const char *start, const struct ranges_opener **opener, grundy_error *error);
    /* A file in the GAME is relative to the file `beside`. */
    struct game *(*open)(const char *text, const char *beside, const struct settings *settings,
                         grundy_error *error);
};

/* It never changes, so any number of threads may run it. */
struct problem {
    struct program *program;
    struct game_source games;
    struct shortcuts shortcuts;
    const struct ranges_opener **openers; /* by statement */
    bool has_draws;
};

/* Takes over the program, which may be NULL after an error. */
struct problem *problem_open(struct program *program, struct game_source games,
                             grundy_error *error);
void problem_close(struct problem *problem);

#endif
