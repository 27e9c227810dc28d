"""Answers in words, where they are too long to stand in their command's module."""
