/*
 * An array register either owns its numbers, in its store, or borrows those of a variable, a table
 * or a move's component. A spare operand is used only once, so a result may take over its store.
 */
#include "language/arrays.h"

#include <inttypes.h>

#include "language/compute.h"
#include "language/lanes.h"

/* Inlined, these would make every instruction save the registers that they need. */
#define OWN_FRAME static __attribute__((noinline))

bool array_grow(struct scope *scope, struct value *value, uint64_t count, struct place place)
{
    struct buffer *store = &value->store;
    const size_t capacity = store->capacity;
    const uint64_t nbytes = saturating_multiply(count, sizeof(int64_t));
    if (saturating_add(scope->array_nbytes, nbytes) > scope->meter->max_nbytes) {
        fail(scope->error, GRUNDY_OUT_OF_REACH,
             "the arrays take too much memory; raise --max-memory");
        return blame(scope, place);
    }
    if (!buffer_grow(store, nbytes))
        return fail_memory(scope->error);
    scope->array_nbytes += store->capacity - capacity;
    return true;
}

static struct place place_at(const struct instruction *instruction)
{
    return instruction->expression->place;
}

static bool append(struct scope *scope, const struct instruction *instruction, struct value *to,
                   struct array array)
{
    int64_t *end = array_extend(scope, to, array.count, place_at(instruction));
    if (end && array.count)
        memcpy(end, array.items, array.count * sizeof *end);
    return end;
}

OWN_FRAME bool append_with_length(struct scope *scope, const struct instruction *instruction,
                                  struct value *to, struct array array)
{
    int64_t *end = array_extend(scope, to, 1 + array.count, place_at(instruction));
    if (end && array.count)
        memcpy(end + 1, array.items, array.count * sizeof *end);
    return end && give(end, (int64_t)array.count);
}

static bool owns_array(const struct value *value)
{
    return (const void *)value->array.items == value->store.bytes;
}

static void swap_stores(struct value *a, struct value *b)
{
    const struct buffer store = a->store;
    a->store = b->store;
    b->store = store;
}

/* Makes the numbers of A[a] the value's own. They may be a part of what it has now. */
static bool take_over(struct scope *scope, const struct instruction *instruction, struct value *to)
{
    struct value *from = &scope->arrays[instruction->a];
    const struct array array = from->array;
    to->digits.nbytes = to->store.nbytes = 0;
    if (instruction->a >= FIRST_SPARE && owns_array(from)) {
        swap_stores(to, from);
        to->store.nbytes = array.count * sizeof *array.items;
        value_use_store(to);
        return true;
    }
    meter_charge(scope->meter, array.count);
    return (array.count * sizeof *array.items <= to->store.capacity ||
            array_grow(scope, to, array.count, place_at(instruction))) &&
           value_set_array(to, array);
}

OWN_FRAME bool join(struct scope *scope, const struct instruction *instruction, struct value *to)
{
    return take_over(scope, instruction, to) &&
           append(scope, instruction, to, scope->arrays[instruction->b].array);
}

/* So that an array which is built number by number takes linear time. */
OWN_FRAME bool extend_variable(struct scope *scope, const struct instruction *instruction,
                               struct array array)
{
    struct value *variable = &scope->values[instruction->slot];
    const struct array borrowed = owns_array(variable) ? (struct array){0} : variable->array;
    variable->store.nbytes = (variable->array.count - borrowed.count) * sizeof *array.items;
    return append(scope, instruction, variable, borrowed) &&
           append(scope, instruction, variable, array);
}

static bool pick_part(struct scope *scope, const struct instruction *part, struct array array)
{
    struct value *result = &scope->arrays[part->r];
    const int64_t first = scope->numbers[part->b];
    const int64_t last = scope->numbers[part->b + 1];
    if (first <= last && (first < 1 || (uint64_t)last > array.count))
        return fail_index(scope, part, first < 1 ? first : last);
    if (part->a >= FIRST_SPARE)
        swap_stores(result, &scope->arrays[part->a]);
    result->array = first <= last
                        ? (struct array){array.items + (first - 1), (size_t)(last - first) + 1}
                        : (struct array){array.items, 0};
    return true;
}

OWN_FRAME bool pick_extreme(struct scope *scope, const struct instruction *instruction,
                            struct array array)
{
    if (array.count == 0)
        return fail_in(scope, place_at(instruction),
                       "an empty array has no least or greatest number; guard it with if");
    const bool is_least = instruction->operation == OP_LEAST;
    int64_t best = array.items[0];
    for (size_t i = 1; i < array.count; i++)
        best = (is_least ? array.items[i] < best : array.items[i] > best) ? array.items[i] : best;
    meter_charge(scope->meter, 2 * array.count);
    return give(&scope->numbers[instruction->r], best);
}

/* The first loop is vectorised, and is exact for the small numbers that most arrays have. */
OWN_FRAME bool add_up(struct scope *scope, const struct instruction *instruction,
                      struct array array)
{
    uint64_t sum = 0;
    uint64_t bits = array.count;
    for (size_t i = 0; i < array.count; i++) {
        sum += (uint64_t)array.items[i];
        bits |= (uint64_t)array.items[i];
    }
    meter_charge(scope->meter, array.count);
    __extension__ __int128 exact = 0;
    for (size_t i = 0; bits > INT32_MAX && i < array.count; i++)
        exact += array.items[i];
    return (give(&scope->numbers[instruction->r], (int64_t)sum) &&
            (bits <= INT32_MAX || exact == (int64_t)sum)) ||
           fail_arithmetic(scope, instruction, 0, 0);
}

static int64_t xor_of(struct array array, struct meter *meter)
{
    int64_t sum = 0;
    for (size_t i = 0; i < array.count; i++)
        sum ^= array.items[i];
    meter_charge(meter, array.count);
    return sum;
}

static bool are_same(struct array a, struct array b, struct meter *meter)
{
    meter_charge(meter, a.count == b.count ? a.count : 0);
    return a.count == b.count &&
           (a.count == 0 || !memcmp(a.items, b.items, a.count * sizeof *a.items));
}

static void drop_repeats(struct value *sorted)
{
    int64_t *items = buffer_items(&sorted->store);
    size_t nkept = sorted->array.count > 0;
    for (size_t i = 1; i < sorted->array.count; i++)
        if (items[i] != items[i - 1])
            items[nkept++] = items[i];
    sorted->store.nbytes = nkept * sizeof *items;
    value_use_store(sorted);
}

OWN_FRAME bool reorder(struct scope *scope, const struct instruction *instruction, struct value *to)
{
    if (!take_over(scope, instruction, to))
        return false;
    int64_t *items = buffer_items(&to->store);
    const size_t count = to->array.count;
    for (size_t i = 0; instruction->operation == OP_REVERSE && i < count / 2; i++) {
        const int64_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
    meter_charge(scope->meter,
                 instruction->operation == OP_REVERSE ? count : sort_integers(items, count));
    if (instruction->operation == OP_DISTINCT)
        drop_repeats(to);
    return true;
}

OWN_FRAME bool divisors(struct scope *scope, struct value *to, int64_t n)
{
    bool listed = list_divisors(n < 0 ? 0 : (uint64_t)n, &to->store, scope->meter);
    value_use_store(to);
    return listed || fail_memory(scope->error);
}

static bool check_vertex(const struct scope *scope, const struct instruction *call, int64_t vertex,
                         size_t nvertices)
{
    return (uint64_t)vertex - 1 < nvertices ||
           fail_in(scope, place_at(call),
                   "there is no vertex %" PRId64 "; those of this tree run from 1 to %zu", vertex,
                   nvertices);
}

/* Takes off one leaf after another. The XOR of a leaf's neighbours is its parent. */
OWN_FRAME bool find_parents(struct scope *scope, const struct instruction *call, struct array from)
{
    const struct array to = scope->arrays[call->b].array;
    const int64_t root = scope->numbers[call->b + 1];
    const size_t count = from.count + 1;
    if (from.count != to.count)
        return fail_in(scope, place_at(call),
                       "an edge needs two ends, but these arrays have %zu and %zu numbers",
                       from.count, to.count);
    struct value *result = &scope->arrays[call->r];
    result->store.nbytes = 0;
    int64_t *parents = array_extend(scope, result, 2 * count, place_at(call));
    if (!parents || !check_vertex(scope, call, root, count))
        return false;
    int64_t *degrees = (int64_t *)memset(parents, 0, result->store.nbytes) + count;
    for (size_t i = 0; i < from.count; i++) {
        const int64_t u = from.items[i];
        const int64_t v = to.items[i];
        if (!check_vertex(scope, call, u, count) || !check_vertex(scope, call, v, count))
            return false;
        parents[u - 1] ^= v;
        parents[v - 1] ^= u;
        degrees[u - 1]++;
        degrees[v - 1]++;
    }
    size_t nleft = from.count;
    for (int64_t first = 1; first <= (int64_t)count; first++) {
        for (int64_t leaf = first; leaf != root && degrees[leaf - 1] == 1; nleft--) {
            const int64_t parent = parents[leaf - 1];
            degrees[leaf - 1] = 0;
            degrees[parent - 1]--;
            parents[parent - 1] ^= leaf;
            leaf = parent;
        }
    }
    meter_charge(scope->meter, 40 * count);
    result->store.nbytes = count * sizeof *parents;
    value_use_store(result);
    return nleft == 0 ||
           fail_in(scope, place_at(call), "these edges have a cycle, so they are no tree");
}

bool operate_on_array(struct scope *scope, const struct instruction *instruction)
{
    struct value *result = &scope->arrays[instruction->r];
    int64_t *number = &scope->numbers[instruction->r];
    const struct array array = scope->arrays[instruction->a].array;
    const size_t count = (size_t)instruction->number;
    switch (instruction->operation) {
    case OP_TABLE:
        result->array = (struct array){instruction->expression->items, count};
        return true;
    case OP_COMPONENT:
        result->array = array;
        return true;
    case OP_SET_ARRAY:
        return take_over(scope, instruction, &scope->values[instruction->slot]);
    case OP_EXTEND:
        return extend_variable(scope, instruction, array);
    case OP_LIST:
        result->store.nbytes = 0;
        value_use_store(result);
        return true;
    case OP_APPEND:
        return append(scope, instruction, result,
                      (struct array){scope->numbers + instruction->a, count});
    case OP_APPEND_ARRAY:
        return append_with_length(scope, instruction, result, array);
    case OP_TALLY:
        return give(number, tally(array, scope->numbers[instruction->b], scope->meter));
    case OP_PART:
        return pick_part(scope, instruction, array);
    case OP_JOIN:
        return join(scope, instruction, result);
    case OP_SAME:
        return give(number, are_same(array, scope->arrays[instruction->b].array, scope->meter));
    case OP_COPY:
        return take_over(scope, instruction, result);
    case OP_SUM:
        return add_up(scope, instruction, array);
    case OP_XOR_SUM:
        return give(number, xor_of(array, scope->meter));
    case OP_SORT:
    case OP_DISTINCT:
    case OP_REVERSE:
        return reorder(scope, instruction, result);
    case OP_DIVISORS:
        return divisors(scope, result, scope->numbers[instruction->a]);
    case OP_PARENTS:
        return find_parents(scope, instruction, array);
    default:
        return pick_extreme(scope, instruction, array);
    }
}
