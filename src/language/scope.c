#include "language/scope.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool scope_open(struct scope *scope, const struct program *program, struct meter *meter,
                grundy_error *error)
{
    *scope = (struct scope){program, .meter = meter, .error = error};
    scope->numbers = calloc(program->nregisters, sizeof *scope->numbers);
    scope->arrays = calloc(program->nregisters, sizeof *scope->arrays);
    return (scope->numbers && scope->arrays) || fail_memory(error);
}

void scope_close(struct scope *scope)
{
    free(scope->numbers);
    values_free(scope->arrays, scope->program ? scope->program->nregisters : 0);
    buffer_free(&scope->blocks);
}

bool blame(const struct scope *scope, struct place place)
{
    error_place(scope->error, place);
    error_name_file(scope->error, scope->program->name);
    return error_place(scope->error, (struct place){0});
}

bool fail_in(const struct scope *scope, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(scope->error->message, sizeof scope->error->message, format, arguments);
    va_end(arguments);
    scope->error->status = GRUNDY_BAD_INPUT;
    return blame(scope, place);
}

bool fail_count(const struct scope *scope, const struct expression *expression, int64_t count)
{
    return fail_in(scope, expression->place, "this count is %" PRId64 "; it must be 0 or more",
                   count);
}
