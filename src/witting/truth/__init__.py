"""What is so: entities, their attributes, bodies, doors, heat and sounds."""
