/* The key search as Python sees it (_core.pyi). */
#include "module_search.h"

#include "search.h"

static const key_search *const SEARCHES[] = {&aes_search, &twofish_search, &blowfish_search, &des_search, NULL};

static int runs_here(const search_kernel *k) { return !k->runs_here || k->runs_here(); }

static const key_search *find_search(const char *name)
{
    for (const key_search *const *s = SEARCHES; *s; s++)
        if (!strcmp((*s)->name, name))
            return *s;
    PyErr_Format(PyExc_ValueError, "the C core has no key search for %s", name);
    return NULL;
}

static PyObject *search_kernels(PyObject *module, PyObject *args)
{
    (void)module;
    const char *name;
    const key_search *s = PyArg_ParseTuple(args, "s", &name) ? find_search(name) : NULL;
    PyObject *list = s ? PyList_New(0) : NULL;
    for (size_t i = 0; list && s->kernels[i]; i++) {
        if (!runs_here(s->kernels[i]))
            continue;
        PyObject *text = PyUnicode_FromString(s->kernels[i]->name);
        if (!text || PyList_Append(list, text) < 0)
            Py_CLEAR(list);
        Py_XDECREF(text);
    }
    return list;
}

static PyObject *search(PyObject *module, PyObject *args)
{
    (void)module;
    const char *name, *kernel_name, *key, *plaintext, *ciphertext;
    Py_ssize_t key_size, plaintext_size, ciphertext_size;
    int bits;
    if (!PyArg_ParseTuple(args, "ssy#iy#y#", &name, &kernel_name, &key, &key_size, &bits, &plaintext, &plaintext_size,
                          &ciphertext, &ciphertext_size))
        return NULL;
    const key_search *s = find_search(name);
    if (!s)
        return NULL;
    const search_kernel *const *k = s->kernels;
    while (*k && (strcmp((*k)->name, kernel_name) || !runs_here(*k)))
        k++;
    size_t size = (size_t)key_size;
    if (!*k)
        return PyErr_Format(PyExc_ValueError, "%s has no search kernel %s for this processor", name, kernel_name);
    if (size < s->least_key_size || size > s->most_key_size || size % s->key_size_step)
        return PyErr_Format(PyExc_ValueError, "%s takes no key of %zd bytes", name, key_size);
    if ((size_t)plaintext_size != s->block_size || (size_t)ciphertext_size != s->block_size)
        return PyErr_Format(PyExc_ValueError, "a block of %s has %zu bytes", name, s->block_size);
    if (bits < 0 || bits > MOST_SEARCH_BITS)
        return PyErr_Format(PyExc_ValueError, "one call searches 0 to %d bits", MOST_SEARCH_BITS);

    key_range range = {(const uint8_t *)key, size, (unsigned)bits, (const uint8_t *)plaintext, (const uint8_t *)ciphertext};
    PyThreadState *released = PyEval_SaveThread();
    int64_t place = (*k)->search(&range);
    PyEval_RestoreThread(released);
    if (place == NOT_FOUND)
        Py_RETURN_NONE;
    return PyLong_FromLongLong(place);
}

static PyMethodDef FUNCTIONS[] = {
    {"search_kernels", search_kernels, METH_VARARGS, NULL},
    {"search", search, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

int add_key_search(PyObject *module)
{
    for (const key_search *const *s = SEARCHES; *s; s++)
        if ((*s)->prepare_tables)
            (*s)->prepare_tables();
    return PyModule_AddFunctions(module, FUNCTIONS);
}
