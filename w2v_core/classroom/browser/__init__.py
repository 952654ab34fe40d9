"""The browser edition: the same lessons and the same package, on JupyterLite and Pyodide."""
