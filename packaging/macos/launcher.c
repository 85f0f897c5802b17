/* A program in Contents/MacOS. It embeds Python and does not start one, because macOS takes the name in the menu bar,
 * the Dock's icon and the files to open from the bundle of the running binary.
 *
 * SCRIPT, given to the compiler, is the file in Contents/Resources to run. */
#include <Python.h>

#include <limits.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void insist(PyStatus status)
{
    if (PyStatus_Exception(status))
        Py_ExitStatusException(status);
}

static void set_resource(PyConfig *config, wchar_t **setting, const char *program, const char *name)
{
    char wanted[2 * PATH_MAX], path[PATH_MAX];
    snprintf(wanted, sizeof wanted, "%.*s/../Resources/%s", (int)(strrchr(program, '/') - program), program, name);
    if (!realpath(wanted, path)) {
        fprintf(stderr, "error: %s is missing\nhint: Install CipherGauge again.\n", wanted);
        exit(1);
    }
    insist(PyConfig_SetBytesString(config, setting, path));
}

int main(int argc, char **argv)
{
    /* The command line may be reached through a link in a folder on the PATH. */
    char started_as[PATH_MAX], program[PATH_MAX];
    uint32_t size = sizeof started_as;
    if (_NSGetExecutablePath(started_as, &size) || !realpath(started_as, program)) {
        fputs("error: CipherGauge cannot find its own folder\n", stderr);
        return 1;
    }

    /* Even an isolated Python reads these two. */
    unsetenv("PYTHONEXECUTABLE");
    unsetenv("__PYVENV_LAUNCHER__");

    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1; /* the Finder sets no locale */
    insist(Py_PreInitialize(&early));

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.install_signal_handlers = 1;
    config.write_bytecode = 0; /* a new file would break the bundle's signature */
    insist(PyConfig_SetBytesArgv(&config, argc, argv));
    insist(PyConfig_SetBytesString(&config, &config.executable, program));
    set_resource(&config, &config.home, program, "python");
    set_resource(&config, &config.run_filename, program, SCRIPT);
    insist(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);

    /* As PyInstaller does: it tells the product that sys.executable is no interpreter. */
    if (PySys_SetObject("frozen", Py_True))
        return 1;
    return Py_RunMain();
}
