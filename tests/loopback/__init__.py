"""A small Discord on 127.0.0.1, for what the simulator cannot do: signals, crashes, overlap, retries and timing."""
