"""`python -m pikmin_solver`, and the installed `pikmin-solve`."""

from pikmin_solver.cli import main

main()
