"""Levels: triangle meshes, with floors above floors."""
