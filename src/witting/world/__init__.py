"""The world: its tick, its handles and its saves."""
