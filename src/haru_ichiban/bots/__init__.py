"""The computer players. Each receives a view and nothing else."""
