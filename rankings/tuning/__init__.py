"""Changing a method's settings on evidence, and changing them back."""
