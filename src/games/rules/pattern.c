/* What `period` can say of move lines: a pattern that their table fits. */
#include <stdlib.h>

#include "games/cycle.h"
#include "games/rules/rules_game.h"

enum { DEFAULT_LAST_HEAP = 10000, LEAST_REPEATS = 3 };

/* Of the rises from each value to the next. 0 for lack of memory. */
static size_t least_period(const uint64_t *values, size_t nrises)
{
    uint64_t *rises = calloc(2 * nrises, sizeof *rises);
    if (!rises)
        return 0;
    uint64_t *borders = rises + nrises;
    for (size_t i = 0; i < nrises; i++)
        rises[i] = values[i + 1] - values[i];
    find_borders(rises, nrises, borders);
    size_t period = nrises - borders[nrises - 1];
    free(rises);
    return period;
}

/* G(n + P) = G(n) + S just where the rises from one heap to the next have the period P. */
static bool guess(const uint64_t *values, size_t count, struct period *period)
{
    size_t start = count / 2;
    size_t nrises = count > start + 1 ? count - start - 1 : 0;
    if (nrises < LEAST_REPEATS)
        return true;
    size_t length = least_period(values + start, nrises);
    if (length == 0)
        return false;
    if (LEAST_REPEATS * length > nrises || values[start + length] < values[start])
        return true;
    period->saltus = values[start + length] - values[start];
    while (start > 0 && values[start - 1 + length] - values[start - 1] == period->saltus)
        start--;
    period->is_guessed = true;
    period->preperiod[0] = start;
    period->period[0] = length;
    return true;
}

bool rules_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                       grundy_error *error)
{
    const struct settings *settings = &game->settings;
    uint64_t last = settings->max_heap == MAX_HEAP_UNSET ? DEFAULT_LAST_HEAP : settings->max_heap;
    last = smaller(smaller(last, patience), settings->max_memory_nbytes / 16);
    period->why_not = game->width > 1
                          ? "none is sought for several counters; `grundy plot` draws them"
                          : "none can be proved for move lines";
    struct buffer values = {0};
    bool searched = true;
    ((struct rules_game *)game)->sought = need;
    ((struct rules_game *)game)->is_far = false;
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    for (uint64_t heap = 0; searched && game->width == 1 && heap <= last; heap++) {
        uint64_t value = 0;
        searched = (rules_value(game, formula_for(game, need, 1), &heap, &value) ||
                    (search_within(game, &heap, 1, &meter, error) &&
                     rules_value(game, formula_for(game, need, 1), &heap, &value))) &&
                   (buffer_push(&values, value_for(need, value)) || fail_memory(error));
    }
    size_t count = buffer_count(&values);
    period->searched_to = count - (count > 0);
    searched = (searched || (error->status == GRUNDY_OUT_OF_REACH && count > 0)) &&
               (guess(buffer_numbers(&values), count, period) || fail_memory(error));
    buffer_free(&values);
    return searched;
}
