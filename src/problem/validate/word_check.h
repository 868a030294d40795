/* Checks a word against its field. */
#ifndef PROBLEM_VALIDATE_WORD_CHECK_H
#define PROBLEM_VALIDATE_WORD_CHECK_H

#include "problem/validate/validator.h"

/* Takes it, and gives it to the field's variable. `count` is its length, if that is given. */
bool word_check_take(struct validator *validator, struct field_check *check, uint64_t count);

#endif
