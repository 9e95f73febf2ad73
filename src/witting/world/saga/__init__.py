"""Sagas: stories of scenes and choices, which one player lives through life after life."""
