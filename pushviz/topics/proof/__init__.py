"""The theorem and its proof, step by step."""
