"""A GAN that is trained on the atoms."""
