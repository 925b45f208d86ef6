"""The process behind `pikmin-solve` and `python -m pikmin_solver`."""

import gc
import os
import signal

IMPORTED_OBJECTS = 150_000  # more than a solve's imports make. None is garbage, so looking is waste


def run() -> None:
    # Nothing can be lost yet, and an import would turn KeyboardInterrupt into a traceback.
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # NumPy would start a thread on every core for linear algebra, of which there is none here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(IMPORTED_OBJECTS)
    from pikmin_solver.cli import main
    from pikmin_solver.cli.exits import ending_signals, interrupt

    endings = ending_signals()
    try:
        for number in endings:
            signal.signal(number, interrupt)
        main(windows_expand_args=False)  # %, ~ and * are tiles
    finally:
        for number in endings:  # all is said, and the exit code is settled
            signal.signal(number, signal.SIG_IGN)
        gc.freeze()  # spares the exit a last collection of everything imported


if __name__ == "__main__":
    run()
