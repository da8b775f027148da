// Takes service workers from every site but those on this machine, the way that a page's feature test expects.

if (!/^https?:\/\/(([^/]+\.)?localhost\.?|127(\.\d+){3}|\[::1\])(:\d+)?$/.test(origin)) {
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
}
