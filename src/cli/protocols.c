#include "cli/protocols.h"

#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "cli/arguments.h"
#include "cli/system/output.h"
#include "cli/system/terminal.h"

enum protocol protocol_of(int argc, char *const *argv)
{
    static const char option[] = "--protocol";
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        size_t nbytes = strcspn(argv[i], "=");
        const char *value = argv[i][nbytes] ? argv[i] + nbytes + 1 : argv[i + 1];
        if (nbytes >= strlen("--pro") && !strncmp(argv[i], option, nbytes) && value)
            return !strcmp(value, "testlib")  ? PROTOCOL_TESTLIB
                   : !strcmp(value, "kattis") ? PROTOCOL_KATTIS
                   : !strcmp(value, "cms")    ? PROTOCOL_CMS
                                              : PROTOCOL_OWN;
    }
    return PROTOCOL_OWN;
}

bool protocol_take_appes(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (!strcasecmp(argv[i], "-appes")) {
            memmove(argv + i, argv + i + 1, (size_t)((*argc)-- - i) * sizeof *argv);
            return true;
        }
    }
    return false;
}

int protocol_exit_code(enum protocol protocol, enum exit_status status)
{
    static const int codes[][4] = {[PROTOCOL_OWN] = {0, 1, 2, 1},
                                   [PROTOCOL_TESTLIB] = {0, 1, 3, 2},
                                   [PROTOCOL_KATTIS] = {42, 43, 2, 43},
                                   [PROTOCOL_CMS] = {0, 0, 2, 0}};
    return codes[protocol][status];
}

struct files {
    const char *input, *output, *answer;
};

static bool is_pipe(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

/* White space and a byte-order mark at most. A pipe is left alone: it can be read only once. */
static bool is_blank(const char *path)
{
    FILE *file = is_pipe(path) ? NULL : fopen(path, "re");
    if (!file)
        return false;
    int byte = 0;
    while ((byte = getc(file)) > 0 && strchr(" \t\r\n\xef\xbb\xbf", byte))
        continue;
    bool is_at_end = feof(file);
    (void)fclose(file);
    return is_at_end;
}

/* The input must be sound, and the jury's answer right, if one is given. */
static bool check_jury(grundy_game *game, struct files files, struct buffer *message,
                       grundy_error *error)
{
    const grundy_input input = {.path = files.input};
    grundy_finding finding = GRUNDY_RIGHT;
    if (is_pipe(files.input))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "INPUT is read twice, so it cannot be a pipe; save it in a file");
    if (is_blank(files.answer))
        return !grundy_eval(game, &input, 1, NULL, (grundy_output){0}, NULL, error);
    return !grundy_check(game, input, (grundy_input){.path = files.answer}, NULL,
                         output_to_text(message), &finding, NULL, error) &&
           (finding == GRUNDY_RIGHT ||
            fail(error, GRUNDY_BAD_INPUT, "the jury's answer is not right: %.*s",
                 (int)strcspn(message->bytes, "\n"), message->bytes));
}

/* The jury's files come first. Once they are right, any fault of form is the contestant's. */
static enum exit_status judge(grundy_game *game, struct files files, struct buffer *message,
                              grundy_error *error)
{
    const grundy_output report = output_to_text(message);
    grundy_finding finding = GRUNDY_RIGHT;
    if (!check_jury(game, files, message, error))
        return EXIT_TROUBLE;
    message->nbytes = 0;
    grundy_input output = {.path = files.output};
    bool is_missing = output.path && access(output.path, F_OK) != 0;
    grundy_status status = grundy_check(game, (grundy_input){.path = files.input}, output, NULL,
                                        report, &finding, NULL, error);
    if (!is_missing && status != GRUNDY_BAD_INPUT)
        return exit_status_for(status, finding);
    return buffer_printf(message, "%s\n", error->message) || fail_memory(error) ? EXIT_MALFORMED
                                                                                : EXIT_TROUBLE;
}

static void put_xml(struct output *output, enum exit_status status, const char *text)
{
    static const char *const outcomes[] = {"accepted", "wrong-answer", "fail",
                                           "presentation-error"};
    output_printf(output,
                  "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
                  outcomes[status]);
    for (const unsigned char *at = (const void *)text; *at; at++) {
        if (*at < ' ' || *at > '~')
            output_printf(output, "%c", *at == '\n' ? ' ' : '?');
        else
            output_printf(output, strchr("&<>\"", *at) ? "&#%d;" : "%c", *at);
    }
    output_printf(output, "</result>\n");
}

static bool write_report(const char *path, bool as_xml, enum exit_status status, const char *text,
                         grundy_error *error)
{
    if (!as_xml)
        return output_save(path, text, error);
    struct output output;
    bool opened = output_open(&output, path, error);
    put_xml(&output, status, text);
    return output_close(&output, opened, error);
}

/* The report is written even after an error that comes before these files are opened. */
static bool spare_files(struct invocation *invocation, struct files files, const char *report,
                        grundy_error *error)
{
    return !report || (options_add(invocation, "output", report, error) &&
                       !grundy_spare_input(files.input, invocation->options, error) &&
                       !grundy_spare_input(files.output, invocation->options, error) &&
                       !grundy_spare_input(files.answer, invocation->options, error));
}

/* Kattis sends the output to standard input. */
static struct files files_of(const struct invocation *invocation)
{
    char *const *operands = invocation->operands;
    return invocation->protocol == PROTOCOL_TESTLIB
               ? (struct files){operands[1], operands[2], operands[3]}
               : (struct files){operands[1],
                                invocation->protocol == PROTOCOL_CMS ? operands[3] : NULL,
                                operands[2]};
}

static bool read_operands(struct invocation *invocation, struct buffer *report, grundy_error *error)
{
    char *const *operands = invocation->operands;
    const size_t count = invocation->noperands;
    if (invocation->protocol == PROTOCOL_TESTLIB) {
        if (count < 4 || count > 5)
            return fail(error, GRUNDY_BAD_ARGUMENT,
                        "usage: grundy check --protocol testlib GAME INPUT OUTPUT ANSWER [REPORT "
                        "[-appes]]");
        return count == 4 || buffer_printf(report, "%s", operands[4]) || fail_memory(error);
    }
    if (invocation->protocol == PROTOCOL_CMS)
        return count == 4 || fail(error, GRUNDY_BAD_ARGUMENT,
                                  "usage: grundy check --protocol cms GAME INPUT ANSWER OUTPUT");
    if (count < 4)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "usage: grundy check --protocol kattis GAME INPUT ANSWER FEEDBACK_DIR [ARGUMENT...]");
    for (size_t i = 4; i < count; i++) {
        const char *option = !strcmp(operands[i], "case_sensitive")           ? "exact"
                             : !strcmp(operands[i], "space_change_sensitive") ? "exact-spaces"
                                                                              : NULL;
        if (option && !options_add(invocation, option, "yes", error))
            return false;
    }
    return buffer_printf(report, "%s/judgemessage.txt", operands[3]) || fail_memory(error);
}

/* CMS shows the message to the contestant, so it must not tell a right answer. */
static const char *for_contestant(enum exit_status status, const char *message)
{
    return status == EXIT_YES ? message
           : status == EXIT_MALFORMED
               ? "wrong: the output is missing, or not in the form asked for\n"
               : "wrong: an answer is not right\n";
}

enum exit_status protocol_check(struct invocation *invocation, grundy_error *error)
{
    const struct files files = files_of(invocation);
    struct buffer report = {0};
    struct buffer message = {0};
    grundy_game *game = NULL;
    enum exit_status status = EXIT_TROUBLE;
    if (read_operands(invocation, &report, error) &&
        spare_files(invocation, files, report.bytes, error) &&
        open_game(&game, invocation, invocation->operands[0], error))
        status = judge(game, files, &message, error);
    const char *text = status == EXIT_TROUBLE ? error->message : message.bytes;
    grundy_error later; /* only the first error is reported */
    if (status != EXIT_TROUBLE)
        terminal_put(invocation->protocol == PROTOCOL_CMS ? for_contestant(status, text) : text);
    bool may_report =
        report.nbytes && (status != EXIT_TROUBLE || error->status != GRUNDY_INPUT_IS_OUTPUT);
    if (may_report && !write_report(report.bytes, invocation->wants_xml, status, text,
                                    status == EXIT_TROUBLE ? &later : error))
        status = EXIT_TROUBLE;
    if (invocation->protocol == PROTOCOL_CMS && status != EXIT_TROUBLE &&
        !output_save(NULL, status == EXIT_YES ? "1.0\n" : "0.0\n", error))
        status = EXIT_TROUBLE;
    grundy_close(game);
    buffer_free(&report);
    buffer_free(&message);
    return status;
}
