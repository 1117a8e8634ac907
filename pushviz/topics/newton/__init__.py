"""How Newton's method balances the cells."""
