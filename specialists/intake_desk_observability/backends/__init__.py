"""Live stores of traces, logs and metrics, asked over their HTTP APIs."""
