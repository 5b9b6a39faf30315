"""Letting others see a game or a race as it is played."""
