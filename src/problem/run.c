#include "problem/run.h"

#include <stdlib.h>

bool run_open(struct run *run, const struct problem *problem, const struct walker *walker,
              const struct settings *settings, grundy_error *error)
{
    *run =
        (struct run){problem, .meter = meter_of(settings, DEFAULT_BUDGET,
                                                "too much work between two reads; the limit is "
                                                "a few seconds' worth, and --max-heap lifts it")};
    if (!scope_open(&run->scope, problem->program, &run->meter, error))
        return false;
    run->scope.walker = walker;
    run->scope.run = run;
    run->scope.values = calloc(problem->program->nvariables, sizeof(struct value));
    return run->scope.values || fail_memory(error);
}

void run_close(struct run *run)
{
    if (run->problem)
        values_free(run->scope.values, run->problem->program->nvariables);
    scope_close(&run->scope);
}

bool fail_idle_round(const struct run *run, const struct statement *loop)
{
    return fail_in(
        &run->scope, loop->place,
        "a round of this loop read nothing, so it would never end; read a number in each");
}

bool count_rounds(struct run *run, const struct statement *loop, uint64_t *count)
{
    int64_t number = 0;
    if (!evaluate_number(&run->scope, loop->expression, &number))
        return false;
    *count = number < 0 ? 0 : (uint64_t)number;
    return number >= 0 || loop->expression->operation != OP_VARIABLE ||
           fail_count(&run->scope, loop->expression, number);
}

bool copy_values(struct value *to, const struct value *from, const struct program *program,
                 uint64_t first_line, uint64_t last_line, bool borrows)
{
    bool copied = true;
    for (unsigned slot = NANSWER_SLOTS; copied && slot < program->nvariables; slot++)
        if (is_set_within(&program->variables[slot], first_line, last_line))
            copied = value_copy(&to[slot], &from[slot]);
        else if (borrows)
            copied = value_borrow(&to[slot], &from[slot]);
    return copied;
}
