"""What every layer uses: errors, checks of arguments, array types and tabular results."""
