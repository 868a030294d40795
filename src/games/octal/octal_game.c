#include "games/octal/octal_game.h"

/*
 * Guy and Smith's theorem: with k the last nonzero digit's place and t >= 1, if G(n + p) = G(n) for
 * t <= n < 2t + p + k, then it holds for every n >= t.
 * It holds for misère quotients' elements too (Plambeck).
 */
struct cycle octal_prove(const struct heap_game *heaps, enum need need)
{
    /* It holds for some t and p exactly if just over half the table, its end, stood before. */
    uint64_t length = (heaps->table.count + octal_rules_of(&heaps->game)->last + 1) / 2;
    return heap_table_find_cycle(&heaps->table, need, length, 1);
}

bool octal_each_option(const struct game *game, const uint64_t *heap, size_t count,
                       struct play_visitor visitor, grundy_error *error)
{
    (void)count, (void)error;
    const struct octal_rules *rules = octal_rules_of(game);
    for (unsigned amount = 0; amount <= smaller(rules->last, *heap); amount++) {
        uint64_t rest = *heap - amount;
        if (octal_leaves_whole(rules, amount, rest) &&
            !visit_play(visitor, (struct play){0, {amount, 0}, heap, &rest, rest > 0}))
            return true;
        uint64_t end = octal_splits(rules, amount) ? octal_parts_end(rules, rest) : 0;
        for (uint64_t part = 1; part < end; part++)
            if (!visit_play(
                    visitor,
                    (struct play){0, {amount, part}, heap, (uint64_t[]){part, rest - part}, 2}))
                return true;
    }
    return true;
}

bool octal_describe(const struct game *game, struct buffer *text)
{
    static const char *const leavings[] = {NULL,
                                           "nothing",
                                           "one heap",
                                           "nothing or one heap",
                                           "two heaps",
                                           "nothing or two heaps",
                                           "one heap or two",
                                           "nothing, one heap or two"};
    const struct octal_rules *rules = octal_rules_of(game);
    if (!rules->digits[0] && !rules->last)
        return buffer_printf(text, "There are no moves.");
    bool written = buffer_printf(text, "From one heap");
    const char *joint = ",";
    for (unsigned amount = 0; amount <= rules->last; amount++) {
        if (!rules->digits[amount])
            continue;
        written &= amount ? buffer_printf(text, "%s take %u and leave %s", joint, amount,
                                          leavings[rules->digits[amount]])
                          : buffer_printf(text, ", take nothing and split it into two%s heaps",
                                          rules->unequal_parts ? " unequal" : "");
        joint = "; or";
    }
    return written && buffer_printf(text, ".");
}

int64_t octal_digit_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    return octal_rules_of(game)->digits[index];
}

uint64_t octal_count_digits(const struct game *game, enum need need)
{
    (void)need;
    return octal_rules_of(game)->last + 1;
}
