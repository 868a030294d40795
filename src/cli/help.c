#include "cli/help.h"

#include "cli/system/output.h"

#define LIST_COMMAND(name) &name##_command,
static const struct command *const commands[] = {EACH_COMMAND(LIST_COMMAND) NULL};

const struct command *command_named(const char *name)
{
    const struct command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

/* The option with the choices and help that it has in this command. */
static struct option_spec option_in(const struct command *command, const struct option_spec *spec)
{
    struct option_spec own = *spec;
    for (size_t i = 0; i < MAX_NARROWINGS; i++) {
        const struct narrowing *narrowing = &command->narrowings[i];
        if (narrowing->option && !strcmp(narrowing->option, spec->name)) {
            own.argument = narrowing->choices;
            own.help = narrowing->help ? narrowing->help : spec->help;
        }
    }
    return own;
}

enum { OPTION_TERM_NBYTES = 100 };

/* Such as "-j, --threads N". */
static void option_spell(char term[OPTION_TERM_NBYTES], const struct option_spec *spec)
{
    char letter[] = {'-', spec->letter, ',', ' ', 0};
    const char *argument = spec->argument ? spec->argument : "";
    snprintf(term, OPTION_TERM_NBYTES, "%s--%s%s%s", spec->letter ? letter : "", spec->name,
             *argument && *argument != '[' ? " " : "", argument);
}

enum { TERM_COLUMNS = 24 };

static void show_row(struct output *output, const char *term, const char *text)
{
    if (strlen(term) >= TERM_COLUMNS) {
        output_printf(output, "  %s\n", term);
        term = "";
    }
    output_printf(output, "  %-*s%s\n", TERM_COLUMNS, term, text);
}

static void show_option(struct output *output, struct option_spec spec)
{
    char term[OPTION_TERM_NBYTES];
    option_spell(term, &spec);
    show_row(output, term, spec.help);
}

static void show_command(struct output *output, const struct command *command)
{
    output_printf(output, "Usage: grundy %s %s [OPTION...]\n\n%s\n\nOptions:\n", command->name,
                  command->operands, command->summary);
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (option_is_for(spec, command->name))
            show_option(output, option_in(command, spec));
    output_printf(output, "\nExample:\n  %s\n\n`grundy --help` lists the games.\n",
                  command->example);
}

static void show_program(struct output *output)
{
    const grundy_game_kind *kind = NULL;
    output_printf(output, "Usage: grundy COMMAND GAME [ARGUMENT...] [OPTION...]\n\n"
                          "Says who wins an impartial game, with what Grundy value, and by which "
                          "move.\n\nCommands:\n");
    for (const struct command *const *command = commands; *command; command++)
        output_printf(output, "  %-10s%s\n", (*command)->name, (*command)->summary);
    output_printf(output, "\nGames:\n");
    for (size_t i = 0; (kind = grundy_game_kind_at(i)); i++)
        show_row(output, kind->usage, kind->summary);
    output_printf(output,
                  "\nExample:\n  %s\n\n`grundy COMMAND --help` lists a command's options, and "
                  "`grundy --version` the kernels.\n"
                  "Exit status: 0 success, 1 a negative result, 2 an error.\n",
                  solve_command.example);
}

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
    for (const struct option_spec *spec = option_specs; spec->commands; spec++) {
        char term[OPTION_TERM_NBYTES];
        option_spell(term, spec);
        put_entry(output, term, spec->help);
        const char *joint = ".br\nFor";
        for (const struct command *const *command = commands; *command; command++) {
            if (!option_is_for(spec, (*command)->name))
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

static void show_manual_page(struct output *output)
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
        "or prove proved nothing; 2 for an error.\n.SH EXAMPLES\n.nf\n");
    for (const struct command *const *command = commands; *command; command++)
        put_line(output, "", (*command)->example);
    output_printf(output, ".fi\n.SH SEE ALSO\nThe full manual is in share/doc/grundy, under the "
                          "installation's prefix.\n");
}

/* All that follows from the tables is in _grundy_describe, which is written before this. */
static const char bash_functions[] =
    "# The files that can follow $1 in the word $2, with a slash after each folder.\n"
    "_grundy_files() (\n"
    "    local file path=${2#\"$1\"}\n"
    "    set +f\n"
    "    shopt -s nullglob\n"
    "    shopt -u failglob\n"
    "    [[ $path != \\~/* ]] || path=$HOME${path#\\~}\n"
    "    for file in \"$path\"*; do\n"
    "        [[ ! -d $file ]] || file+=/\n"
    "        printf '%s\\0' \"$1$file\"\n"
    "    done\n"
    ")\n"
    "\n"
    "# Prints each whole word that could stand for the last argument.\n"
    "_grundy_candidates() {\n"
    "    local commands games marks options='' many_games='' option='' noperands=0\n"
    "    local word=${*: -1} head='' choices='' each\n"
    "    local -A values=()\n"
    "    _grundy_describe \"$1\"\n"
    "    for each in \"${@:2:$# > 1 ? $# - 2 : 0}\"; do\n"
    "        if [[ $option ]]; then option=\n"
    "        elif [[ $each != -?* ]]; then noperands=$((noperands + 1))\n"
    "        elif [[ ${values[$each]+set} ]]; then option=$each\n"
    "        fi\n"
    "    done\n"
    "    if (($# == 1)); then choices=$commands\n"
    "    elif [[ $option ]]; then choices=${values[$option]}\n"
    "    elif [[ $word == --*=* ]]; then\n"
    "        head=${word%%=*}=\n"
    "        choices=${values[$head]-${values[${head%=}]-}}\n"
    "    elif [[ $word == -* ]]; then choices=$options\n"
    "    elif [[ $noperands == 0 || $many_games ]]; then\n"
    "        choices=\"$games $marks\"\n"
    "        for each in $marks; do\n"
    "            [[ $word != \"$each\"* ]] || _grundy_files \"$each\" \"$word\"\n"
    "        done\n"
    "    fi\n"
    "    for each in $choices; do\n"
    "        [[ $head$each != \"$word\"* || $each == \"$word\" && $each == *[![:alnum:]] ]] ||\n"
    "            printf '%s\\0' \"$head$each\"\n"
    "    done\n"
    "}\n"
    "\n"
    "# Bash cuts words at : and =, so they come from the line itself, where a dot marks the\n"
    "# cursor. Only the last piece, $2, is replaced.\n"
    "# shellcheck disable=SC2162\n"
    "_grundy() {\n"
    "    local IFS=$' \\t\\n' words piece kept each\n"
    "    read -a words <<<\"${COMP_LINE:0:COMP_POINT}.\"\n"
    "    read piece <<<\"$2.\"\n"
    "    kept=${words[-1]%\"$piece\"}\n"
    "    words[-1]=${words[-1]%.}\n"
    "    COMPREPLY=()\n"
    "    while IFS= read -r -d '' each; do\n"
    "        printf -v each %q \"${each#\"$kept\"}\"\n"
    "        COMPREPLY+=(\"$each\")\n"
    "    done < <(_grundy_candidates \"${words[@]:1}\")\n"
    "    [[ ${COMPREPLY[*]} != *[![:alnum:]] ]] || compopt -o nospace 2>/dev/null\n"
    "}\n"
    "complete -o default -F _grundy grundy\n";

static void put_games(struct output *output)
{
    const grundy_game_kind *kind = NULL;
    output_printf(output, "    games='");
    for (size_t i = 0; (kind = grundy_game_kind_at(i)); i++) {
        if (kind->file_mark ? *kind->file_mark : !strchr(kind->prefix, ' '))
            output_printf(output, " %s", kind->prefix);
        for (const char *const *variant = kind->variants; variant && *variant; variant++)
            output_printf(output, " %s%s", kind->prefix, *variant);
    }
    output_printf(output, "'\n    marks='");
    for (size_t i = 0; (kind = grundy_game_kind_at(i)); i++)
        if (kind->file_mark)
            output_printf(output, " %s%s", kind->prefix, kind->file_mark);
    output_printf(output, "'\n");
}

/* An optional value, as in "[=json]", can only follow an equals sign, so its key has one. */
static void put_values(struct output *output, struct option_spec spec)
{
    bool is_optional = *spec.argument == '[';
    if (spec.letter)
        output_printf(output, " [-%c]=''", spec.letter);
    output_printf(output, " [--%s%s]='", spec.name, is_optional ? "=" : "");
    if (is_optional || strchr(spec.argument, '|'))
        for (const char *at = spec.argument; *at; at++)
            output_printf(output, "%c", strchr("[=|]", *at) ? ' ' : *at);
    output_printf(output, "'");
}

static void put_command(struct output *output, const struct command *command)
{
    output_printf(output, "    %s)\n        options='", command->name);
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (option_is_for(spec, command->name))
            output_printf(output, " --%s", spec->name);
    output_printf(output, "'\n        values=(");
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (option_is_for(spec, command->name) && spec->argument)
            put_values(output, option_in(command, spec));
    output_printf(output, " )\n        many_games=%s ;;\n",
                  strstr(command->operands, "GAME...") ? "yes" : "''");
}

static void show_completion(struct output *output)
{
    output_printf(output, "# shellcheck shell=bash\n_grundy_describe() {\n"
                          "    commands='--help --version");
    for (const struct command *const *command = commands; *command; command++)
        output_printf(output, " %s", (*command)->name);
    output_printf(output, "'\n");
    put_games(output);
    output_printf(output, "    case $1 in\n");
    for (const struct command *const *command = commands; *command; command++)
        put_command(output, *command);
    output_printf(output, "    esac\n}\n\n%s", bash_functions);
}

static void show_version(struct output *output)
{
    output_printf(output, "grundy %s\nkernels:", grundy_version());
    for (size_t i = 0; grundy_kernel_at(i); i++)
        output_printf(output, " %s", grundy_kernel_at(i));
    output_printf(output, "\ndefault kernel: %s\n", default_kernel());
}

bool help_show(enum topic topic, const struct command *command, grundy_error *error)
{
    static void (*const shows[])(struct output *) = {show_manual_page, show_completion,
                                                     show_program, show_version};
    struct output output;
    bool opened = output_open(&output, NULL, error);
    if (command)
        show_command(&output, command);
    else
        shows[topic](&output);
    return output_close(&output, opened, error);
}
