/* The instructions that take or give arrays. */
#ifndef LANGUAGE_ARRAYS_H
#define LANGUAGE_ARRAYS_H

#include "language/scope.h"

bool operate_on_array(struct scope *scope, const struct instruction *instruction);

bool array_grow(struct scope *scope, struct value *value, uint64_t count, struct place place);

/* Adds room for so many numbers to a value's store, within --max-memory. NULL after an error. */
static inline int64_t *array_extend(struct scope *scope, struct value *value, uint64_t count,
                                    struct place place)
{
    struct buffer *store = &value->store;
    if (count >= (store->capacity - store->nbytes) / sizeof(int64_t) &&
        !array_grow(scope, value, count, place))
        return NULL;
    store->nbytes += count * sizeof(int64_t);
    value_use_store(value);
    meter_charge(scope->meter, count);
    return (int64_t *)(void *)(store->bytes + store->nbytes) - count;
}

#endif
