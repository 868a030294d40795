/* What the readers and the generator of the judges' formats share. */
#ifndef JUDGES_JUDGE_H
#define JUDGES_JUDGE_H

#include "problem/problem.h"

enum judge_kind { JUDGE_SET_NIM, JUDGE_S_NIM, JUDGE_DAG, JUDGE_CHESS_GAME };

struct judge {
    struct problem problem;
    enum judge_kind kind;
    const char *win, *loss;
};

bool judge_evaluate(const struct problem *problem, struct evaluation *evaluation,
                    struct cursor *cursor, grundy_error *error);
bool judge_generate(const struct problem *problem, const struct gen_request *request,
                    const struct settings *settings, struct sink *sink, grundy_error *error);

extern const struct judge judge_set_nim, judge_s_nim, judge_dag, judge_chess_game;

#endif
