package scenarios

import (
	"fmt"
	"testing"

	"codeg/core/approvals"
	"codeg/platform/hosttest/testnet"
)

// Only cards about the page are answered here, so one about a frame would stall the test.

func TestAFrameThatStartsWithThePageDoesNotAsk(t *testing.T) {
	onEachEngine(t, func(s *scene) {
		home, next := s.site.Page("/", "<title>home</title>"), s.site.Page("/next", "<title>next</title>")
		page := s.agent.visit(home)

		for _, leave := range []string{
			`frame(away); location = next`,
			`location = next; frame(away)`,
			`frame(away); location = next + "#part"`,
			`frame(away).remove(); location = next`,
			`frame(away).remove(); location = next + "#part"`,
			`frame(away).remove(); setTimeout(() => { location = next + "#part" }, 500)`,
			`for (let i = 0; i < 200; i++) frame(away + "?" + i).remove(); location = next`,
			`frame(away); frame(away + "?second"); frames[0].location.hash = "part"; location = next`,
		} {
			s.Log(leave)
			page.soon(fmt.Sprintf("%s const away = %q, next = %q; %s", addFrame, far+"/framed", next, leave))
			page.awaitTitle("next")
			s.agent.call("navigate", "url", home).ok()
		}
	})
}

func TestFramesThatAreCancelledHoldNothingUp(t *testing.T) {
	onEachEngine(t, func(s *scene) {
		home := s.site.Page("/", "<title>home</title>") + "#route"
		next := s.site.Page("/next", "<title>next</title>") + "#part"
		prelude := fmt.Sprintf("%s const away = %q;", addFrame, far+"/framed")

		s.agent.visit(home).script(prelude + `frame(away).remove(); window.old = true`)
		s.agent.call("navigate", "go", "reload").ok(`"home"`)
		s.agent.eval("typeof old").ok("undefined")

		s.agent.visit(home).script(prelude + `frame(away).remove()`)
		s.agent.call("navigate", "url", next).ok(`"next"`)

		// Each address would be out of date by its turn, if all those before it were waited for.
		s.agent.visit(home).script(prelude + `const child = frame(away);
			let serial = 0;
			const move = () => { child.src = away + "?" + serial++ };
			move(); move(); setInterval(move, 100)`)
		s.site.Await("/framed")
	})
}

func TestAButtonThatAimedAtAFrameDoesNotLoseThePagesNextPost(t *testing.T) {
	onEachEngine(t, func(s *scene) {
		s.site.Page("/post", "<title>posted</title>")

		page := s.agent.visit(s.site.Page("/", `<iframe name=child></iframe>
			<form method=post action=`+far+`/post><button formtarget=child>preview</button></form>`,
			"Content-Security-Policy", "sandbox allow-forms allow-scripts"))

		s.agent.click("button").ok()
		s.site.Await("/post")

		page.soon("document.forms[0].submit()")
		s.answer(far, approvals.Allow)
		page.awaitTitle("posted")
	})
}

func TestAFramesFormDoesNotAskWhereThePagesDoes(t *testing.T) {
	onEachEngine(t, func(s *scene) {
		for i, c := range []struct {
			name, policy string
			open         func(address string)
		}{
			{name: "a sandbox", policy: "sandbox allow-forms allow-scripts"},
			{name: "a sandbox without scripts", policy: "sandbox allow-forms"},
			{name: "a rewritten page", open: func(address string) {
				s.agent.visit(address)
				s.agent.eval(`const html = document.body.innerHTML; document.open(); document.write(html); document.close()`).ok()
			}},
			{name: "a pop-up", open: func(address string) {
				s.agent.visit(s.site.Page("/opener", `<button onclick="window.open('`+address+`')">open</button>`))
				s.agent.click("button").ok()

				popup := tab{s.awaitTabs(2)[1].Tab, s}
				popup.awaitTitle("forms")
				s.agent.call("snapshot", "tab", popup.ID()).ok()
			}},
		} {
			s.Log(c.name)

			path := func(name string) string { return fmt.Sprintf("/%s%d", name, i) }
			form := func(name, target string) string {
				s.site.Page(path(name), "<title>posted</title>")

				return fmt.Sprintf(`<form method=post action=%s%s target=%q><input name=q value=%s><button>%[4]s</button></form>`,
					far, path(name), target, name)
			}
			whole := func(name string, got testnet.Request) {
				if got.Body != "q="+name {
					s.Errorf("the server got %+v", got)
				}
			}

			html := `<title>forms</title><iframe name=child></iframe>` + form("aimed", "child") + form("own", "")
			address := s.site.Page(path("forms"), html, "Content-Security-Policy", c.policy)

			if c.open == nil {
				s.agent.visit(address)
			} else {
				c.open(address)
			}

			s.agent.click(`button "aimed"`).ok()
			whole("aimed", s.site.Await(path("aimed")))

			posting := s.agent.click(`button "own"`)
			s.card()
			s.unseen(path("own"))
			s.answer(far, approvals.Allow)
			posting.ok()
			whole("own", s.site.Await(path("own")))
		}
	})
}
