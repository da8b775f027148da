//go:build linux && cgo

package linux

import (
	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

// suspect is a navigation in the dialog's trap.
type suspect struct {
	native.Action

	// loose says that it has been let go, and has neither sprung the trap nor is on its way to a fence.
	loose bool
	// replaced says that the core has since asked for another.
	replaced bool
}

func (s *suspect) leadsTo(url string) bool {
	return s != nil && withoutFragment(s.URL) == withoutFragment(url)
}

// trap lets a navigation go once the document is armed.
func (v *view) trap(t *turn) {
	s := &suspect{Action: t.Action}
	v.trapped, v.armed = s, true

	v.web.Call(webkit.World, "return codegPort.arm();", func(armed string, _ error) {
		switch {
		case v.trapped != s:
			t.answer(false)
		case armed == "true":
			s.loose = true

			v.lowerFence(originOf(s.URL))
			t.answer(true)
			v.after(startPatience, func() { v.giveUpOn(s) })
		default:
			v.holdWithoutDialog(s.Action, t.answer)
			v.endTurn(s)
		}
	})
}

// isLoose says whether it is a suspect's turn, and it could still spring the trap.
func (v *view) isLoose(s *suspect) bool { return s != nil && v.trapped == s && s.loose }

func (v *view) endTurn(s *suspect) {
	if v.trapped == s {
		v.trapped = nil
		v.advance()
	}
}

// caughtByDialog deals with the before-unload dialog of an armed document, which raises one for every
// navigation of the main frame. Its message is empty unless the page has an objection of its own.
// The port could not say so: a dialog overtakes the messages posted before it.
func (v *view) caughtByDialog(dialog native.Dialog) bool {
	if !v.armed || dialog.Kind != native.BeforeUnload {
		return false
	}

	proceed := func(allow bool) {
		if allow && dialog.Message != "" {
			v.askDialog(dialog)
		} else {
			dialog.Answer(allow, "")
		}
	}

	s := v.trapped
	if !v.isLoose(s) {
		// The engine crashes if a dialog is answered within its own signal.
		v.host.Do(func() { proceed(v.Alive) })

		return true
	}

	s.loose = false

	settle := func(allow bool) {
		if allow {
			v.release(s.URL)
			v.unstarted[withoutFragment(s.URL)] = true
		}

		proceed(allow)

		if allow {
			v.endTurn(s)
		} else {
			// The dialog may have been a subframe's own, with the suspect's still to come.
			s.loose = true

			v.fenceIn()
		}
	}

	if s.replaced {
		v.host.Do(func() { settle(false) })
	} else {
		v.hold(s.URL, settle)
	}

	return true
}

// fenceIn moves the suspect from the dialog's trap to a fence. It seems to be a subframe's,
// but the page could have fetched its address to have it let off.
func (v *view) fenceIn() {
	s := v.trapped

	loose := func() bool { return v.isLoose(s) }
	if !loose() {
		return
	}

	v.raiseFence(originOf(s.URL), loose, func(bool) {
		if !loose() {
			return
		}

		// Once the page has answered, it has heard of the fence, or of the navigation that takes this one's place.
		v.web.Call(webkit.World, "return '';", func(string, error) {
			if loose() && (v.family.fences[originOf(s.URL)] || s.replaced) {
				s.loose, v.fenced = false, append(v.fenced, s.Action)

				v.web.Call(webkit.World, "codegPort.relax(); return '';", func(string, error) {})
				v.endTurn(s)
			} else if loose() {
				v.after(startPatience, func() { v.giveUpOn(s) })
			}
		})
	})
}

// stopEscaped is the last resort, should a page find a way to keep the dialog from being raised.
// The request has left by now, but what it fetches is not shown.
func (v *view) stopEscaped(url string) {
	if s := v.trapped; s.leadsTo(url) && s.loose {
		v.web.Stop()
		v.holdStopped(s.Action)
		v.endTurn(s)
	}
}
