/* Follows numbers while each comma without a blank could mark thousands, as in 1,234, 5,678. */
#ifndef TEXT_LEX_THOUSANDS_H
#define TEXT_LEX_THOUSANDS_H

#include "text/lex/lexer.h"

struct thousands {
    bool possible, seen, in_number;
};

static inline bool are_one_byte_apart(const struct token *before, const struct token *next)
{
    return next->place.line == before->place.line &&
           next->place.column - before->place.column - before->has_sign - before->ndigits == 1;
}

static inline void follow_thousands(struct thousands *thousands, const struct token *before,
                                    const struct token *next)
{
    bool is_tight = are_one_byte_apart(before, next);
    bool may_lead = before->ndigits <= 3 && before->number >= powers_of_ten[before->ndigits - 1];
    if (is_tight)
        thousands->possible &= next->ndigits == 3 && (thousands->in_number || may_lead);
    thousands->seen |= is_tight;
    thousands->in_number = is_tight;
}

#endif
