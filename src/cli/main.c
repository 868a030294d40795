#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/job.h"
#include "cli/protocols.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"

/* To a contest system, success is a verdict, and no help text may give one. */
static enum exit_status status_of_help(bool is_shown, enum protocol protocol)
{
    return exit_status_of(is_shown && protocol == PROTOCOL_OWN);
}

static enum exit_status run_command(const struct command *command, enum protocol protocol, int argc,
                                    char **argv, grundy_error *error)
{
    struct invocation invocation;
    bool wants_xml = protocol == PROTOCOL_TESTLIB && protocol_take_appes(&argc, argv);
    if (!arguments_parse(&invocation, command, argc, argv, error))
        return EXIT_TROUBLE;
    invocation.wants_xml = wants_xml;
    if (invocation.protocol != protocol)
        return exit_status_of(
            fail(error, GRUNDY_BAD_ARGUMENT, "give --protocol once, before the other options"));
    if (option_value(&invocation, "help"))
        return status_of_help(help_show(TOPIC_USAGE, command, error), protocol);
    return command->run ? command->run(&invocation, error)
                        : job_run(&invocation, command->work, error);
}

static enum exit_status run(enum protocol protocol, int argc, char **argv, grundy_error *error)
{
    if (argc < 2)
        return exit_status_of(fail(error, GRUNDY_BAD_ARGUMENT,
                                   "no command; try `grundy %s`, or `grundy --help`",
                                   solve_command.example + strlen("grundy ")));
    const char *word = argv[1];
    unsigned topic = TOPIC_MAN;
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help"))
        return status_of_help(
            help_show(TOPIC_USAGE, argc > 2 ? command_named(argv[2]) : NULL, error), protocol);
    if (!strcmp(word, "--version"))
        return status_of_help(help_show(TOPIC_VERSION, NULL, error), protocol);
    if (!strcmp(word, "--generate"))
        return status_of_help(
            choose_name("generate", argc > 2 ? argv[2] : "", "man|bash", &topic, error) &&
                help_show(topic, NULL, error),
            protocol);
    if (command_named(word))
        return run_command(command_named(word), protocol, argc - 1, argv + 1, error);
    return exit_status_of(fail(error, GRUNDY_BAD_ARGUMENT,
                               "there is no command '%.60s'; `grundy --help` lists them", word));
}

/* A file must not get a standard stream's number. Opened the wrong way, the stream still fails. */
static void occupy_closed_streams(void)
{
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++)
        if (fcntl(number, F_GETFD) < 0)
            (void)open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    grundy_error error = {0};
    occupy_closed_streams();
    file_unbuffer_if_live(stdin);
    enum protocol protocol = protocol_of(argc, argv);
    signals_install(protocol_exit_code(protocol, EXIT_TROUBLE));
    enum exit_status status = run(protocol, argc, argv, &error);
    if (status == EXIT_TROUBLE && *error.message)
        terminal_say(error.message);
    signals_allow_exit();
    return protocol_exit_code(protocol, status);
}
