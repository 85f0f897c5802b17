#ifndef CG_MODULE_SEARCH_H
#define CG_MODULE_SEARCH_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

/* After the ciphers' own tables are prepared. Negative, with an exception set, if it fails. */
int add_key_search(PyObject *module);

#endif
