"""What the workers of the static site run, in Pyodide. `static/site/worker.js` calls it."""
