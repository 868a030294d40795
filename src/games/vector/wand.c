/* The wand: a vector game whose periods are given. They are still proved before they are used. */
#include <string.h>

#include "games/vector/vector.h"
#include "kernels/wand.h"

/* Counters up to 14 give the contest's table, of 777,522 positions. */
enum { DEFAULT_MAX_COUNTER = 14, WAND_NMOVES = 8 };

static const int32_t wand_moves[WAND_NMOVES][MAX_WIDTH] = {
    {-1, 0, 0, 0}, {0, -2, 0, 0}, {0, 0, -3, 0}, {0, 0, 0, -4}, /* remove n sticks of length n */
    {2, -1, 0, 0}, {1, 1, -1, 0}, {1, 0, 1, -1}, {0, 2, 0, -1}, /* break a stick */
};

static bool prove_periods(struct vector_game *wand, grundy_error *error)
{
    struct formula formula = {
        .width = 4, .cycles = {cycle_of(0, 2), cycle_of(0, 3), cycle_of(0, 6), cycle_of(0, 3)}};
    uint64_t corner[MAX_WIDTH] = {0};
    formula_corner(&formula, corner);
    struct region region = region_around(&wand->rules, corner, true);
    struct vector_table table = {0};
    bool filled = vector_table_build(&table, &wand->rules, &region, corner, &wand->game, error) &&
                  formula_fill(&formula, &table, error);
    vector_table_free(&table);
    if (!filled)
        return false;
    if (formula_is_proved(&formula, &wand->rules, &wand->game))
        return vector_adopt(wand, &formula, error);
    formula_free(&formula);
    return is_cancelled(&wand->game.settings.observer)
               ? fail_cancelled(error)
               : fail(error, GRUNDY_OUT_OF_REACH, "the wand's periods failed their proof");
}

struct game *wand_open(const struct settings *settings, grundy_error *error)
{
    struct vector_rules rules = {
        .width = 4, .nmoves = WAND_NMOVES, .weights = {1, 3, 5, 7}, .table_weights = {1, 2, 3, 4}};
    memcpy(rules.moves, wand_moves, sizeof wand_moves);
    struct vector_game *wand = vector_open(&rules, settings, error);
    if (!wand)
        return NULL;
    wand->description = "There are a, b, c and d sticks of length 1, 2, 3 and 4. Break one stick "
                        "in two whole lengths, or remove n sticks of length n.";
    if (settings->misere)
        return &wand->game;
    wand->is_plain = true;

    if (settings->solver == SOLVER_AUTO)
        wand->game.fused_kernel = wand_kernel_for;
    if (settings->max_heap == MAX_HEAP_UNSET)
        wand->game.settings.max_heap = DEFAULT_MAX_COUNTER;

    if (!prove_periods(wand, error)) {
        game_close(&wand->game);
        return NULL;
    }
    return &wand->game;
}
