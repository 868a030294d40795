/* Compares someone's answers with the truth. Any winning move counts as right. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "check/word_reader.h"
#include "output/sink.h"

enum { EXPECTED_MAX_NBYTES = 200 };

struct mistake {
    uint64_t query; /* from 1; 0 for text that answers no query */
    uint64_t input_line, answer_line;
    char expected[EXPECTED_MAX_NBYTES + sizeof "..."];
    char found[MOVE_MAX_NUMBERS * sizeof(struct quotation)];
    bool is_malformed;  /* it could not be the answer to any query */
    bool is_blank_line; /* otherwise an empty `found` is a missing answer */
};

struct checker {
    const char *name;
    struct word_reader words;
    uint64_t nqueries, nwrong, nextra;
    struct mistake first;
    struct answers truth;
    struct buffer long_move;
    bool in_letters; /* inside a word that holds a whole case's answers */
    bool by_line;    /* only line ends can show where these words' answers begin */
    bool part_too_large, is_spaced_wrongly;
};

/* Refuses --words that differ only in case and spacing. */
bool checker_can_tell_words(const struct settings *settings, grundy_error *error);

/* Sets up the sink to feed the checker. It must be closed even if this fails. */
bool checker_open(struct checker *checker, struct source answers, const struct settings *settings,
                  struct sink *sink, grundy_error *error);

/* For `--print count`, after the last query. */
void checker_compare_totals(struct checker *checker, const struct answers *totals, bool with_draws);

/* Passes on `succeeded`, unless the answers could not be read. */
bool checker_close(struct checker *checker, bool succeeded, grundy_error *error);

grundy_finding checker_finding(const struct checker *checker);

/* The first mistake and the totals, in words. */
void checker_report(const struct checker *checker, const char *input_name, enum print print,
                    struct sink *sink);

#endif
