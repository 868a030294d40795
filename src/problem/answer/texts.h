/* What `answer` and `print` write. */
#ifndef PROBLEM_ANSWER_TEXTS_H
#define PROBLEM_ANSWER_TEXTS_H

#include "problem/state.h"

/* Threads share it. */
struct answer_forms {
    enum print print;
    /* By answer. If every text is a plain word, these write them, as for any query file. */
    struct style *styles;
    bool is_plain, has_own_words;
    unsigned needs; /* a bit for each answer slot that a text uses */
    bool lists_moves;
};

bool forms_open(struct answer_forms *forms, const struct problem *problem,
                const struct settings *settings, grundy_error *error);
void forms_close(struct answer_forms *forms);

/* Tells the state what will be asked of its positions. */
void forms_instruct(const struct answer_forms *forms, struct game_state *state);

struct text_writer {
    const struct answer_forms *forms;
    struct game_state *state;
    struct sink *sink;
    struct buffer text, variant;
};

/* The query began on `line`. */
bool write_answer(struct text_writer *writer, const struct statement *answer, uint64_t line);
bool write_print(struct text_writer *writer, const struct statement *print);
void text_writer_free(struct text_writer *writer);

#endif
