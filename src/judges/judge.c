#include "judges/judge.h"

/* clang-format off */
const struct judge judge_set_nim = {JUDGE_SET_NIM,
    "read k in 1..100\n"
    "read s[k] in 1..10000 distinct\n"
    "game sub:{s}\n"
    "read n in 1..100\n"
    "read h[n] in 0..10000\n"
    "put h\n"
    "answer \"Yes\" \"No\"\n"};

const struct judge judge_s_nim = {JUDGE_S_NIM,
    "repeat until 0\n"
    "  read k in 1..100, s[k] in 1..10000\n"
    "  game sub:{s}\n"
    "  read m in 1..100\n"
    "  repeat m\n"
    "    read l in 1..100, h[l] in 0..10000\n"
    "    put h\n"
    "    answer \"W\" \"L\" joined\n"
    "  end\n"
    "  print \"\"\n"
    "end\n"};

const struct judge judge_dag = {JUDGE_DAG,
    "read n in 1..2000, m in 0..6000, k in 1..n\n"
    "game graph 1..n\n"
    "repeat m\n"
    "  read x in 1..n, y in 1..n\n"
    "  edge x, y\n"
    "end\n"
    "read t[k] in 1..n\n"
    "put t\n"
    "answer \"win\" \"lose\"\n"};

const struct judge judge_chess_game = {JUDGE_CHESS_GAME,
    "repeat until eof\n"
    "  read n in 1..1000\n"
    "  game graph 0..n - 1\n"
    "  for v in 0..n - 1\n"
    "    read x in 0..1000, to[x] in 0..n - 1\n"
    "    edge v, to\n"
    "  end\n"
    "  repeat until 0\n"
    "    read m in 1..10, t[m] in 0..n - 1\n"
    "    put t\n"
    "    answer \"WIN\" \"LOSE\"\n"
    "  end\n"
    "end\n"};
/* clang-format on */
