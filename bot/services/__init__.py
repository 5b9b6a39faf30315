"""What a player can do, one file a feature. Services own transactions and know no Discord."""
