#include "output/answer_memo.h"

#include <stdlib.h>

#include "base/arithmetic.h"

enum { QUERIES_FOR_MEMO = 4096 }; /* fewer would not pay for its pages */
enum { MEMO_NUMBERS = 1 << 14, MEMO_VALUES = 64, MEMO_SLOTS = 1 << 16 };

/*
 * For sums under the XOR rule. What a component can do for its position depends only on itself and
 * the position's value. Threads share the memo and fill it as they go: an entry is one word and a
 * fact of the game, so it needs no lock and never goes stale.
 *
 * All zeros knows nothing, and an extra entry that stays so stands for all larger numbers.
 */
struct move_memo {
    /* By component: a bit for each value of a position in which it has no winning move. */
    _Atomic uint64_t useless[MEMO_NUMBERS + 1];
    /* By that value and component: the slot of its move. Texts here would outgrow the cache. */
    _Atomic uint16_t slots[MEMO_VALUES][MEMO_NUMBERS + 1];
    /* By slot: a move in up to seven characters, and their count in the last byte. */
    _Atomic uint64_t texts[MEMO_SLOTS];
};

static void *build_memo(const struct game *game)
{
    (void)game;
    return calloc(1, sizeof(struct move_memo));
}

struct move_memo *memo_for(const struct game *game, size_t nqueries)
{
    if (game->sum_rule != &xor_rule || game->width != 1 ||
        game->class->notation->spell != spell_by_index || !game->class->find_move)
        return NULL;
    if (!lazy_index_get(&game->move_memo))
        lazy_index_charge(&game->move_memo, nqueries, QUERIES_FOR_MEMO, build_memo, game);
    return lazy_index_get(&game->move_memo);
}

static inline bool is_useless(struct move_memo *memo, uint64_t number, uint64_t value)
{
    _Atomic uint64_t *bits = &memo->useless[smaller(number, MEMO_NUMBERS)];
    return atomic_load_explicit(bits, memory_order_relaxed) >> value & 1;
}

/*
 * The first component that may win. Some does, so the search ends. About every second one does, so
 * a branch on each would be mispredicted, and a few are tried at once.
 */
static inline size_t first_useful(struct move_memo *memo, struct question question)
{
    enum { AT_ONCE = 4 };
    for (size_t first = 0;; first += AT_ONCE) {
        unsigned useless = 0;
#pragma GCC unroll 4
        for (unsigned i = 0; i < AT_ONCE; i++) {
            uint64_t number = question.numbers[smaller(first + i, question.count - 1)];
            useless |= (unsigned)is_useless(memo, number, question.value) << i;
        }
        if (useless != (1U << AT_ONCE) - 1)
            return first + lowest_bit(~useless);
    }
}

/* Keeps what follows the component's index. Returns 0 if it is too long, or its slot is taken. */
static uint16_t keep_text(struct move_memo *memo, struct move move, const char *line,
                          const char *end)
{
    while (*line++ != ' ')
        continue;
    size_t nbytes = (size_t)(end - 1 - line);
    uint16_t slot = (uint16_t)(1 + (move.choice + 251 * move.part) % (MEMO_SLOTS - 1));
    uint64_t text = nbytes << 56;
    if (nbytes >= sizeof text)
        return 0;
    for (size_t i = 0; i < nbytes; i++)
        text |= (uint64_t)line[i] << 8 * i;
    uint64_t kept = memo->texts[slot];
    bool is_new = !kept && atomic_compare_exchange_strong(&memo->texts[slot], &kept, text);
    return is_new || kept == text ? slot : 0;
}

/* The components before `first` are known to be useless. */
static char *learn_move(char *out, struct move_memo *memo, const struct game *game,
                        struct question question, size_t first)
{
    const uint64_t *numbers = question.numbers;
    uint64_t value = question.value;
    struct position position =
        position_of(game, numbers, question.count, NEED_VALUE, (struct sum){.total = value});
    struct play play = {.component = first};
    if (!position_find_play(game, &position, &play))
        return put_play(out, game, NULL);
    if (value >= MEMO_VALUES)
        return put_play(out, game, &play);
    for (size_t i = first; i < play.component; i++)
        if (numbers[i] < MEMO_NUMBERS && !is_useless(memo, numbers[i], value))
            atomic_fetch_or_explicit(&memo->useless[numbers[i]], UINT64_C(1) << value,
                                     memory_order_relaxed);
    char *end = put_play(out, game, &play);
    if (numbers[play.component] < MEMO_NUMBERS)
        atomic_store_explicit(&memo->slots[value][numbers[play.component]],
                              keep_text(memo, play.move, out, end), memory_order_relaxed);
    return end;
}

static inline char *put_kept(char *out, size_t component, uint64_t text)
{
    out = put_decimal(out, component + 1);
    *out++ = ' ';
    memcpy(out, &text, sizeof text);
    out += text >> 56;
    *out = '\n';
    return out + 1;
}

char *memo_put_moves(char *out, struct move_memo *memo, const struct game *game,
                     const struct question *questions, size_t count)
{
    size_t firsts[MAX_QUESTIONS];
    _Atomic uint16_t *slots[MAX_QUESTIONS];
    for (size_t i = 0; i < count; i++) {
        struct question question = questions[i];
        firsts[i] = 0;
        slots[i] = &memo->slots[0][MEMO_NUMBERS];
        if (question.value == 0 || question.value >= MEMO_VALUES)
            continue;
        firsts[i] = first_useful(memo, question);
        slots[i] = &memo->slots[question.value][smaller(question.numbers[firsts[i]], MEMO_NUMBERS)];
        __builtin_prefetch(slots[i]);
    }
    for (size_t i = 0; i < count; i++) {
        uint16_t slot = atomic_load_explicit(slots[i], memory_order_relaxed);
        uint64_t text = atomic_load_explicit(&memo->texts[slot], memory_order_relaxed);
        if (text)
            out = put_kept(out, firsts[i], text);
        else if (questions[i].value == 0)
            out = put_play(out, game, NULL);
        else
            out = learn_move(out, memo, game, questions[i], firsts[i]);
    }
    return out;
}

enum { MAX_LINES_KEPT = 64 };

/* It is copied whole, which is quicker than to copy just its text. */
struct kept_line {
    char text[KEPT_LINE_NBYTES - 1];
    uint8_t nbytes; /* 0 until it is known */
};

static char *put_ranked(char *out, const struct game *game, uint64_t rank, struct kept_line *kept)
{
    char *end = put_play(out, game, rank ? &(struct play){.move.choice = rank - 1} : NULL);
    size_t nbytes = (size_t)(end - out);
    if (rank < MAX_LINES_KEPT && nbytes <= sizeof kept->text) {
        memcpy(kept[rank].text, out, nbytes);
        kept[rank].nbytes = (uint8_t)nbytes;
    }
    return end;
}

char *put_ranked_moves(char *out, const struct game *game, const uint64_t *xors, size_t count,
                       uint64_t *nwins)
{
    struct kept_line kept[MAX_LINES_KEPT] = {0};
    uint64_t nlosses = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t rank = xors[i] ^ xors[i + 1];
        size_t nbytes = rank < MAX_LINES_KEPT ? kept[rank].nbytes : 0;
        if (__builtin_expect(nbytes > 0, 1)) {
            memcpy(out, &kept[rank], sizeof *kept);
            out += nbytes;
        } else {
            out = put_ranked(out, game, rank, kept);
        }
        nlosses += rank == 0;
    }
    *nwins = count - nlosses;
    return out;
}
