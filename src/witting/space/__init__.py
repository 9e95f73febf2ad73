"""Layouts as built, which every character knows: sight lines, routes, spread and diffusion."""
