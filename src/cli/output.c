#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/signals.h"
#include "cli/terminal.h"

static bool is_standard(const char *path)
{
    return !path || !strcmp(path, "-");
}

static bool find_file(const char *path, int standard_descriptor, struct stat *status)
{
    return (is_standard(path) ? fstat(standard_descriptor, status) : stat(path, status)) == 0;
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool output_spares(const char *output_path, const char *input_path, grundy_error *error)
{
    struct stat output;
    struct stat input;
    if (input_path && find_file(output_path, STDOUT_FILENO, &output) && S_ISREG(output.st_mode) &&
        find_file(input_path, STDIN_FILENO, &input) && same_file(&input, &output))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s is both an input and the output; write to another file",
                    is_standard(input_path) ? "standard input" : input_path);
    return true;
}

static int folder_nbytes(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool find_folder(const char *path, struct stat *status)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", folder_nbytes(path), path);
    return stat(folder, status) == 0;
}

bool outputs_clash(const char *path, const char *other_path)
{
    struct stat one;
    struct stat other;
    if (find_file(path, STDOUT_FILENO, &one) && find_file(other_path, STDOUT_FILENO, &other))
        return same_file(&one, &other) && !S_ISCHR(one.st_mode);
    return !is_standard(path) && !is_standard(other_path) &&
           !strcmp(path + folder_nbytes(path), other_path + folder_nbytes(other_path)) &&
           find_folder(path, &one) && find_folder(other_path, &other) && same_file(&one, &other);
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Opens a file beside the final one, to be renamed over it. `old` is NULL for a new file. */
static FILE *open_temporary(struct output *output, const struct stat *old)
{
    /* Replace what a link points to, not the link. */
    output->final_path = old ? realpath(output->name, NULL) : strdup(output->name);
    if (!output->final_path || (old && access(output->final_path, W_OK) != 0))
        return NULL;

    char *path = NULL;
    if (asprintf(&path, "%.*s.grundy-XXXXXX", folder_nbytes(output->final_path),
                 output->final_path) < 0)
        return NULL;
    int descriptor = signals_make_temporary(path);
    if (descriptor < 0) {
        free(path);
        return NULL;
    }
    output->temporary_path = path;
    /* File systems without permissions refuse this, and the answers matter more. */
    (void)fchmod(descriptor, old ? old->st_mode & 0777 : new_file_mode());
    return fdopen(descriptor, "w");
}

bool output_open(struct output *output, const char *path, grundy_error *error)
{
    *output = (struct output){.stream = stdout, .name = "standard output"};
    struct stat old;
    struct stat standard;
    bool exists = find_file(path, STDOUT_FILENO, &old);
    if (is_standard(path) ||
        (exists && !strncmp(path, "/dev/", 5) && find_file(NULL, STDOUT_FILENO, &standard) &&
         same_file(&old, &standard)))
        return true;
    output->name = path;
    output->stream = NULL;
    if (!exists && lstat(path, &old) == 0)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s is a link that leads nowhere; name the file itself", path);
    output->stream = exists && !S_ISREG(old.st_mode) ? fopen(path, "we")
                                                     : open_temporary(output, exists ? &old : NULL);
    return output->stream || fail_system(error, errno, "write", path);
}

static void note_failure(struct output *output, bool failed)
{
    if (failed && !output->errnum)
        output->errnum = errno ? errno : EIO;
}

int output_write(void *context, const char *bytes, size_t nbytes)
{
    struct output *output = context;
    note_failure(output, fwrite(bytes, 1, nbytes, output->stream) < nbytes);
    return output->errnum;
}

void output_printf(struct output *output, const char *format, ...)
{
    terminal_clear_progress();
    va_list arguments;
    va_start(arguments, format);
    note_failure(output, vfprintf(output->stream, format, arguments) < 0);
    va_end(arguments);
}

void output_flush(struct output *output)
{
    note_failure(output, fflush(output->stream) != 0);
}

bool output_close(struct output *output, bool succeeded, grundy_error *error)
{
    terminal_clear_progress();
    if (output->stream)
        note_failure(output, (output->stream == stdout ? fflush : fclose)(output->stream) != 0);
    if (output->temporary_path) {
        if (succeeded && !output->errnum)
            note_failure(output, rename(output->temporary_path, output->final_path) != 0);
        signals_drop_temporary(output->temporary_path, !succeeded || output->errnum);
    }
    free(output->temporary_path);
    free(output->final_path);
    /* The reader has seen enough, as with `| head`. That is no news, even if SIGPIPE is ignored. */
    if (output->errnum == EPIPE)
        return fail(error, GRUNDY_SYSTEM_ERROR, "%s", "");
    return output->errnum ? fail_system(error, output->errnum, "write", output->name) : succeeded;
}
