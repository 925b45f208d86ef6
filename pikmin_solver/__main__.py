"""The process behind `pikmin-solve` and `python -m pikmin_solver`."""

import gc
import os
import signal


def run() -> None:
    # Nothing can be lost yet, and an import would turn KeyboardInterrupt into a traceback.
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # NumPy would start a thread on every core for linear algebra, of which there is none here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from pikmin_solver.cli import main

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        main()
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # all is said, and the exit code is settled
        gc.freeze()  # spares the exit a last collection of everything imported


if __name__ == "__main__":
    run()
