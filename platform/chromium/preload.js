// Runs in each document and service worker before its own script. A navigation preload leaves ahead of the fetch
// event, out of the protocol's sight, so none can be turned on. A worker that gets none fetches for itself.

if (globalThis.NavigationPreloadManager) NavigationPreloadManager.prototype.enable = async () => {};
