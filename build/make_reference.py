"""Write docs/reference.md from the source, and from the two pages in build/reference.

Usage: python build/make_reference.py
"""

from reference.page import PAGE, page

if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
