"""The gate: integrity checks always block, plausibility checks until acknowledged."""
