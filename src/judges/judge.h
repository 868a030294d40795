/* Judges' formats: whole files, rules included, read across any whitespace. */
#ifndef JUDGES_JUDGE_H
#define JUDGES_JUDGE_H

#include "api/evaluate.h"

enum judge_kind { JUDGE_SET_NIM, JUDGE_S_NIM, JUDGE_DAG, JUDGE_CHESS_GAME };

struct judge {
    enum judge_kind kind;
    const char *name, *summary;
    const char *win, *loss;
};

extern const struct judge judges[]; /* ends with a NULL name */

/* `judge` may be NULL. */
static inline bool judge_allows(const struct judge *judge, const struct settings *settings,
                                grundy_error *error)
{
    return !judge || (settings->layout == LAYOUT_AUTO && !settings->nshards) ||
           fail(error, GRUNDY_BAD_ARGUMENT, "%s has a layout of its own; leave out %s", judge->name,
                settings->nshards ? "--shard" : "--layout");
}

bool judge_evaluate(const struct judge *judge, struct evaluation *evaluation, struct cursor *cursor,
                    grundy_error *error);

#endif
