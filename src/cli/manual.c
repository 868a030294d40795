#include "cli/manual.h"

#include "cli/options.h"

/* Writes a line of text as roff. */
static void put_line(struct output *output, const char *request, const char *text)
{
    output_printf(output, "%s", request);
    for (; *text; text++) {
        if (*text == '-' || *text == '\'')
            output_printf(output, *text == '-' ? "\\-" : "\\(aq");
        else
            output_printf(output, "%c", *text);
    }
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
            if (spec->commands & (*command)->bit) {
                output_printf(output, "%s %s", joint, (*command)->name);
                joint = ",";
            }
        }
        output_printf(output, ".\n");
    }
}

void manual_write_page(struct output *output)
{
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
    for (const struct catalog_entry *entry = catalog; entry->prefix; entry++)
        put_entry(output, entry->usage, entry->summary);
    output_printf(output, ".SH OPTIONS\n");
    put_options(output);
    output_printf(output,
                  ".SH EXIT STATUS\n0 for success; 1 if check found a wrong answer or period "
                  "proved none; 2 for an error.\n.SH EXAMPLES\n.nf\n");
    for (const struct command *const *command = commands; *command; command++)
        put_line(output, "", (*command)->example);
    output_printf(output, ".fi\n.SH SEE ALSO\nThe full manual is in share/doc/grundy, under the "
                          "installation's prefix.\n");
}

static void put_choices(struct output *output)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (!spec->argument || !strchr(spec->argument, '|'))
            continue;
        output_printf(output, "    --%s) words='", spec->name);
        for (const char *at = spec->argument; *at; at++)
            output_printf(output, "%c", *at == '|' ? ' ' : *at);
        output_printf(output, "' ;;\n");
    }
}

static void put_option_names(struct output *output)
{
    for (const struct command *const *command = commands; *command; command++) {
        output_printf(output, "    %s,-*) words='", (*command)->name);
        for (const struct option_spec *spec = option_specs; spec->name; spec++)
            if (spec->commands & (*command)->bit)
                output_printf(output, " --%s", spec->name);
        output_printf(output, "' ;;\n");
    }
}

void manual_write_completion(struct output *output)
{
    /* Bash cuts words at colons, so the words come from the line itself. */
    output_printf(output, "# shellcheck shell=bash\n_grundy() {\n"
                          "    local line=${COMP_LINE:0:COMP_POINT} before words=\n"
                          "    local word=${line##* }\n"
                          "    read -ra before <<<\"${line%%\"$word\"}\"\n"
                          "    case ${#before[@]} in\n    1) words='--help --version");
    for (const struct command *const *command = commands; *command; command++)
        output_printf(output, " %s", (*command)->name);
    output_printf(output, "' ;;\n    2) words='sub:squares sub:primes sub:fibonacci");
    for (const struct catalog_entry *entry = catalog; entry->prefix; entry++)
        output_printf(output, " %s", entry->prefix);
    output_printf(output, "' ;;\n    esac\n    case ${before[1]:-},$word in\n");
    put_option_names(output);
    output_printf(output, "    esac\n    case ${before[-1]} in\n");
    put_choices(output);
    output_printf(output, "    esac\n"
                          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                          "    [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace 2>/dev/null\n"
                          "    [[ $word != *:* ]] || COMPREPLY=(\"${COMPREPLY[@]#*:}\")\n"
                          "}\ncomplete -o default -F _grundy grundy\n");
}
