"""The local web map: a Starlette app, and the page in `static/`."""
