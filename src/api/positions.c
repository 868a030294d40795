/* The public functions for positions in memory. */
#include <stdlib.h>

#include "api/call.h"
#include "jobs/jobs.h"
#include "reports/reports.h"

struct question_asked {
    struct call call;
    struct buffer numbers;
    struct position position;
};

static bool ask(struct question_asked *asked, grundy_game *game, const char *const *options,
                grundy_output output, struct given_position given, const void *result)
{
    struct call *call = &asked->call;
    asked->numbers = (struct buffer){0};
    bool is_sound =
        call_begin(call, game, options, output) && is_given(result, "the result", &call->error) &&
        call_hold(call) &&
        (!given.count || given.texts || is_given(given.numbers, "numbers", &call->error));
    for (size_t i = 0; is_sound && given.texts && i < given.count; i++)
        is_sound = is_given(given.texts[i], "a number", &call->error);
    return is_sound &&
           position_solve(call->held, given, &asked->numbers, &asked->position, &call->error);
}

static grundy_status finish(struct question_asked *asked, bool succeeded, grundy_error *error)
{
    buffer_free(&asked->numbers);
    return call_end(&asked->call, succeeded, error);
}

static grundy_status solve(grundy_game *game, struct given_position given, grundy_answer *answer,
                           grundy_error *error)
{
    struct question_asked asked;
    bool solved = ask(&asked, game, NULL, (grundy_output){0}, given, answer) &&
                  answer_fill(answer, asked.call.held, &asked.position, &asked.call.error);
    return finish(&asked, solved, error);
}

grundy_status grundy_solve(grundy_game *game, const uint64_t *numbers, size_t count,
                           grundy_answer *answer, grundy_error *error)
{
    return solve(game, (struct given_position){count, numbers, NULL}, answer, error);
}

grundy_status grundy_solve_decimal(grundy_game *game, const char *const *numbers, size_t count,
                                   grundy_answer *answer, grundy_error *error)
{
    return solve(game, (struct given_position){count, NULL, numbers}, answer, error);
}

grundy_status grundy_write_solution(grundy_game *game, const char *const *numbers, size_t count,
                                    const char *const *options, grundy_output output,
                                    grundy_error *error)
{
    struct question_asked asked;
    struct call *call = &asked.call;
    bool written =
        ask(&asked, game, options, output, (struct given_position){count, NULL, numbers}, game) &&
        report_position(&call->settings, call->held, &asked.position, &call->sink, &call->error);
    return finish(&asked, written, error);
}

grundy_status grundy_find_solution(grundy_game *game, const char *const *numbers, size_t count,
                                   const char *const *options, grundy_solution **solution,
                                   grundy_error *error)
{
    struct question_asked asked;
    grundy_solution *found = calloc(1, sizeof *found);
    bool solved = ask(&asked, game, options, (grundy_output){0},
                      (struct given_position){count, NULL, numbers}, solution) &&
                  (found ? solution_fill(found, asked.call.held, &asked.position,
                                         asked.call.settings.all, &asked.call.error)
                         : fail_memory(&asked.call.error));
    if (solution)
        *solution = solved ? found : NULL;
    if (!solved || !solution)
        grundy_solution_free(found);
    return finish(&asked, solved, error);
}

grundy_outcome grundy_solution_outcome(const grundy_solution *solution)
{
    return solution->outcome;
}

bool grundy_solution_value(const grundy_solution *solution, uint64_t *value)
{
    *value = solution->value;
    return solution->has_value;
}

const char *grundy_solution_move(const grundy_solution *solution, size_t index)
{
    return index < buffer_count(&solution->starts)
               ? solution->texts.bytes + buffer_numbers(&solution->starts)[index]
               : NULL;
}

void grundy_solution_free(grundy_solution *solution)
{
    if (solution) {
        buffer_free(&solution->texts);
        buffer_free(&solution->starts);
    }
    free(solution);
}

grundy_status grundy_solve_many(grundy_game *game, grundy_rows rows, const char *const *options,
                                uint8_t *outcomes, uint64_t *values, grundy_error *error)
{
    struct call call;
    bool solved = call_begin(&call, game, options, (grundy_output){0}) &&
                  catalog_has_positions(game, &call.error) &&
                  (!rows.nrows || is_given(rows.numbers, "numbers", &call.error)) &&
                  solve_rows(game->game, rows, call.settings.threads,
                             (struct results){outcomes, values}, &call.error);
    return call_end(&call, solved, error);
}

grundy_status grundy_table(grundy_game *game, uint64_t last, uint8_t *outcomes, uint64_t *values,
                           grundy_error *error)
{
    struct call call;
    bool filled = call_begin(&call, game, NULL, (grundy_output){0}) && call_hold(&call) &&
                  solve_box(call.held, last, (struct results){outcomes, values}, &call.error);
    return call_end(&call, filled, error);
}
