/* Many numbers never have a given sum by chance, so they are scaled to it. */
#include "problem/generate/generator.h"

/* Each number takes a part of the change in proportion to its room. False if they lack that. */
static bool spread(struct generator *generator, struct origin origin, size_t count, int128 change)
{
    int64_t *numbers = tape_choices(&generator->chooser.tape) + origin.choice;
    const int sign = change > 0 ? 1 : -1;
    const int128 end = change > 0 ? origin.interval.high : origin.interval.low;
    uint128 nleft = (uint128)(sign * change);
    uint128 room = 0;
    for (size_t i = 0; i < count; i++)
        room += (uint128)(sign * (end - numbers[i * origin.stride]));
    if (room < nleft)
        return false;
    for (int64_t *number = numbers; nleft > 0; number += origin.stride) {
        const uint128 own = (uint128)(sign * (end - *number));
        const uint128 part = own * nleft / room;
        *number = (int64_t)(*number + sign * (int128)part);
        nleft -= part;
        room -= own;
    }
    return true;
}

static bool is_sum_of_variable(const struct expression *expression)
{
    return expression->operation == OP_SUM && expression->left->operation == OP_ARRAY;
}

bool meet_sum(struct generator *generator, struct attempt attempt, size_t start)
{
    struct scope *scope = &generator->run.scope;
    const struct statement *at = attempt.conditions;
    while (at != attempt.end && at->place.line != generator->unmet.place.line)
        at = at->next;
    const struct expression *test =
        at != attempt.end && at->kind == DO_REQUIRE ? at->expression : NULL;
    if (!test || (test->operation != OP_EQUAL &&
                  (!generator->is_planned ||
                   (test->operation != OP_AT_MOST && test->operation != OP_AT_LEAST))))
        return true;
    const struct expression *sum = is_sum_of_variable(test->left) ? test->left : test->right;
    const struct expression *other = sum == test->left ? test->right : test->left;
    if (!is_sum_of_variable(sum) || mentions(other, sum->left->slot))
        return true;
    const struct origin origin = generator->origins[sum->left->slot];
    const struct array array = scope->values[sum->left->slot].array;
    int64_t wanted = 0;
    if (origin.choice == NO_CHOICE || origin.choice < start ||
        !evaluate_number(scope, other, &wanted))
        return true;
    int128 change = wanted;
    for (size_t i = 0; i < array.count; i++) {
        const int64_t number = array.items[i];
        /* A word's choices are not its numbers, and a column's range may vary. */
        if (number != tape_choices(&generator->chooser.tape)[origin.choice + i * origin.stride] ||
            number < origin.interval.low || number > origin.interval.high)
            return true;
        change -= number;
    }
    if (!spread(generator, origin, array.count, change))
        return false;
    generator->patched = origin.choice;
    return true;
}
