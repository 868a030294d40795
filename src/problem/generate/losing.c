/* `--losing`: the generator also plays its games. */

#include "gen/gen.h"
#include "gen/pick.h"
#include "problem/generate/generator.h"

#define GAME_STEPS_IN_HASTE (DEFAULT_BUDGET / 10)

enum { MAX_PLAYS_TRIED = 64, ANSWER_STEPS = 2 * CHOICE_STEPS };

/* A few picks in vain are usual in any case, and must not add up over a long file. */
enum { PICK_STEPS = 10000, FREE_ATTEMPTS = 32 };

bool note_origins(struct generator *generator, const struct expression *item, uint64_t count)
{
    struct origin origin = {.choice = NO_CHOICE};
    if (is_variable(item, item->slot)) {
        const unsigned cell = generator->run.problem->program->variables[item->slot].cell;
        const enum fill fill = generator->fills[cell ? cell : item->slot].numbers;
        origin = generator->origins[item->slot];
        origin.is_only_put = origin.is_number &&
                             is_only_put(&generator->run.problem->program->variables[item->slot]);
        origin.is_firm |= generator->is_planned && generator->chooser.nmisses < FIRM_MISSES &&
                          fill != FILL_RANDOM && fill != FILL_EDGES;
    }
    generator->put_origins.nbytes = (generator->state.nput - count) * sizeof origin;
    for (; count > 0; count--) {
        if (!buffer_append(&generator->put_origins, &origin, sizeof origin))
            return fail_memory(generator->run.scope.error);
        origin.choice += origin.choice != NO_CHOICE ? origin.stride : 0;
    }
    return true;
}

static bool is_free(struct origin origin)
{
    return origin.choice != NO_CHOICE && !origin.is_firm;
}

struct patch {
    struct generator *generator;
    const struct position *position;
    struct buffer after;
    unsigned ntried;
};

static void change_tape(struct generator *generator, const struct origin *origins,
                        const uint64_t *before, const uint64_t *after, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (after[i] != before[i]) {
            tape_choices(&generator->chooser.tape)[origins[i].choice] = (int64_t)after[i];
            generator->patched = smaller(generator->patched, origins[i].choice);
        }
    }
}

/* A winning move leaves a loss. If the fields allow its result, they could have been drawn so. */
static bool try_play(void *context, const struct play *play)
{
    struct patch *patch = context;
    struct generator *generator = patch->generator;
    const struct game *game = generator->state.game;
    const struct origin *origins = (const void *)generator->put_origins.bytes;
    const uint64_t *before = patch->position->numbers;
    const size_t count = patch->position->count;
    patch->after.nbytes = 0;
    if (!buffer_append(&patch->after, before, count * sizeof *before))
        return false;
    uint64_t *after = buffer_numbers(&patch->after);
    bool fits = game->class->notation->apply(game, *play, after);
    for (size_t i = 0; fits && i < count; i++)
        fits = after[i] == before[i] ||
               (is_free(origins[i]) && (int64_t)after[i] >= origins[i].interval.low &&
                (int64_t)after[i] <= origins[i].interval.high);
    if (fits)
        change_tape(generator, origins, before, after, count);
    return !fits && ++patch->ntried < MAX_PLAYS_TRIED;
}

/* Gives one component the value that makes a loss, if its fields allow one. */
static bool try_component(struct generator *generator, const struct position *position,
                          size_t first, const struct proved_automaton *formula)
{
    const struct game *game = generator->state.game;
    const struct origin *origins =
        (const struct origin *)buffer_items(&generator->put_origins) + first;
    const uint64_t *before = position->numbers + first;
    uint64_t after[MAX_WIDTH];
    struct range ranges[MAX_WIDTH];
    bool is_picked = false;
    for (unsigned i = 0; i < game->width; i++) {
        const struct interval field = origins[i].interval;
        after[i] = before[i];
        ranges[i] = !is_free(origins[i]) ? (struct range){before[i], before[i]}
                                         : (struct range){field.low < 0 ? 0 : (uint64_t)field.low,
                                                          (uint64_t)field.high};
    }
    if (!pick_component(formula, game->width, ranges, losing_value_of(game, position, before),
                        after, &is_picked, generator->run.scope.error))
        return false;
    if (is_picked)
        change_tape(generator, origins, before, after, game->width);
    else if (generator->chooser.nattempts > FREE_ATTEMPTS)
        meter_charge(&generator->waste, PICK_STEPS);
    return true;
}

static bool has_drawn_number(const struct generator *generator)
{
    const struct origin *origins = buffer_items(&generator->put_origins);
    for (size_t i = 0; i < generator->state.nput; i++)
        if (is_free(origins[i]))
            return true;
    return false;
}

/* Listing moves can be dear, and is in vain where none can be made on the tape. */
static void try_plays(struct generator *generator, const struct position *position)
{
    if (state_has_arrays(&generator->state) || !has_drawn_number(generator))
        return;
    struct patch patch = {generator, .position = position};
    grundy_error unheard; /* without moves, it is drawn again */
    position_each_play(generator->state.game, position,
                       (struct play_visitor){try_play, .context = &patch}, &unheard);
    buffer_free(&patch.after);
}

/* Changes the tape, if it finds how. */
static bool make_loss(struct generator *generator, const struct position *position)
{
    struct game *game = generator->state.game;
    const size_t count = position->count / game->width;
    const bool may_pick = game->class->find_automaton && count > 0;
    const bool picks =
        may_pick && (generator->uses_all_means || is_beyond_search(game, position->numbers));
    struct proved_automaton formula = {0};
    generator->has_more_means |= may_pick && !picks;
    if (picks && !game_automaton(game, count == 1 ? NEED_OUTCOME : NEED_VALUE, &formula,
                                 generator->run.scope.error))
        return false;
    if (!formula.automaton) {
        try_plays(generator, position);
        return true;
    }
    for (size_t i = 0; generator->patched == NO_CHOICE && i < smaller(count, MAX_PLAYS_TRIED); i++)
        if (!try_component(generator, position, (count - 1 - i) * game->width, &formula))
            return false;
    return true;
}

/* Drawing again must not change what an answer is meant to be. */
static bool is_meant_to_lose(const struct generator *generator)
{
    const struct gen_request *request = &generator->settings->gen;
    struct random random =
        random_branch((struct random){~chosen_number(request->seed, 1)}, generator->nanswers);
    return random_in(&random, (struct range){0, BILLION - 1}) <
           chosen_number(request->losing_ppb, BILLION / 2);
}

/* One costly table or proof is patiently paid for, but not a new one for each case and draw. */
static bool play_position(struct generator *generator, const struct statement *answer,
                          struct position *position)
{
    struct game_state *state = &generator->state;
    if (!state_position(state, answer, position))
        return false;
    const uint64_t before = larger(generator->counted_nsteps, state->nsteps_at_start);
    generator->counted_nsteps = larger(state->game->nsteps, before);
    const uint64_t nsteps = generator->counted_nsteps - before;
    generator->game_nsteps += nsteps;
    const unsigned shift = generator->settings->work_shift;
    generator->greatest_nsteps =
        smaller(larger(generator->greatest_nsteps, nsteps), DEFAULT_BUDGET >> shift);
    if (!generator->patience ||
        generator->game_nsteps - generator->greatest_nsteps <= GAME_STEPS_IN_HASTE >> shift / 2)
        return true;
    generator->is_unmet = false;
    return fail(generator->run.scope.error, GRUNDY_OUT_OF_REACH, "these games take too long");
}

bool meet_outcome(struct generator *generator, const struct statement *answer)
{
    struct position position;
    bool should_lose = is_meant_to_lose(generator);
    generator->nanswers++;
    meter_charge(&generator->waste, generator->chooser.nattempts > 0 ? ANSWER_STEPS : 0);
    if (!play_position(generator, answer, &position))
        return false;
    const bool is_close = generator->settings->gen.close && !should_lose;
    if (is_close && generator->nanswers <= generator->closing.nanswers)
        return meet_close_win(generator, answer, &position);
    bool is_right = (outcome_of(position.verdict) == OUTCOME_LOSS) == (should_lose || is_close);
    if (is_right && is_close)
        return leave_loss(generator, answer, &position);
    if (!is_right && position.verdict.wins && generator->nanswers > generator->npatched_answers) {
        generator->npatched_answers = generator->nanswers;
        if (!make_loss(generator, &position))
            return false;
    }
    return is_right || fail_outcome(generator, answer,
                                    is_close      ? "a lost position, as --close needs"
                                    : should_lose ? "a lost position, as --losing asks"
                                                  : "a won position, as --losing asks");
}
