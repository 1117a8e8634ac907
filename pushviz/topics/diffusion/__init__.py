"""The exact flow of a diffusion model, beside the transport."""
