"""The shipped vectors' files: a package apart, which a browser fetches only when it is used."""
