"""One folder a feature. Services own transactions, and know nothing of Discord."""
