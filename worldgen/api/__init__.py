"""The documented functions that are about a world. Each makes a request, calls `ask`, and returns the result.

Those that take a `save` use its locations, and without `settings` its modifiers and bosses too. `fog` is a radius
around the start, `explored`, `zones`, or what `explored_area` returns. The result then holds nothing that it hides.
"""
