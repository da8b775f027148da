// Tells the host which frame a form is bound for, which the engine does not.

/** @typedef {{webkit: {messageHandlers: {codeg: {postMessage(message: string): unknown}}}}} World */

(() => {
  const host = /** @type {World} */ (/** @type {unknown} */ (globalThis)).webkit.messageHandlers.codeg;

  /** @type {SubmitEvent | null} The one of this task. */
  let submission = null;

  /**
   * A form's fields hide its properties.
   * @param {Element} form
   * @param {string} name
   */
  function setting(form, name) {
    // A form that script sends while the event is under way, or in its place, goes without the button.
    const sends = submission?.target === form && submission.eventPhase === Event.NONE && !submission.defaultPrevented;
    const button = sends ? submission?.submitter : null;

    return button?.getAttribute(`form${name}`) ?? Element.prototype.getAttribute.call(form, name) ?? "";
  }

  /** @param {string} target */
  function isFrame(target) {
    switch (target.toLowerCase()) {
      case "":
      case "_self":
        return window !== top;
      case "_parent":
        return parent !== top;
    }

    return [window, parent].some((holder) => {
      try {
        const named = Reflect.get(holder, target);

        return named.window === named && named !== top;
      } catch {
        return false;
      }
    });
  }

  /** @param {Element} form */
  function tell(form) {
    const target = setting(form, "target") || (document.querySelector("base[target]")?.getAttribute("target") ?? "");
    const action = URL.parse(setting(form, "action") || document.URL, document.baseURI);

    if (action) host.postMessage(`form ${isFrame(target) ? "frame" : "main"} ${action.href}`);
  }

  /** @param {SubmitEvent} event */
  function pressed(event) {
    if (!event.isTrusted) return;

    submission = event;
    setTimeout(() => (submission = null));
  }

  /** @param {Event} event */
  function gathered(event) {
    if (event.isTrusted) tell(/** @type {Element} */ (event.target));
  }

  function listen() {
    addEventListener("submit", pressed, true);
    addEventListener("formdata", gathered, true);
  }

  listen();

  // document.open removes every listener.
  new MutationObserver(listen).observe(document, { childList: true });

  // Where a sandbox forbids scripts, no listener is called, and the forms stay as they were loaded.
  const probe = new Text();

  probe.addEventListener("probe", (event) => event.preventDefault());

  if (probe.dispatchEvent(new Event("probe", { cancelable: true }))) {
    document.fonts.ready.then(() => document.querySelectorAll("form").forEach(tell));
  }
})();
