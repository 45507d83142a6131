"""The whole game inside a browser's page, under Pyodide, with no host. Start at `page.py`."""
