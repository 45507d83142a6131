"""What each operating system needs that pyglet gets wrong or leaves out, each with its reason."""

import sys

if sys.platform == "win32":
    from game.desktop.systems.windows import Windows as ThisSystem
elif sys.platform == "darwin":
    from game.desktop.systems.macos import MacOS as ThisSystem
else:
    from game.desktop.systems.linux import Linux as ThisSystem

__all__ = ["ThisSystem"]
