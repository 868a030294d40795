#include "cli/completion.h"

#include "cli/options.h"

/* All that follows from the tables is in _grundy_describe, which is written before this. */
static const char functions[] =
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
        if (!kind->file_mark || *kind->file_mark)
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
        if (spec->commands & command->bit)
            output_printf(output, " --%s", spec->name);
    output_printf(output, "'\n        values=(");
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (spec->commands & command->bit && spec->argument)
            put_values(output, option_in(command, spec));
    output_printf(output, " )\n        many_games=%s ;;\n",
                  strstr(command->operands, "GAME...") ? "yes" : "''");
}

void completion_write(struct output *output)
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
    output_printf(output, "    esac\n}\n\n%s", functions);
}
