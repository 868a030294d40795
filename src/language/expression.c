#include "language/expression.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool blame(const struct scope *scope, struct place place)
{
    error_place(scope->error, place);
    error_name_file(scope->error, scope->name);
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

static bool fail_unset(const struct scope *scope, const struct expression *variable)
{
    return fail_in(scope, variable->place,
                   "%s has no value here; give it one before, with read or let", variable->name);
}

static bool fail_operation(const struct scope *scope, const struct expression *expression,
                           int64_t b)
{
    enum operation operation = expression->operation;
    const char *fault = "overflow: the result is not between -2^63 and 2^63 - 1";
    if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && b == 0)
        fault = "division by zero; guard it with if";
    else if ((operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT) && b < 0)
        fault = "a shift by less than 0; guard it with if";
    else if (operation == OP_ISQRT || operation == OP_POPCOUNT)
        fault = "this function takes no number below 0; guard it with if";
    return fail_in(scope, expression->place, "%s", fault);
}

static bool pick_item(struct scope *scope, const struct expression *expression, struct array array,
                      int64_t *result)
{
    int64_t index = 0;
    if (!evaluate_number(scope, expression->right, &index))
        return false;
    if (index >= 1 && (uint64_t)index <= array.count)
        return give(result, array.items[index - 1]);
    return fail_in(scope, expression->place,
                   "the index %" PRId64
                   " is out of range; the array has %zu number%s, counted from 1",
                   index, array.count, array.count == 1 ? "" : "s");
}

static bool pick_extreme(struct scope *scope, const struct expression *expression,
                         struct array array, int64_t *result)
{
    if (array.count == 0)
        return fail_in(scope, expression->place,
                       "an empty array has no least or greatest number; guard it with if");
    *result = array.items[0];
    for (size_t i = 1; i < array.count; i++)
        if (expression->operation == OP_LEAST ? array.items[i] < *result : array.items[i] > *result)
            *result = array.items[i];
    scope->nsteps += array.count / 4;
    return true;
}

static bool pick_from_array(struct scope *scope, const struct expression *expression,
                            int64_t *result)
{
    struct buffer scratch = {0};
    struct array array = {0};
    bool picked = evaluate_array(scope, expression->left, &scratch, &array) &&
                  (expression->operation == OP_ITEM ? pick_item : pick_extreme)(scope, expression,
                                                                                array, result);
    if (scratch.bytes)
        buffer_free(&scratch);
    return picked;
}

bool evaluate_tree(struct scope *scope, const struct expression *expression, int64_t *result)
{
    enum operation operation = expression->operation;
    int64_t a = 0;
    int64_t b = 0;
    scope->nsteps += operation_cost(operation);
    if (operation == OP_VARIABLE)
        return fail_unset(scope, expression);
    if (operation < OP_NEGATE)
        return pick_from_array(scope, expression, result);
    if (!evaluate_number(scope, expression->left, &a))
        return false;
    bool is_decided = (operation == OP_AND && !a) || (operation == OP_OR && a);
    if (expression->right && !is_decided && !evaluate_number(scope, expression->right, &b))
        return false;
    return operate(operation, a, b, result) || fail_operation(scope, expression, b);
}

static int compare_integers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

void sort_integers(int64_t *items, size_t count)
{
    if (count > 1)
        qsort(items, count, sizeof *items, compare_integers);
}

static bool store_array(struct buffer *store, struct array array)
{
    if ((const void *)array.items == store->bytes)
        return true;
    store->nbytes = 0;
    return array.count == 0 || buffer_append(store, array.items, array.count * sizeof *array.items);
}

bool evaluate_array(struct scope *scope, const struct expression *expression,
                    struct buffer *scratch, struct array *result)
{
    int64_t n = 0;
    if (expression->operation == OP_ARRAY) {
        *result = scope->values[expression->slot].array;
        return scope->values[expression->slot].is_set || fail_unset(scope, expression);
    }
    if (expression->operation == OP_DIVISORS) {
        if (!evaluate_number(scope, expression->left, &n))
            return false;
        if (!list_divisors(n < 0 ? 0 : (uint64_t)n, scratch, &scope->nsteps))
            return fail_memory(scope->error);
    } else {
        if (!evaluate_array(scope, expression->left, scratch, result))
            return false;
        if (!store_array(scratch, *result))
            return fail_memory(scope->error);
        sort_integers(buffer_items(scratch), result->count);
        scope->nsteps += 20 * result->count;
    }
    *result = (struct array){(const void *)scratch->bytes, buffer_count(scratch)};
    return true;
}

bool value_set_array(struct value *value, struct array array)
{
    bool stored = store_array(&value->store, array);
    value_use_store(value);
    return stored;
}

bool value_borrow(struct value *to, const struct value *from)
{
    to->is_set = from->is_set;
    to->number = from->number;
    to->array = from->array;
    to->digits.nbytes = 0;
    return !from->digits.nbytes ||
           buffer_append(&to->digits, from->digits.bytes, from->digits.nbytes);
}

bool value_copy(struct value *to, const struct value *from)
{
    bool copied = value_borrow(to, from) && value_set_array(to, from->array);
    to->is_set = from->is_set;
    return copied;
}

void values_free(struct value *values, size_t count)
{
    for (size_t i = 0; values && i < count; i++) {
        buffer_free(&values[i].store);
        buffer_free(&values[i].digits);
    }
    free(values);
}
