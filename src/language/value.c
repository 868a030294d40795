#include "language/value.h"

#include <stdlib.h>

#include "base/arithmetic.h"

static int compare_integers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void sort_by_insertion(int64_t *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const int64_t item = items[i];
        size_t j = i;
        for (; j > 0 && items[j - 1] > item; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

/* It suits words. False, with nothing changed, unless all are from 0 to 127. */
static bool sort_by_counting(int64_t *items, size_t count)
{
    size_t counts[128] = {0};
    for (size_t i = 0; i < count; i++) {
        if ((uint64_t)items[i] >= COUNT_OF(counts))
            return false;
        counts[items[i]]++;
    }
    for (size_t item = 0; item < COUNT_OF(counts); item++)
        for (size_t i = counts[item]; i > 0; i--)
            *items++ = (int64_t)item;
    return true;
}

uint64_t sort_integers(int64_t *items, size_t count)
{
    enum { FEW = 24 };
    if (count <= FEW) {
        sort_by_insertion(items, count);
        return count * count;
    }
    if (sort_by_counting(items, count))
        return 400 + 4 * count;
    qsort(items, count, sizeof *items, compare_integers);
    return 12 * count * highest_bit(count);
}

/* A part of the value's own array is no longer than its store, which then stays where it is. */
bool value_set_array(struct value *value, struct array array)
{
    const size_t nbytes = array.count * sizeof *array.items;
    value->store.nbytes = 0;
    const bool fits = nbytes <= value->store.capacity || buffer_grow(&value->store, nbytes);
    if (fits && nbytes) {
        memmove(value->store.bytes, array.items, nbytes);
        value->store.nbytes = nbytes;
    }
    value_use_store(value);
    return fits;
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
