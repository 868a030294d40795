/* What is proved of a game, and by what. */
#include <inttypes.h>
#include <stdio.h>

#include "automata/automaton.h"
#include "reports/dot.h"
#include "reports/reports.h"

/* Periods are mostly short, and a hunt is quicker than the search for a long one. */
enum { SHORT_PATIENCE = 1 << 16 };

struct inquiry {
    struct game *game;
    bool wants_automaton; /* and nothing else */
    enum need need;
    struct proved_automaton proved;
    const struct game *prover; /* of a period */
    grundy_proof *proof;
    grundy_error *error;
};

static bool try_theorem(struct inquiry *inquiry)
{
    const struct game *game = inquiry->game;
    const enum theorem theorem = game->class->theorem;
    const char *reason = game->class->list_components
                             ? "a graph needs no formula; `grundy table` lists all its values"
                         : game->settings.misere && !game->class->misere_rule
                             ? "no theorem covers misère play of this game"
                         : theorem == NO_THEOREM ? "no theorem covers this game"
                         : theorem == THEOREM_OF_OUTCOMES && inquiry->need == NEED_VALUE
                             ? "only the outcomes have a theorem"
                             : NULL;
    snprintf(inquiry->proof->reason, sizeof inquiry->proof->reason, "%s", reason ? reason : "");
    inquiry->proof->by = reason ? GRUNDY_UNPROVED : GRUNDY_BY_THEOREM;
    return !reason;
}

/* Misère play may rest on the period of the values. A period without a proof of its own follows
 * from an automaton, which says more. */
static bool try_period(struct inquiry *inquiry, uint64_t patience)
{
    struct game *game = inquiry->game;
    grundy_proof *proof = inquiry->proof;
    struct period period;
    if (proof->by || inquiry->wants_automaton || !game->class->find_period)
        return true;
    if (!game_seek_period(game, game_lone_need(game, inquiry->need), patience, &period,
                          inquiry->error))
        return false;
    if (!period.prover->class->proof)
        return true;
    if (period.proved) {
        inquiry->prover = period.prover;
        proof->by = GRUNDY_BY_PERIOD;
        proof->period = public_period(&period, game->width);
    } else if (period.why_not) {
        const char *hunted = inquiry->proved.reason; /* that points into the user's lines */
        snprintf(proof->reason, sizeof proof->reason, "%s", hunted ? hunted : period.why_not);
    } else {
        snprintf(proof->reason, sizeof proof->reason, "no period was proved up to %" PRIu64 "; %s",
                 period.searched_to, bound_advice(period.bound));
    }
    return true;
}

static bool try_automaton(struct inquiry *inquiry)
{
    grundy_proof *proof = inquiry->proof;
    if (proof->by || !inquiry->game->class->find_automaton)
        return true;
    if (!game_automaton(inquiry->game, inquiry->need, &inquiry->proved, inquiry->error))
        return false;
    const struct automaton *automaton = inquiry->proved.automaton;
    if (!automaton) {
        snprintf(proof->reason, sizeof proof->reason, "%s", inquiry->proved.reason);
        return true;
    }
    proof->by = GRUNDY_BY_AUTOMATON;
    proof->base =
        automaton->all->digits.is_fibonacci ? GRUNDY_FIBONACCI : automaton->all->digits.radix;
    proof->nstates = automaton->nstates;
    return true;
}

static bool inquire(struct inquiry *inquiry, enum need need)
{
    inquiry->need = need;
    *inquiry->proof =
        (grundy_proof){.sequence = need == NEED_VALUE ? GRUNDY_VALUES : GRUNDY_OUTCOMES};
    const bool inquired =
        try_theorem(inquiry) || (try_period(inquiry, SHORT_PATIENCE) && try_automaton(inquiry) &&
                                 try_period(inquiry, UINT64_MAX));
    if (inquiry->proof->by)
        *inquiry->proof->reason = 0;
    return inquired;
}

static bool certify(const struct inquiry *inquiry, grundy_output certificate)
{
    const struct game *game = inquiry->game;
    const grundy_method by = inquiry->proof->by;
    struct sink sink = {.write = certificate.write, .context = certificate.context};
    if (!certificate.write || !by)
        return true;
    if (by == GRUNDY_BY_THEOREM ||
        (by == GRUNDY_BY_PERIOD && !game_has_own_periods(inquiry->prover)))
        return fail(inquiry->error, GRUNDY_BAD_ARGUMENT,
                    "%s has no certificate; leave out --certificate",
                    by == GRUNDY_BY_THEOREM ? "this game is proved by a theorem, which"
                                            : "the period that proves this game");
    if (by == GRUNDY_BY_AUTOMATON)
        certificate_put_automaton(&sink, game, &inquiry->proved);
    return sink_close(&sink,
                      by == GRUNDY_BY_AUTOMATON ||
                          certificate_write(&sink, inquiry->prover, inquiry->need, inquiry->error),
                      inquiry->error);
}

static void show_figures(struct sink *sink, const char *name, const uint64_t *figures,
                         unsigned count)
{
    sink_put(sink, "%s:", name);
    for (unsigned i = 0; i < count; i++)
        sink_put(sink, " %" PRIu64, figures[i]);
    sink_put(sink, "\n");
}

static void show(struct sink *sink, const char *text, enum need need, const grundy_proof *proof)
{
    sink_put(sink, "game: %s\nproved: %s\n", text, proof->by ? need_name(need) : "nothing");
    switch (proof->by) {
    case GRUNDY_UNPROVED:
        sink_put(sink, "reason: %s\n", proof->reason);
        break;
    case GRUNDY_BY_AUTOMATON:
        sink_put(sink,
                 proof->base == GRUNDY_FIBONACCI ? "by: automaton\ndigits: fibonacci\n"
                                                 : "by: automaton\ndigits: %u\n",
                 proof->base);
        show_figures(sink, "states", &proof->nstates, 1);
        break;
    case GRUNDY_BY_PERIOD:
        sink_put(sink, "by: period\n");
        show_figures(sink, "preperiod", proof->period.preperiod, proof->period.ncounters);
        show_figures(sink, "period", proof->period.period, proof->period.ncounters);
        break;
    case GRUNDY_BY_THEOREM:
        sink_put(sink, "by: theorem\n");
    }
}

static bool check_request(const struct settings *settings, const struct game *game,
                          grundy_error *error)
{
    const enum print print = sequence_print(settings);
    if (print != PRINT_GRUNDY && print != PRINT_OUTCOME)
        return fail(error, GRUNDY_BAD_ARGUMENT, "a proof is of --print grundy or outcome");
    if (settings->format == FORMAT_DOT && !game->class->find_automaton)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--format dot draws an automaton, and those are sought only for move lines");
    return game_can_print(game, print, error);
}

bool report_proof(const struct settings *settings, struct game *game, const char *text,
                  struct sink *sink, grundy_output certificate, grundy_proof *proof,
                  grundy_error *error)
{
    struct inquiry inquiry = {game, settings->format == FORMAT_DOT, .proof = proof, .error = error};
    if (!check_request(settings, game, error) ||
        !inquire(&inquiry, need_of_print(sequence_print(settings))))
        return false;
    if (!proof->by && !settings->has_print && inquiry.need == NEED_VALUE &&
        !inquire(&inquiry, NEED_OUTCOME))
        return false;
    if (!certify(&inquiry, certificate))
        return false;
    if (inquiry.wants_automaton)
        return !proof->by || dot_write_automaton(sink, game, &inquiry.proved, error);
    show(sink, text, inquiry.need, proof);
    return true;
}
