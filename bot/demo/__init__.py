"""The real bot on a simulated server. Only this package needs the `demo` extra."""
