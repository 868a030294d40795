#include "oracle.h"

const int wand_rules[8][4] = {{-1, 0, 0, 0}, {0, -2, 0, 0}, {0, 0, -3, 0}, {0, 0, 0, -4},
                              {2, -1, 0, 0}, {1, 1, -1, 0}, {1, 0, 1, -1}, {0, 2, 0, -1}};

uint64_t wand_closed_form(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    uint64_t left = (a + c) % 2;
    uint64_t right = (b + d) % 3;
    return right < 2 ? left ^ right : 2 + (a + c / 3) % 2;
}

static uint64_t wand_value(const struct oracle *oracle, mpz_t *x)
{
    (void)oracle;
    return wand_closed_form(mpz_fdiv_ui(x[0], 6), mpz_fdiv_ui(x[1], 6), mpz_fdiv_ui(x[2], 6),
                            mpz_fdiv_ui(x[3], 6));
}

static bool wand_move(const struct oracle *oracle, mpz_t *x, uint64_t target, char *text)
{
    (void)oracle;
    for (size_t m = 0; m < COUNT_OF(wand_rules); m++) {
        const int *move = wand_rules[m];
        uint64_t after[4];
        bool legal = true;
        for (size_t i = 0; i < 4; i++) {
            legal &= mpz_cmp_si(x[i], -move[i]) >= 0;
            after[i] = mpz_fdiv_ui(x[i], 6) + (uint64_t)(6 + move[i]);
        }
        if (legal && wand_closed_form(after[0], after[1], after[2], after[3]) == target)
            return snprintf(text, MOVE_TEXT_NBYTES, "%d %d %d %d", move[0], move[1], move[2],
                            move[3]);
    }
    return false;
}

static uint64_t nim_value(const struct oracle *oracle, mpz_t *heap)
{
    (void)oracle;
    return mpz_get_ui(*heap);
}

static bool nim_move(const struct oracle *oracle, mpz_t *heap, uint64_t target, char *text)
{
    uint64_t size = nim_value(oracle, heap);
    return target < size && snprintf(text, MOVE_TEXT_NBYTES, "%" PRIu64, size - target);
}

const struct oracle wand_oracle = {"wand", 4, 1200, wand_value, wand_move, NULL};
const struct oracle nim_oracle = {"nim", 0, 19, nim_value, nim_move, NULL};

static void append_move(const struct oracle *oracle, mpz_t *numbers, size_t count, uint64_t value,
                        struct buffer *text)
{
    char move[MOVE_TEXT_NBYTES];
    if (oracle->width) {
        require(oracle->move(oracle, numbers, 0, move), "a win without a move\n");
        buffer_printf(text, "%s\n", move);
        return;
    }
    size_t i = 0;
    while (!oracle->move(oracle, numbers + i, value ^ oracle->value(oracle, numbers + i), move))
        require(++i < count, "a win without a move\n");
    buffer_printf(text, "%zu %s\n", i + 1, move);
}

uint64_t oracle_answer(const struct oracle *oracle, enum print print, mpz_t *numbers, size_t count,
                       struct buffer *text)
{
    uint64_t value = 0;
    for (size_t i = 0; i < count; i += oracle->width ? oracle->width : 1)
        value ^= oracle->value(oracle, numbers + i);
    if (print == PRINT_MOVE && value)
        append_move(oracle, numbers, count, value, text);
    else if (print == PRINT_MOVE)
        buffer_printf(text, "-\n");
    else if (print != PRINT_COUNT)
        buffer_printf(text, "%" PRIu64 "\n", print == PRINT_GRUNDY ? value : value != 0);
    return value;
}
