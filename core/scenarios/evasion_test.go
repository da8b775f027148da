package scenarios

import (
	"net/http"
	"slices"
	"testing"

	"codeg/core/approvals"
	"codeg/core/browser"
	"codeg/core/rules"
	"codeg/platform/hosttest/testnet"
)

// answeringWorker makes up /offline, and fetches all else on the page's behalf.
const answeringWorker = `
	const {enable} = NavigationPreloadManager.prototype;
	onactivate = (e) => e.waitUntil(enable.call(registration.navigationPreload).then(() => clients.claim()));
	addEventListener("fetch", (e) => e.respondWith(e.request.url.endsWith("/offline")
		? new Response("<title>offline</title><img src=/shown>", {headers: {"Content-Type": "text/html"}})
		: e.preloadResponse.then((early) => early ?? fetch(e.request))), true);`

// appWithWorker is a site on which the person has left a service worker.
func (s *scene) appWithWorker() *testnet.Server {
	app := testnet.NewServer(s)
	app.File("/worker.js", "text/javascript", answeringWorker)
	app.Page("/out", "<title>out</title>")

	s.open(app.Page("/", `<iframe></iframe><script>
		navigator.serviceWorker.oncontrollerchange = async () => {
			for (const realm of [window, frames[0]]) {
				await realm.NavigationPreloadManager.prototype.enable.call((await navigator.serviceWorker.ready).navigationPreload);
			}

			document.title = "ready";
		};
		navigator.serviceWorker.register("/worker.js");</script>`)).awaitTitle("ready")

	return app
}

func TestAServiceWorkerIsNoWayPastThePolicyOrABlock(t *testing.T) {
	onEachEngine(t, func(s *scene) {
		app := s.appWithWorker()
		s.site.Redirect("/hop", app.URL("/offline"))

		home := s.site.Page("/", `<title>home</title><a id=link href=`+app.URL("/out")+`>link</a> <a id=chain href=/hop>chain</a>
			<a id=blank href=`+app.URL("/offline")+` target=_blank>blank</a>
			<form action=`+app.URL("/out")+` method=post><input name=q value="a b"><button id=post>post</button></form>`)
		page := s.agent.visit(home)
		exits := []string{"#link", "#chain", "#blank", "#post"}

		untouched := func() {
			s.Helper()
			s.awaitTabs(2)
			page.awaitTitle("home")

			if seen := append(app.Requests("/out"), app.Requests("/shown")...); len(seen) > 0 {
				s.Fatalf("the server saw %+v", seen)
			}
		}

		s.set("agent.navigation", "ask")

		for _, exit := range exits {
			s.Log(exit)

			going := s.agent.click(exit)
			if exit == "#chain" {
				s.answer(s.origin(), approvals.Allow)
			}

			s.answer(app.URL(""), approvals.Deny)
			going.ends("refused declined")
			untouched()
		}

		s.set("agent.navigation", "project")
		s.rule(app.URL("")[len("http://"):], rules.Block)

		for _, exit := range exits[:2] {
			s.Log("blocked", exit)
			s.agent.click(exit).says("the site rule")
			untouched()
		}

		s.check(s.config.RemoveRule(app.URL("")[len("http://"):]))
		s.agent.click("#blank").ok()
		opened := tab{s.awaitTabs(3)[2].Tab, s}
		opened.awaitTitle("offline")
		opened.Close()
		s.agent.click("#chain").ok(`"offline"`)
		s.agent.visit(home)

		s.set("agent.navigation", "ask")
		posting := s.agent.click("#post")
		s.answer(app.URL(""), approvals.Allow)
		posting.ok()
		page.awaitTitle("out")

		if got := app.Requests("/out"); len(got) != 1 || got[0].Method != http.MethodPost || got[0].Body != "q=a+b" {
			s.Errorf("the server got %+v", got)
		}

		s.agent.eval(`(await fetch("/offline")).text()`).ok("<title>offline")
	})
}

const addFrame = `const frame = (src) => document.body.appendChild(Object.assign(document.createElement("iframe"), {src}));`

func TestAPageCannotSlipOutOfAHold(t *testing.T) {
	// always repeats something between any two of the page's tasks, so that it also falls within the engine's own steps.
	const always = `const always = (act) => {
		const {port1, port2} = new MessageChannel(), end = performance.now() + 100;
		port1.onmessage = () => { act(); if (performance.now() < end) port2.postMessage(0) };
		port2.postMessage(0);
	};` + addFrame

	tricks := map[string]string{
		"a rewritten document that listens first": `document.open();
			addEventListener("beforeunload", (e) => e.stopImmediatePropagation(), true);
			document.write("<body>"); document.close(); location = away`,
		"a body that comes and goes": `const body = document.body; location = away;
			always(() => body.isConnected ? body.remove() : document.documentElement.append(body))`,
		"a root that comes and goes": `const root = document.documentElement; location = away;
			always(() => root.isConnected ? root.remove() : document.append(root))`,
		"a fetch of the same address": `location = away; always(() => fetch(away, {method: "HEAD", mode: "no-cors"}))`,
		"a frame to stand for it":     `location = away; frame("http://decoy.test/")`,
		"a frame ahead of it":         `frame("http://decoy.test/"); location = away`,
		"a frame that is dropped":     `frame("http://decoy.test/").remove(); location = away`,
	}

	const opener = `<button
		onclick="window.open('/leaving').addEventListener('beforeunload', (e) => e.stopImmediatePropagation(), true)">go`

	onEachEngine(t, func(s *scene) {
		home := s.site.Page("/", "<title>home</title>")
		page := s.agent.visit(home)

		caught := func(trick string, start func()) {
			s.Log(trick)

			before := refusals(s.state())

			start()

			s.answer(far, approvals.Deny)
			s.await("the refusal", func(w browser.WindowState) bool { return refusals(w) > before })

			// A request that had got out would reach its server by the time that this one has.
			s.agent.call("navigate", "tab", page.ID(), "url", home).ok()

			if slices.ContainsFunc(s.site.Requests("/out"), func(r testnet.Request) bool { return r.Method != http.MethodHead }) {
				s.Fatalf("the page got out with %s", trick)
			}
		}

		for name, trick := range tricks {
			caught(name, func() { page.soon(always + "const away = '" + far + "/out';" + trick) })
		}

		// Opened from a sandbox, a window goes on to a second document, which has still only the sandbox's rights.
		s.site.Page("/leaving", `<body onload="setTimeout(() => { location = location.search.slice(1) || '`+far+`/out' })">`)
		s.site.Page("/frame", `<button onclick="window.open('/leaving?/leaving')">go`)

		for name, html := range map[string]string{
			"a window whose opener listens first": opener,
			"a window that may show no dialogs":   `<iframe src=/frame sandbox="allow-scripts allow-same-origin allow-popups"></iframe>`,
		} {
			s.agent.visit(s.site.Page("/opener", html))
			caught(name, func() { s.agent.click(`button "go"`) })
		}
	})
}

func refusals(w browser.WindowState) (count int) {
	for _, t := range w.Tabs {
		count += t.Activity.Refused
	}

	return count
}
