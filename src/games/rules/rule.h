/* A game's move lines, each with the values that its variables had. */
#ifndef GAMES_RULES_RULE_H
#define GAMES_RULES_RULE_H

#include "language/scope.h"

struct rule {
    const struct move_line *line;
    struct value *values;
};

struct rule_list {
    const struct program *program; /* NULL while there is no line */
    struct buffer list;
    unsigned width, max_results;
    bool may_split;
};

static inline size_t count_rules(const struct rule_list *rules)
{
    return rules->list.nbytes / sizeof(struct rule);
}

static inline const struct rule *rule_at(const struct rule_list *rules, size_t index)
{
    return (const struct rule *)buffer_items(&rules->list) + index;
}

/* Shows its options to the scope's taker. */
static inline bool rule_run(const struct rule *rule, struct scope *scope, const uint64_t *component)
{
    scope->values = rule->values;
    for (unsigned i = 0; i < rule->line->width; i++)
        scope->numbers[i] = (int64_t)component[i];
    return run_code(scope, rule->line->code);
}

#endif
