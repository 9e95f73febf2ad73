"""What one character knows becomes intents. Nothing here can reach the truth."""
