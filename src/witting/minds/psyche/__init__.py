"""The inner life that goes with any mind: emotion, triggers, recall, and the hearing of beliefs."""
