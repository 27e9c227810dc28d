// The static site's first script. It is no module and uses only old syntax, so that any browser can say what it lacks.

(function () {
  // The smallest module that needs what Python and the kernels do: a function with a vector and a reference as its locals,
  // and an exception tag.
  const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 13, 3, 1, 0, 0, 10, 8, 1, 6, 2, 1, 123, 1, 111, 11];
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);

  /** @param {string} text */
  function refuse(text) {
    const message = document.createElement("p");
    message.id = "refusal";
    message.setAttribute("role", "alert");
    message.textContent = text;
    document.body.textContent = "";
    document.body.appendChild(message);
  }

  function canRun() {
    return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(PROBE))
      && typeof Worker === "function" && typeof DecompressionStream === "function" && typeof OffscreenCanvas === "function"
      && typeof Promise.withResolvers === "function";
  }

  /** @param {string} name */
  function runModule(name) {
    const module = document.createElement("script");
    module.type = "module";
    module.src = new URL(name, script.src).href;
    module.onerror = function () {
      refuse("worldgen could not be downloaded. Check your connection, and reload the page.");
    };
    document.head.appendChild(module);
  }

  function canStore() {
    try {
      return Boolean(sessionStorage);
    } catch (error) {
      return !error;
    }
  }

  if (location.protocol === "file:") {
    refuse("This site cannot run from a folder. Put the folder on a web host, or use the worldgen app.");
  } else if (!canRun()) {
    refuse("This browser cannot run worldgen, which needs WebAssembly. Use a current Chrome, Edge, Firefox or Safari, "
      + "without a lockdown or strict security mode.");
  } else if (!canStore()) {
    refuse("worldgen needs to keep data in this browser. Allow cookies and site data for this site, and reload the page.");
  } else {
    ["connection.js", "main.js"].forEach(runModule); // The first begins the download while the page's own scripts come.
  }
})();
