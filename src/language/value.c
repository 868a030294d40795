#include "language/value.h"

#include <stdlib.h>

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

bool value_set_array(struct value *value, struct array array)
{
    bool stored = true;
    if ((const void *)array.items != value->store.bytes) {
        value->store.nbytes = 0;
        stored = buffer_append(&value->store, array.items, array.count * sizeof *array.items);
    }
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
        if (values[i].store.bytes || values[i].digits.bytes) {
            buffer_free(&values[i].store);
            buffer_free(&values[i].digits);
        }
    }
    free(values);
}
