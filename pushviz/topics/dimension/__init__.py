"""How the rates change with the dimension."""
