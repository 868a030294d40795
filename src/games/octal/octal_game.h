/* What normal and misère play of an octal game share. */
#ifndef GAMES_OCTAL_OCTAL_GAME_H
#define GAMES_OCTAL_OCTAL_GAME_H

#include "games/heaps/heap_game.h"
#include "games/octal/rules.h"

/* Both games begin with this. */
struct octal_base {
    struct heap_game heaps;
    struct octal_rules rules;
};

static inline const struct octal_rules *octal_rules_of(const struct game *game)
{
    return &((const struct octal_base *)game)->rules;
}

/* These serve as functions of a class, a heap method or a proof. */
bool octal_each_option(const struct game *game, const uint64_t *heap, size_t count,
                       struct play_visitor visitor, grundy_error *error);
bool octal_describe(const struct game *game, struct buffer *text);
struct cycle octal_prove(const struct heap_game *heaps, enum need need);
int64_t octal_digit_at(const struct game *game, enum need need, uint64_t index);
uint64_t octal_count_digits(const struct game *game, enum need need);

/* Misère play of an octal game, by its quotient as far as that can be found, and else by search. */
struct game *octal_misere_open(const struct octal_rules *rules, const struct settings *settings,
                               grundy_error *error);

#endif
