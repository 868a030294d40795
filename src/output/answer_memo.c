#include "output/answer_memo.h"

#include <stdlib.h>

enum { QUERIES_FOR_MEMO = 4096 }; /* fewer would not pay for its pages */

static void *build_memo(const struct game *game)
{
    (void)game;
    return calloc(1, sizeof(struct move_memo));
}

struct move_memo *memo_for(const struct game *game, size_t nqueries)
{
    if (game->sum_rule != &xor_rule || game->width != 1 ||
        game->class->notation->spell != spell_by_index)
        return NULL;
    if (!lazy_index_get(&game->move_memo))
        lazy_index_charge(&game->move_memo, nqueries, QUERIES_FOR_MEMO, build_memo, game);
    return lazy_index_get(&game->move_memo);
}

/* Keeps what stands between the component's index and the line end, if it fits. */
static void keep_text(_Atomic uint64_t *entry, const char *line, const char *end)
{
    while (*line++ != ' ')
        continue;
    size_t nbytes = (size_t)(end - 1 - line);
    if (nbytes >= sizeof *entry)
        return;
    uint64_t text = 0;
    memcpy(&text, line, nbytes);
    atomic_store_explicit(entry, text | nbytes << 56, memory_order_relaxed);
}

char *memo_learn_move(char *out, struct move_memo *memo, const struct game *game,
                      const struct position *position, size_t first)
{
    const uint64_t *numbers = position->numbers;
    uint64_t value = position->sum.total;
    struct play play = {.component = first};
    if (!position_find_play(game, position, &play))
        return put_play(out, game, NULL);
    for (size_t i = first; i < play.component; i++)
        if (numbers[i] < MEMO_NUMBERS && !memo_is_useless(memo, numbers[i], value))
            atomic_fetch_or_explicit(&memo->useless[numbers[i]], UINT64_C(1) << value,
                                     memory_order_relaxed);
    char *end = put_play(out, game, &play);
    if (numbers[play.component] < MEMO_NUMBERS)
        keep_text(&memo->texts[value][numbers[play.component]], out, end);
    return end;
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
