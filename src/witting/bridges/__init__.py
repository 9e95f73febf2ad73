"""The same characters outside a plain Python loop: in a game engine, and in reinforcement learning."""
