#include "cli/manual.h"

#include <string.h>

#include "cli/options.h"

/* Writes text as roff. */
static void put_text(struct output *output, const char *text)
{
    for (; *text; text++) {
        if (*text == '-' || *text == '\'')
            output_printf(output, *text == '-' ? "\\-" : "\\(aq");
        else
            output_printf(output, "%c", *text);
    }
}

static void put_line(struct output *output, const char *request, const char *text)
{
    output_printf(output, "%s", request);
    put_text(output, text);
    output_printf(output, "\n");
}

static void put_entry(struct output *output, const char *term, const char *text)
{
    put_line(output, ".TP\n.B ", term);
    put_line(output, "", text);
}

static void put_options(struct output *output)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        char term[OPTION_TERM_NBYTES];
        option_spell(term, spec);
        put_entry(output, term, spec->help);
        const char *joint = ".br\nFor";
        for (const struct command *const *command = commands; *command; command++) {
            if (!(spec->commands & (*command)->bit))
                continue;
            output_printf(output, "%s %s", joint, (*command)->name);
            joint = ",";
            const char *choices = option_in(*command, spec).argument;
            if (choices && strcmp(choices, spec->argument) != 0) {
                output_printf(output, " (only ");
                put_text(output, choices);
                output_printf(output, ")");
            }
        }
        output_printf(output, ".\n");
    }
}

void manual_write_page(struct output *output)
{
    const grundy_game_kind *kind = NULL;
    output_printf(
        output,
        ".TH GRUNDY 1 \"\" \"grundy %s\"\n.nh\n.ad l\n.SH NAME\ngrundy \\- who wins an impartial "
        "game, with what "
        "Grundy value, and by which move\n.SH SYNOPSIS\n.B grundy\n"
        "COMMAND GAME [ARGUMENT...] [OPTION...]\n.SH DESCRIPTION\n"
        "Two players alternate, and the one who cannot move loses. A query file has a position on "
        "each line, or one of the other layouts.\nNumbers may have any length wherever a "
        "period is proved; nothing is answered from an unproved pattern.\n.SH COMMANDS\n",
        grundy_version());
    for (const struct command *const *command = commands; *command; command++) {
        char term[OPTION_TERM_NBYTES];
        snprintf(term, sizeof term, "%s %s", (*command)->name, (*command)->operands);
        put_entry(output, term, (*command)->summary);
    }
    output_printf(output, ".SH GAMES\n");
    for (size_t i = 0; (kind = grundy_game_kind_at(i)); i++)
        put_entry(output, kind->usage, kind->summary);
    output_printf(output, ".SH OPTIONS\n");
    put_options(output);
    output_printf(
        output,
        ".SH EXIT STATUS\n0 for success; 1 if check, validate or stress found a fault, or period "
        "proved none; 2 for an error.\n.SH EXAMPLES\n.nf\n");
    for (const struct command *const *command = commands; *command; command++)
        put_line(output, "", (*command)->example);
    output_printf(output, ".fi\n.SH SEE ALSO\nThe full manual is in share/doc/grundy, under the "
                          "installation's prefix.\n");
}
