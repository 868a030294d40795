/* `--cache`: formulas, from one run to the next. A failure is only noted. */
#ifndef GAMES_RULES_FORMULA_CACHE_H
#define GAMES_RULES_FORMULA_CACHE_H

#include "games/rules/formula/formula.h"

/* Proves the saved one again, from these lines. NULL if there is none, or if that fails. */
struct formula *formula_load(const struct rule_list *rules, enum need need,
                             const struct settings *settings);

void formula_save(const struct formula *formula, const struct rule_list *rules, enum need need,
                  const struct settings *settings);

#endif
