/* A game's move lines, each with the values that its variables had. */
#ifndef GAMES_RULES_RULE_H
#define GAMES_RULES_RULE_H

#include "language/options.h"
#include "language/program.h"

struct rule {
    const struct move_line *line;
    struct value *values;
};

struct rule_list {
    const struct program *program; /* NULL while there is no line */
    struct buffer list;
    unsigned width, max_results;
};

static inline size_t count_rules(const struct rule_list *rules)
{
    return rules->list.nbytes / sizeof(struct rule);
}

static inline const struct rule *rule_at(const struct rule_list *rules, size_t index)
{
    return (const struct rule *)buffer_items(&rules->list) + index;
}

#endif
