"""Answering a query's terms for one seed sooner than its `World` can: from the atlas, and with part of its water."""
