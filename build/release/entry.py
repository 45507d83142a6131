"""Where the executable starts."""

import ctypes
import io
import sys

from game.cli import main
from game.standalone import program_name

_ERROR_ICON = 0x10

if sys.platform == "win32" and sys.stderr is None:
    # Double-clicked, so there is no console in which to say why the window did not open.
    sys.stderr = complaints = io.StringIO()
    try:
        main()
    except SystemExit as stop:
        if stop.code and complaints.getvalue():
            words = complaints.getvalue()
            ctypes.windll.user32.MessageBoxW(None, words, program_name(), _ERROR_ICON)
        raise
else:
    main()
