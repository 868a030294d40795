#include "problem/validate/field_check.h"

#include <inttypes.h>

#define ENDLESS_LEEWAY ((int128)1 << 126)

bool field_check_begin(struct field_check *check, struct run *run, const struct subtask *subtask,
                       const struct field *field)
{
    if (!check->field) {
        check->field = field;
        check->leeway = ENDLESS_LEEWAY;
        check->variable = variable_of(run, field);
        check->is_kept = must_keep(check->variable, check->keeps_puts);
        check->is_simple = !field->total && !field->is_distinct && field->order == ORDER_ANY &&
                           !field->alphabet && (!field->count || !check->is_kept);
    }
    if (!check->is_fixed && !bounds_of(run, subtask, field, &check->bounds))
        return false;
    check->is_fixed = check->is_fixed || bounds_are_fixed(subtask, field);
    return !field->total || evaluate_number(&run->scope, field->total, &check->total);
}

uint64_t field_check_pass_many(struct field_check *check, const char **at, uint64_t most, char gap)
{
    const int64_t low = check->bounds.low.small;
    struct strict_run run = {
        .at = *at, .gap = gap, .low = low > 0 ? low : 0, .high = check->bounds.high.small};
    if (!check->kernel->pass_within || run.high < 0)
        return 0;
    uint64_t count = check->kernel->pass_within(&run, most);
    check->reached |=
        (run.has_low && low >= 0 ? REACHED_LOW : 0) | (run.has_high ? REACHED_HIGH : 0);
    *at = run.at;
    return count;
}

bool field_check_name(const struct field_check *check, uint64_t index, grundy_error *error)
{
    const grundy_error cause = *error;
    char item[DECIMAL_MAX_DIGITS + 3] = "";
    if (check->field->count && !check->field->alphabet && index < UINT64_MAX)
        snprintf(item, sizeof item, "[%" PRIu64 "]", index + 1);
    return cause.status == GRUNDY_BAD_INPUT &&
           fail_at(error, (struct place){cause.line, cause.column}, "%.60s%s: %s",
                   check->variable->name, item, cause.message);
}

bool field_check_bounds(struct field_check *check, struct long_number number, grundy_error *error)
{
    const struct bounds *bounds = &check->bounds;
    int above_low = long_compare(number, bounds->low);
    int above_high = bounds->has_high ? long_compare(number, bounds->high) : -1;
    if (above_low < 0 || above_high > 0)
        return fail(error, GRUNDY_BAD_INPUT, "%s%s is not in %s..%s",
                    check->field->alphabet ? "the length " : "", spell_long(number).text,
                    spell_long(bounds->low).text, spell_long(bounds->high).text);
    check->reached |= (above_low == 0 ? REACHED_LOW : 0) | (above_high == 0 ? REACHED_HIGH : 0);
    if (number.digits && !takes_any_length(check->variable))
        return fail(error, GRUNDY_BAD_INPUT, "it is computed with, so it must be below 2^63");
    if (!check->field->total)
        return true;
    check->sum += number.small;
    if (bounds->low.small >= 0 && check->total - check->sum < check->leeway)
        check->leeway = check->total - check->sum;
    return (!number.digits && check->leeway >= 0) ||
           fail(error, GRUNDY_BAD_INPUT, "with this %s is above %" PRId64,
                check->field->alphabet ? "word, the total of its lengths" : "number, its total",
                check->total);
}

static bool check_order(enum order order, struct array_check *array, bool is_first,
                        struct long_number number, grundy_error *error)
{
    if (!is_first && long_compare(number, array->previous) < (order == ORDER_INCREASING))
        return fail(error, GRUNDY_BAD_INPUT, "%s follows %s, but the array must be %s",
                    spell_long(number).text, spell_long(array->previous).text,
                    order == ORDER_INCREASING ? "increasing" : "sorted");
    array->previous = number;
    array->previous_digits.nbytes = 0;
    if (number.digits && !buffer_append(&array->previous_digits, number.digits, number.ndigits + 1))
        return fail_memory(error);
    array->previous.digits = number.digits ? array->previous_digits.bytes : NULL;
    return true;
}

/* A long number's key is its digits, which fill more words than one. */
static bool check_new(struct array_check *array, uint64_t index, struct long_number number,
                      grundy_error *error)
{
    size_t count = number.ndigits / sizeof(uint64_t) + 1;
    array->key.nbytes = 0;
    uint64_t *key = buffer_reserve(&array->key, count * sizeof *key);
    if (!key)
        return fail_memory(error);
    key[count - 1] = number.digits ? 0 : (uint64_t)number.small;
    if (number.digits)
        memcpy(key, number.digits, number.ndigits);
    if (index == 0)
        hash_table_free(&array->seen);
    const struct hash_entry *earlier = hash_table_find(&array->seen, key, count);
    if (earlier)
        return fail(error, GRUNDY_BAD_INPUT,
                    "%s is number %" PRIu64 " too, but they must be distinct",
                    spell_long(number).text, (uint64_t)earlier->value);
    return hash_table_add(&array->seen, key, count, (uint32_t)(index + 1)) || fail_memory(error);
}

bool field_check_take(struct field_check *check, struct array_check *array, uint64_t index,
                      struct strict_text *text, struct scope *scope)
{
    const struct field *field = check->field;
    struct value *value = &scope->values[field->slot];
    grundy_error *error = scope->error;
    const struct place place = strict_place(text);
    struct long_number number = {0};
    strict_fill(text);
    const char *end = strict_take_short(text->input.at, &number.small);
    if (end)
        text->input.at = end;
    else if (!strict_take_number(text, &number, error))
        return false;
    if (!field_check_bounds(check, number, error) ||
        (field->order != ORDER_ANY &&
         !check_order(field->order, array, index == 0, number, error)) ||
        (field->is_distinct && !check_new(array, index, number, error)))
        return error_place(error, place);
    value_set(value, number.small);
    return !field->count || !check->is_kept || buffer_push(&value->store, (uint64_t)number.small) ||
           fail_memory(error);
}

struct field_check field_check_fork(const struct field_check *check)
{
    struct field_check later = *check;
    later.sum = 0;
    later.leeway = ENDLESS_LEEWAY;
    return later;
}

void field_check_join(struct field_check *check, const struct field_check *later)
{
    if (!later->field)
        return;
    const struct field_check before = *check;
    *check = *later;
    check->sum += before.sum;
    check->leeway -= before.sum;
    check->reached |= before.reached;
}

void array_check_free(struct array_check *array)
{
    hash_table_free(&array->seen);
    buffer_free(&array->previous_digits);
    buffer_free(&array->key);
}
