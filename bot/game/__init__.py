"""What every mode shares. It imports no feature."""
