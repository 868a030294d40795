#include "cli/help.h"

#include "base/choose_name.h"
#include "cli/completion.h"
#include "cli/manual.h"
#include "cli/options.h"
#include "cli/system/output.h"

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
        if (spec->commands & command->bit)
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

bool help_show(const struct command *command, grundy_error *error)
{
    struct output output;
    bool opened = output_open(&output, NULL, error);
    if (command)
        show_command(&output, command);
    else
        show_program(&output);
    return output_close(&output, opened, error);
}

bool help_show_version(grundy_error *error)
{
    struct output output;
    bool opened = output_open(&output, NULL, error);
    output_printf(&output, "grundy %s\nkernels:", grundy_version());
    for (size_t i = 0; grundy_kernel_at(i); i++)
        output_printf(&output, " %s", grundy_kernel_at(i));
    output_printf(&output, "\ndefault kernel: %s\n", default_kernel());
    return output_close(&output, opened, error);
}

bool help_generate(const char *kind, grundy_error *error)
{
    static const char *const kinds[] = {"man", "bash", NULL};
    unsigned index = 0;
    if (!choose_name("generate", kind ? kind : "", kinds, &index, error))
        return false;
    struct output output;
    bool opened = output_open(&output, NULL, error);
    (index == 0 ? manual_write_page : completion_write)(&output);
    return output_close(&output, opened, error);
}
