"""The command as a process of its own."""

import gc


def run() -> None:
    # Looking for cycles among freshly imported modules, and once more at exit, is a sixth of a short command's time.
    gc.set_threshold(100_000)
    from reviewpick.cli import main

    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
