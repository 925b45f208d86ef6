"""Drawing boards, routes and progress."""
