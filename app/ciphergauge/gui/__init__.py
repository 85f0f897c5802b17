"""The window: the only importer of Qt. It holds no logic that the command line lacks.

The first paint waits only for what it shows: the sidebar, the drop zone and the form. So their modules import the
rest inside the functions that need it, and the window loads it in the background once it has been painted.

They also keep clear of the `Qt` namespace, whose thousand constants PySide makes at the first touch of any. They set
such properties by name, as in `setProperty("focusPolicy", "NoFocus")`, and reach for `QtCore.Qt` only in handlers.
"""
