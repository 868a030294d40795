/* The judges' formats: problem files that are built in. */
#ifndef CATALOG_JUDGES_H
#define CATALOG_JUDGES_H

#include "base/settings.h"

extern const char judge_set_nim[], judge_s_nim[], judge_dag[], judge_chess_game[];

/* Fills in the sizes that `gen` makes when it is not asked to follow the limits. */
void judge_complete_request(const char *judge, struct gen_request *request);

#endif
