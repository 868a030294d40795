/* What `answer` and `print` write. */
#ifndef PROBLEM_VOICE_H
#define PROBLEM_VOICE_H

#include "problem/board.h"

/* Threads share it. */
struct voice {
    enum print print;
    /* By answer. If every text is a plain word, these write them, as for any query file. */
    struct style *styles;
    bool is_plain, has_own_words;
    unsigned needs; /* a bit for each answer slot that a text uses */
    bool lists_moves;
};

bool voice_open(struct voice *voice, const struct problem *problem, const struct settings *settings,
                grundy_error *error);
void voice_close(struct voice *voice);

/* Tells the board what will be asked of its positions. */
void voice_instruct(const struct voice *voice, struct board *board);

struct speaker {
    const struct voice *voice;
    struct board *board;
    struct sink *sink;
    struct buffer text, variant;
};

/* The query began on `line`. */
bool speak_answer(struct speaker *speaker, const struct statement *answer, uint64_t line);
bool speak_print(struct speaker *speaker, const struct statement *print);
void speaker_free(struct speaker *speaker);

#endif
