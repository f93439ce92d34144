"""The ready-made workflows, listed under Help > Example Workflows."""
