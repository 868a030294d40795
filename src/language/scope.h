/* Runs a program's code. A scope has all that this changes, and serves one thread. */
#ifndef LANGUAGE_SCOPE_H
#define LANGUAGE_SCOPE_H

#include "base/meter.h"
#include "language/options.h"
#include "language/program.h"

struct run;
typedef bool step_fn(struct run *run, const struct statement *statement);

/* Answering, validating and generating run the same code, and differ only in these steps. */
struct walker {
    /* Without a step, `let`, `if`, `for` and `repeat N` run their own code, and others nothing. */
    step_fn *steps[NSTATEMENT_KINDS];
    /* Does a loop's body once, with `nleft` rounds to come. May be NULL. */
    bool (*round)(struct run *run, const struct statement *loop, uint64_t nleft, uint64_t count);
};

struct scope {
    const struct program *program;
    struct value *values; /* the variables */
    struct meter *meter;
    grundy_error *error;

    const struct walker *walker; /* for statements, whose steps are given `run` */
    struct run *run;
    const struct option_taker *taker; /* for move lines */

    int64_t *numbers;
    struct value *arrays;
    uint64_t array_nbytes; /* that its code has made room for */
    struct buffer blocks;
    uint64_t nrounds, nleft; /* of the round that is just beginning */
};

/* Gives it registers. It must be closed even if this fails. */
bool scope_open(struct scope *scope, const struct program *program, struct meter *meter,
                grundy_error *error);
void scope_close(struct scope *scope);

/* False after an error, or if the taker of options has stopped it. */
bool run_code(struct scope *scope, struct code code);

static inline bool evaluate_number(struct scope *scope, const struct expression *expression,
                                   int64_t *result)
{
    if (expression->operation == OP_NUMBER)
        *result = expression->number;
    else if (expression->operation == OP_VARIABLE && scope->values[expression->slot].is_set)
        *result = scope->values[expression->slot].number;
    else if (run_code(scope, expression->code))
        *result = scope->numbers[FIRST_SPARE];
    else
        return false;
    return true;
}

/* A number is an array of one. The result lasts until the next that is evaluated this way. */
bool evaluate_array(struct scope *scope, const struct expression *expression, struct array *result);

/* Appends a text with its values. An array's numbers get `separator` between them. */
bool text_fill(struct scope *scope, const struct part *parts, char separator, struct buffer *out);

/* A fault of the text that shows only when it runs. The message names the file and the place. */
PRINTF_LIKE(3) bool fail_in(const struct scope *scope, struct place place, const char *format, ...);

/* The same for an error that other code has filled in. */
bool blame(const struct scope *scope, struct place place);

bool fail_count(const struct scope *scope, const struct expression *expression, int64_t count);

#endif
