// Runs in a service worker before its own script, so that no navigation gets past the host.

/**
 * @typedef {object} WorkerScope
 * @property {ServiceWorkerRegistration} registration It is null until the worker has started.
 * @property {{prototype: {addRoutes(): Promise<void>}}} InstallEvent
 */

(() => {
  const scope = /** @type {WorkerScope} */ (/** @type {unknown} */ (globalThis));

  /**
   * No request is paused for what a worker answers, and only the debugger can ask the host from within an event.
   * @param {Event} fetching
   */
  function stopAtNavigation(fetching) {
    if (/** @type {Event & {request: Request}} */ (fetching).request.mode !== "navigate") return;

    // Another program may have turned preloads on in this profile.
    void scope.registration.navigationPreload.disable();
    debugger; // eslint-disable-line no-debugger
  }

  addEventListener("fetch", stopAtNavigation, true);

  // A static route is answered with no event at all.
  scope.InstallEvent.prototype.addRoutes = async () => {};
})();
