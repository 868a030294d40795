#include "cli/system/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/system/descriptor.h"
#include "cli/system/path.h"
#include "cli/system/terminal.h"

static bool is_standard(const char *path)
{
    return !path || !strcmp(path, "-");
}

static bool find_file(const char *path, struct stat *status)
{
    return (is_standard(path) ? fstat(STDOUT_FILENO, status) : stat(path, status)) == 0;
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool find_folder(const char *path, struct stat *status)
{
    char folder[PATH_MAX];
    return stat(path_folder(folder, path), status) == 0;
}

bool outputs_clash(const char *path, const char *other_path)
{
    struct stat one;
    struct stat other;
    if (find_file(path, &one) && find_file(other_path, &other))
        return same_file(&one, &other) && !S_ISCHR(one.st_mode);
    return !is_standard(path) && !is_standard(other_path) &&
           !strcmp(path_last_name(path), path_last_name(other_path)) && find_folder(path, &one) &&
           find_folder(other_path, &other) && same_file(&one, &other);
}

static bool open_by_name(struct output *output, const char *path, grundy_error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && lstat(path, &old) == 0)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s is a link that leads nowhere; name the file itself", path);
    output->descriptor = exists && !S_ISREG(old.st_mode)
                             ? open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY)
                             : replacement_open(&output->replacement, path, exists ? &old : NULL);
    return output->descriptor >= 0 || fail_system(error, errno, "write", path);
}

bool output_open(struct output *output, const char *path, grundy_error *error)
{
    int inherited = is_standard(path) ? STDOUT_FILENO : descriptor_named(path);
    *output = (struct output){.name = is_standard(path) ? "standard output" : path,
                              .descriptor = inherited,
                              .is_inherited = inherited >= 0};
    if (!output->is_inherited && !open_by_name(output, path, error))
        return false;
    output->may_share_screen =
        isatty(output->descriptor) || lseek(output->descriptor, 0, SEEK_CUR) < 0;
    return true;
}

static void note_failure(struct output *output, int errnum)
{
    if (!output->errnum)
        output->errnum = errnum;
}

int output_write(void *context, const char *bytes, size_t nbytes)
{
    struct output *output = context;
    if (output->errnum || nbytes == 0)
        return output->errnum;
    if (output->replacement.temporary_path)
        output->errnum = replacement_write(&output->replacement, bytes, nbytes);
    else if (output->may_share_screen)
        output->errnum = terminal_write_results(output->descriptor, bytes, nbytes);
    else
        output->errnum = descriptor_write(output->descriptor, bytes, nbytes);
    return output->errnum;
}

void output_printf(struct output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!buffer_vprintf(&output->text, format, arguments))
        note_failure(output, ENOMEM);
    va_end(arguments);
}

bool output_close(struct output *output, bool succeeded, grundy_error *error)
{
    if (output->descriptor >= 0)
        output_write(output, output->text.bytes, output->text.nbytes);
    buffer_free(&output->text);
    if (output->replacement.temporary_path)
        note_failure(output, replacement_close(&output->replacement, succeeded && !output->errnum));
    else if (!output->is_inherited && output->descriptor >= 0 && close(output->descriptor) != 0)
        note_failure(output, errno);
    terminal_clear_progress();
    /* The reader has seen enough, as with `| head`. That is no news, even if SIGPIPE is ignored. */
    if (output->errnum == EPIPE)
        return fail(error, GRUNDY_SYSTEM_ERROR, "%s", "");
    return output->errnum ? fail_system(error, output->errnum, "write", output->name) : succeeded;
}

bool output_save(const char *path, const char *text, grundy_error *error)
{
    struct output output;
    bool opened = output_open(&output, path, error);
    output_printf(&output, "%s", text);
    return output_close(&output, opened, error);
}

static int append_text(void *text, const char *bytes, size_t nbytes)
{
    return buffer_printf(text, "%.*s", (int)nbytes, bytes) ? 0 : ENOMEM;
}

grundy_output output_to_text(struct buffer *text)
{
    return (grundy_output){append_text, text};
}
