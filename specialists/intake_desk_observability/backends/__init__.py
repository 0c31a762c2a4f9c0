"""Live trace stores, asked over their HTTP APIs."""
