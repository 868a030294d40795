/* All that is known of one game of move lines. */
#ifndef GAMES_RULES_RULES_GAME_H
#define GAMES_RULES_RULES_GAME_H

#include "games/rules/rules.h"

/* A move line, with the values that its variables had. */
struct rule {
    const struct move_line *line;
    struct value *values;
};

struct rules_game {
    struct game game;
    const struct program *program;
    struct program *owned;
    struct buffer list;
    unsigned max_results;
    uint64_t captured_nbytes;
    struct scope scope; /* the search's */
};

static inline size_t count_rules(const struct rules_game *rules)
{
    return rules->list.nbytes / sizeof(struct rule);
}

static inline const struct rule *rule_at(const struct rules_game *rules, size_t index)
{
    return (const struct rule *)buffer_items(&rules->list) + index;
}

/* moves.c */
bool rules_offer_options(struct game *game, const uint64_t *component,
                         const struct option_taker *taker, struct meter *meter,
                         grundy_error *error);
bool rules_each_option(const struct game *game, const uint64_t *component, size_t count,
                       struct play_visitor visitor, grundy_error *error);
each_play_fn rules_each_play;
extern const struct notation rules_notation;

/* pattern.c */
bool rules_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                       grundy_error *error);

#endif
