"""Write docs/reference.md and docs/reference/ from the source, and from build/reference.

Usage: python build/make_reference.py
"""

from reference.pages import pages

if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
