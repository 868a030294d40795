/* Expressions and limits, as LaTeX formulas without their dollar signs. */
#ifndef PACKAGE_FORMULA_H
#define PACKAGE_FORMULA_H

#include "package/parts.h"

struct typesetter {
    const struct package *package;
    struct sink page;
    bool is_mentioned[MAX_NAMES];
    unsigned nmentioned;
};

void put_variable(struct typesetter *setter, unsigned slot);
void put_expression(struct typesetter *setter, const struct expression *expression);
void put_limit(struct typesetter *setter, struct limit limit);

#endif
