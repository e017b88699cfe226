"""Times every feature beside floors and peers from the same run. See `python -m bench --help`."""
