/* The judges' formats: built-in problem texts, each with a generator of its own. */
#ifndef JUDGES_JUDGE_H
#define JUDGES_JUDGE_H

#include "output/sink.h"

enum judge_kind { JUDGE_SET_NIM, JUDGE_S_NIM, JUDGE_DAG, JUDGE_CHESS_GAME };

struct judge {
    enum judge_kind kind;
    const char *text;
};

extern const struct judge judge_set_nim, judge_s_nim, judge_dag, judge_chess_game;

bool judge_generate(const struct judge *judge, const struct settings *settings, struct sink *sink,
                    grundy_error *error);

#endif
