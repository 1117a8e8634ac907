"""The pictures that `pv.plot` draws of the library's results."""
