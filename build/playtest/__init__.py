"""Playing the Windows archive under Wine, by mouse, keyboard and gamepad."""
