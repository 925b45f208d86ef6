"""What the parts of a search are called."""

METHOD_NAMES = {
    "beam": "beam",
    "astar": "A*",
    "sieve": "sieve",
    "idastar": "IDA*",
    "tables": "tables",
    "pairs": "pair tables",
    "triples": "triple tables",
    "quadruples": "quadruple tables",
    "quintuples": "quintuple tables",
    "sextuples": "sextuple tables",
}
