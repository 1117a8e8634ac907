"""The jobs that this topic's figures ask for."""
