#include "problem/validate/validator.h"

#include <stdlib.h>

bool validator_open(struct validator *validator, const struct problem *problem,
                    const struct walker *walker, const struct settings *settings,
                    grundy_error *error)
{
    const struct program *program = problem->program;
    validator->state = (struct game_state){&validator->run, .settings = settings};
    validator->fields = calloc(program->nfields + 1, sizeof *validator->fields);
    validator->reached_by_loops = calloc(program->nstatements, sizeof *validator->reached_by_loops);
    return ((validator->fields && validator->reached_by_loops) || fail_memory(error)) &&
           run_open(&validator->run, problem, walker, settings, error);
}

void validator_close(struct validator *validator)
{
    state_close(&validator->state);
    run_close(&validator->run);
    strict_close(&validator->text);
    array_check_free(&validator->array);
    row_check_free(&validator->rows);
    free(validator->fields);
    free(validator->reached_by_loops);
}

void validator_clear_checks(struct validator *validator)
{
    const struct program *program = validator->run.problem->program;
    const struct kernel *kernel = kernel_for(validator->state.settings->isa);
    for (size_t i = 0; i < program->nfields; i++)
        validator->fields[i] = (struct field_check){kernel, .keeps_puts = validator->keeps_puts};
    memset(validator->reached_by_loops, 0,
           program->nstatements * sizeof *validator->reached_by_loops);
}
