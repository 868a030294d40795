/* A proof that play ends: a measure that is less for each component that a move leaves. */
#ifndef GAMES_RULES_FORMULA_MEASURE_H
#define GAMES_RULES_FORMULA_MEASURE_H

#include "games/proof.h"
#include "games/rules/formula/lines.h"

/* GRUNDY_OUT_OF_REACH if it finds none. */
bool measure_find(const struct lines *lines, struct measure *measure);

#endif
