/* `--losing`: the generator also plays its games. */

#include "gen/gen.h"
#include "problem/generate/generator.h"

enum { MAX_PLAYS_TRIED = 64, ANSWER_STEPS = 2 * CHOICE_STEPS };

bool note_origins(struct generator *generator, const struct expression *item, uint64_t count)
{
    struct origin origin = {.choice = NO_CHOICE};
    if (is_variable(item, item->slot))
        origin = generator->origins[item->slot];
    generator->put_origins.nbytes = (generator->state.nput - count) * sizeof origin;
    for (; count > 0; count--) {
        if (!buffer_append(&generator->put_origins, &origin, sizeof origin))
            return fail_memory(generator->run.scope.error);
        origin.choice += origin.choice != NO_CHOICE;
    }
    return true;
}

struct patch {
    struct generator *generator;
    const struct position *position;
    struct buffer after;
    unsigned ntried;
};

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
               (origins[i].choice != NO_CHOICE && (int64_t)after[i] >= origins[i].interval.low &&
                (int64_t)after[i] <= origins[i].interval.high);
    for (size_t i = 0; fits && i < count; i++) {
        if (after[i] != before[i]) {
            tape_choices(&generator->chooser.tape)[origins[i].choice] = (int64_t)after[i];
            generator->patched = smaller(generator->patched, origins[i].choice);
        }
    }
    return !fits && ++patch->ntried < MAX_PLAYS_TRIED;
}

/* Drawing again must not change what an answer is meant to be. */
static bool is_meant_to_lose(const struct generator *generator)
{
    const struct gen_request *request = &generator->settings->gen;
    struct random random =
        random_branch((struct random){~chosen_number(request->seed, 1)}, generator->nanswers);
    return random_in(&random, (struct range){0, BILLION - 1}) < request->losing_ppb.range.low;
}

bool meet_outcome(struct generator *generator, const struct statement *answer)
{
    struct position position;
    bool should_lose = is_meant_to_lose(generator);
    generator->nanswers++;
    meter_charge(&generator->waste, generator->chooser.nattempts > 0 ? ANSWER_STEPS : 0);
    if (!state_position(&generator->state, answer, &position))
        return false;
    bool is_right = (outcome_of(position.verdict) == OUTCOME_LOSS) == should_lose;
    struct patch patch = {generator, .position = &position};
    grundy_error unheard; /* without moves, it is drawn again */
    if (!is_right && position.verdict.wins && generator->nanswers > generator->npatched_answers) {
        generator->npatched_answers = generator->nanswers;
        position_each_play(generator->state.game, &position,
                           (struct play_visitor){try_play, .context = &patch}, &unheard);
    }
    buffer_free(&patch.after);
    return is_right || fail_unmet(generator, answer->place,
                                  should_lose ? "a lost position, as --losing asks"
                                              : "a won position, as --losing asks");
}
