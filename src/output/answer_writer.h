/* Answers many queries in a row, into text that has room for them all. */
#ifndef OUTPUT_ANSWER_WRITER_H
#define OUTPUT_ANSWER_WRITER_H

#include "output/answer_memo.h"

struct answer_writer {
    const struct style *style;
    const struct game *game;
    enum print print;
    bool one_letter;            /* each outcome word is one byte and a line end */
    struct move_memo *memo;     /* if moves are printed, and it pays */
    struct question *questions; /* that wait for the memo */
    size_t nquestions;
    char *out;
    uint64_t nqueries, nwins;
    bool failed;
};

/* It borrows room for MAX_QUESTIONS. False for lack of memory. */
static inline bool writer_open(struct answer_writer *writer, const struct style *style,
                               const struct game *game, size_t max_nqueries, struct buffer *text,
                               struct question *questions)
{
    *writer = (struct answer_writer){
        .style = style,
        .game = game,
        .print = style->print,
        .one_letter = style->word_nbytes[0] == 2 && style->word_nbytes[1] == 2,
        .memo = style->print == PRINT_MOVE ? memo_for(game, max_nqueries) : NULL,
        .questions = questions,
        .out = buffer_reserve(text, max_nqueries * style_max_nbytes(style, game, game->width) +
                                        KEPT_LINE_NBYTES)};
    return writer->out;
}

/* Until this is called, the last answers may be missing, and their numbers must stay. */
static inline void writer_flush(struct answer_writer *writer)
{
    if (writer->nquestions > 0)
        writer->out = memo_put_moves(writer->out, writer->memo, writer->game, writer->questions,
                                     writer->nquestions);
    writer->nquestions = 0;
}

/* The memo goes by values, and a lone heap's outcome is not one. False if that is out of reach. */
static inline bool make_value_exact(const struct game *game, struct position *position)
{
    uint64_t value = position->verdict.value;
    bool is_exact =
        position->need == NEED_VALUE || value == 0 ||
        (position->count == 1 && game_peek(game, NEED_VALUE, position->numbers, &value));
    position->verdict.value = is_exact ? value : position->verdict.value;
    return is_exact;
}

static inline void writer_answer(struct answer_writer *writer, struct position position)
{
    const struct style *style = writer->style;
    struct verdict verdict = position.verdict;
    if (writer->one_letter) {
        memcpy(writer->out, style->words[verdict.wins], 2);
        writer->out += 2;
    } else if (writer->print == PRINT_GRUNDY && verdict.value < 10) {
        *writer->out++ = (char)('0' + verdict.value);
        *writer->out++ = '\n';
    } else if (writer->print == PRINT_OUTCOME) {
        writer->out = put_word(writer->out, style, verdict.wins);
    } else if (writer->memo && make_value_exact(writer->game, &position)) {
        writer->questions[writer->nquestions++] =
            (struct question){position.numbers, position.count, position.verdict.value};
        if (writer->nquestions == MAX_QUESTIONS)
            writer_flush(writer);
    } else if (writer->print != PRINT_COUNT) {
        writer_flush(writer);
        struct position copy = position; /* so that the other cases need not store it */
        grundy_error unheard;            /* the assembler will meet it again, and report it */
        char *end =
            writer->failed ? NULL : put_answer(writer->out, style, writer->game, &copy, &unheard);
        writer->failed = !end;
        writer->out = end ? end : writer->out;
    }
    writer->nqueries++;
    writer->nwins += verdict.wins;
}

/* Answers lone components, if moves are printed and the game has a table of them. Uses `xors`. */
static inline bool writer_lone_moves(struct answer_writer *writer, const uint64_t *numbers,
                                     size_t count, uint64_t *xors)
{
    const struct game *game = writer->game;
    if (writer->print != PRINT_MOVE || !game->class->look_up_moves ||
        !game->class->look_up_moves(game, numbers, count, xors))
        return false;
    uint64_t nwins = 0;
    writer->out = put_ranked_moves(writer->out, game, xors, count, &nwins);
    writer->nqueries += count;
    writer->nwins += nwins;
    return true;
}

/* One-letter outcomes of lone components under the XOR rule, in a loop that compilers vectorise. */
static inline void writer_letters(struct answer_writer *writer, const uint64_t *restrict xors,
                                  size_t count)
{
    uint16_t lines[2];
    memcpy(&lines[0], writer->style->words[0], sizeof *lines);
    memcpy(&lines[1], writer->style->words[1], sizeof *lines);
    char *restrict out = writer->out;
    uint32_t nwins = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = xors[i + 1] ^ xors[i];
        bool win = (uint32_t)(value | value >> 32);
        uint16_t line = win ? lines[1] : lines[0];
        memcpy(out + 2 * i, &line, sizeof line);
        nwins += win;
    }
    writer->out += 2 * count;
    writer->nqueries += count;
    writer->nwins += nwins;
}

/* The same for their values. It answers none unless all have one digit. */
static inline void writer_digits(struct answer_writer *writer, const uint64_t *restrict xors,
                                 size_t count)
{
    char *restrict out = writer->out;
    uint32_t nwins = 0;
    uint64_t bits = 0; /* that are below 16 only if each value is below 10 */
    for (size_t i = 0; i < count; i++) {
        uint64_t value = xors[i + 1] ^ xors[i];
        uint16_t line = (uint16_t)(value + ('0' | '\n' << 8));
        memcpy(out + 2 * i, &line, sizeof line);
        nwins += (uint16_t)value != 0;
        bits |= value | (value + 6);
    }
    if (bits >= 16)
        return;
    writer->out += 2 * count;
    writer->nqueries += count;
    writer->nwins += nwins;
}

#endif
