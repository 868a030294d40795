/* The work behind the public functions, apart from whole files. */
#ifndef JOBS_JOBS_H
#define JOBS_JOBS_H

#include "catalog/catalog.h"
#include "text/read/reader.h"

struct given_position {
    size_t count;
    const uint64_t *numbers;
    const char *const *texts; /* decimal, of any length; used instead, unless NULL */
};

/* With an entry for each position. Either may be NULL. */
struct results {
    uint8_t *outcomes;
    uint64_t *values;
};

struct grundy_solution {
    grundy_outcome outcome;
    bool has_value;
    uint64_t value;
    struct buffer texts, starts; /* of the moves */
};

/*
 * Finds the value, or failing that the outcome. The position may point into `storage`, which the
 * caller frees. The game must be held, here and for the next three.
 */
bool position_solve(struct game *game, struct given_position given, struct buffer *storage,
                    struct position *position, grundy_error *error);
bool answer_fill(grundy_answer *answer, const struct game *game, const struct position *position,
                 grundy_error *error);
bool solution_fill(grundy_solution *solution, struct game *game, const struct position *position,
                   bool lists_all, grundy_error *error);
bool solve_box(struct game *game, uint64_t last, struct results results, grundy_error *error);

/* The game must not be held. */
bool solve_rows(struct game *game, grundy_rows rows, unsigned threads, struct results results,
                grundy_error *error);

bool survey_games(const char *const *games, size_t count, const struct settings *settings,
                  struct sink *sink, grundy_survey *totals, grundy_error *error);
bool survey_source(struct source source, const struct settings *settings, struct sink *sink,
                   grundy_survey *totals, grundy_error *error);

/* Writes the smallest failing input that it finds, and explains in notes. */
bool stress_solver(const struct grundy_game *game, const struct settings *settings,
                   grundy_solver solver, struct sink *sink, grundy_finding *finding,
                   grundy_error *error);

/* One run, on an input whose answers are known. A solver that fails is an error. */
bool solver_agrees(const struct grundy_game *game, const struct settings *settings,
                   grundy_solver solver, struct text input, const struct buffer *truth,
                   grundy_error *error);

#endif
