"""Studying worlds from outside: measures and checks."""
