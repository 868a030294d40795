/* What the commands solve, table, plot, period and prove write about a game. It must be held. */
#ifndef REPORTS_REPORTS_H
#define REPORTS_REPORTS_H

#include "output/sink.h"

bool report_rules(const struct game *game, struct sink *sink, grundy_error *error);
bool report_position(const struct settings *settings, struct game *game,
                     const struct position *position, struct sink *sink, grundy_error *error);
bool report_table(const struct settings *settings, struct game *game, struct sink *sink,
                  grundy_error *error);

/* What `table --print count` writes. */
struct counts {
    uint128 positions, outcomes[NOUTCOMES];
};

bool count_outcomes(const struct settings *settings, struct game *game, struct counts *counts,
                    grundy_error *error);

/* A script for gnuplot, or for dot if the game lists its options. */
bool report_picture(const struct settings *settings, struct game *game, const char *title,
                    struct sink *sink, grundy_error *error);

void report_period_heading(const struct settings *settings, struct sink *sink);
/* `text` is the GAME. `certificate` may have no writer. */
bool report_period(const struct settings *settings, struct game *game, const char *text,
                   struct sink *sink, grundy_output certificate, bool *is_proved,
                   grundy_error *error);

grundy_period public_period(const struct period *period, unsigned width);

/* Likewise. */
bool report_proof(const struct settings *settings, struct game *game, const char *text,
                  struct sink *sink, grundy_output certificate, grundy_proof *proof,
                  grundy_error *error);

void certificate_put_automaton(struct sink *sink, const struct game *game,
                               const struct proved_automaton *proved);

/* The game must have a proof for this need. */
bool certificate_write(struct sink *sink, const struct game *game, enum need need,
                       grundy_error *error);

/* Quotes the text if it needs it, and returns the end. Needs room for twice the text, and 2. */
char *put_csv_cell(char *out, const char *text);

#endif
