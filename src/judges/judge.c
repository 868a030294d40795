#include "judges/judge.h"

const struct judge judge_set_nim = {{judge_evaluate, judge_generate}, JUDGE_SET_NIM, "Yes", "No"};
const struct judge judge_s_nim = {{judge_evaluate, judge_generate}, JUDGE_S_NIM, "W", "L"};
const struct judge judge_dag = {{judge_evaluate, judge_generate}, JUDGE_DAG, "win", "lose"};
const struct judge judge_chess_game = {
    {judge_evaluate, judge_generate}, JUDGE_CHESS_GAME, "WIN", "LOSE"};
