/* A git.exe for Wine, which runs Linux's git: it turns drive paths into Unix ones and relays the three streams.
   Wine can start a Unix program itself, but neither waits for it nor hands it a pipe. Built with winegcc. */

#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <windows.h>

static int to_git[2], from_git[2], errors[2];

static char *utf8(const WCHAR *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

/* `C:\a`, `NAME=C:\a` or `file:///Z:/a`; any other word stays as it is. */
static char *for_unix(WCHAR *word) {
    WCHAR *path = word;
    char *unix_path, *whole;
    if (!strncmp(utf8(word), "file:///Z:/", 11)) return asprintf(&whole, "file://%s", utf8(word + 10)) < 0 ? NULL : whole;
    while (*path && *path != '=') path++;
    path = *path ? path + 1 : word;
    if (!path[0] || path[1] != ':' || (path[2] != '\\' && path[2] != '/')) return utf8(word);
    if (!(unix_path = wine_get_unix_file_name(path))) return utf8(word);
    *path = 0;
    return asprintf(&whole, "%s%s", utf8(word), unix_path) < 0 ? NULL : whole;
}

static DWORD WINAPI feed(void *unused) {
    char chunk[4096];
    DWORD size;
    while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), chunk, sizeof chunk, &size, NULL) && size)
        if (write(to_git[1], chunk, size) < 0) break;
    return close(to_git[1]);
}

static DWORD WINAPI drain(void *ends) {
    char chunk[65536];
    HANDLE stream = GetStdHandle(ends == errors ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    int source = *(int *)ends, size;
    DWORD written;
    while ((size = read(source, chunk, sizeof chunk)) > 0)
        if (!WriteFile(stream, chunk, size, &written, NULL)) break;
    return close(source);
}

int wmain(int count, WCHAR **words) {
    char **arguments = calloc(count + 1, sizeof *arguments);
    posix_spawn_file_actions_t streams;
    HANDLE remarks;
    pid_t git;
    int status;

    arguments[0] = "git";
    for (int at = 1; at < count; at++) arguments[at] = for_unix(words[at]);
    for (WCHAR *entry = GetEnvironmentStringsW(), *next; *entry; entry = next) {
        next = entry + lstrlenW(entry) + 1;
        if (!strncmp(utf8(entry), "GIT_", 4) || !strncmp(utf8(entry), "GROUNDRULES_", 12)) putenv(for_unix(entry));
    }

    if (pipe2(to_git, O_CLOEXEC) || pipe2(from_git, O_CLOEXEC) || pipe2(errors, O_CLOEXEC)) return 127;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, to_git[0], 0);
    posix_spawn_file_actions_adddup2(&streams, from_git[1], 1);
    posix_spawn_file_actions_adddup2(&streams, errors[1], 2);
    signal(SIGCHLD, SIG_DFL);
    if (posix_spawnp(&git, "git", &streams, NULL, arguments, environ)) return 127;
    close(to_git[0]), close(from_git[1]), close(errors[1]);

    CreateThread(NULL, 0, feed, NULL, 0, NULL);
    remarks = CreateThread(NULL, 0, drain, errors, 0, NULL);
    drain(from_git);
    WaitForSingleObject(remarks, INFINITE);
    waitpid(git, &status, 0);
    /* Not `return`, which would wait for the thread that still reads standard input. */
    return TerminateProcess(GetCurrentProcess(), WIFEXITED(status) ? WEXITSTATUS(status) : 128);
}
