"""Why a character does what it does, and why it does not sense something."""
