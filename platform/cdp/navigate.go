package cdp

import (
	"net/url"
	"strings"

	"codeg/core/engine"
)

const blank = "about:blank"

// history is the result of Page.getNavigationHistory.
type history struct {
	CurrentIndex int
	Entries      []struct {
		ID  int
		URL string
	}
}

// entry is the id of the entry so many steps away. The blank page that a view starts on does not count.
func (h history) entry(steps int) (id int, ok bool) {
	i := h.CurrentIndex + steps
	if i < 0 || i >= len(h.Entries) || (i == 0 && h.Entries[0].URL == blank) {
		return 0, false
	}

	return h.Entries[i].ID, true
}

// Load implements engine.View.
func (v *View) Load(address string) {
	v.Do(func() {
		v.dismissDialog()
		v.dropHeld()
		v.expected = func(e started) bool { return sameServer(e.URL, address) }

		v.main.Ask("Page.navigate", Params{"url": address}, func(result struct{ LoaderID string }, err error) {
			switch {
			case err != nil && v.pending == nil:
				// The browser would not even try, as with an address that it cannot parse.
				v.begin(&navigation{url: address})
				v.endLoad()
			case err == nil && result.LoaderID == "":
				v.expected = nil
			}
		})
	})
}

// sameServer keeps a page's own navigation, racing a Load, from passing as the requested one.
func sameServer(a, b string) bool {
	first, errFirst := url.Parse(a)
	second, errSecond := url.Parse(b)

	if errFirst != nil || errSecond != nil {
		return a == b
	}

	return first.Scheme == second.Scheme && strings.EqualFold(first.Host, second.Host)
}

// Go implements engine.View.
func (v *View) Go(step engine.Step) {
	v.Do(func() {
		switch step {
		case engine.Back:
			v.travel(-1)
		case engine.Forward:
			v.travel(1)
		case engine.Reload, engine.HardReload:
			v.dismissDialog()
			v.dropHeld()
			v.expected = func(e started) bool { return strings.HasPrefix(e.NavigationType, "reload") }
			v.askActive("Page.reload", Params{"ignoreCache": step == engine.HardReload}, func(struct{}, error) {})
		}
	})
}

// askActive is Ask for what the browser refuses until it has itself heard of a commit that the page
// has already reported. No event says when that is, so each refusal waits for a round trip to the page.
func (v *View) askActive[T any](method string, params Params, done func(T, error)) {
	v.main.Ask(method, params, func(result T, err error) {
		if err == nil || !strings.Contains(err.Error(), "Not attached to an active page") {
			done(result, err)

			return
		}

		v.main.Call("Page.getFrameTree", nil, func(_ []byte, err error) {
			if err != nil {
				done(result, err)
			} else {
				v.askActive(method, params, done)
			}
		})
	})
}

func (v *View) travel(steps int) {
	v.paused++

	v.askActive("Page.getNavigationHistory", nil, func(h history, _ error) {
		defer v.resume()

		id, ok := h.entry(steps)
		if !ok {
			return
		}

		v.dismissDialog()
		v.dropHeld()
		v.expected = func(e started) bool { return e.NavigationType == "historyDifferentDocument" }
		v.askActive("Page.navigateToHistoryEntry", Params{"entryId": id}, func(struct{}, error) {})
	})
}

// Stop implements engine.View.
func (v *View) Stop() {
	v.Do(func() {
		v.dropHeld()
		v.main.Tell("Page.stopLoading", nil)
	})
}

func (v *View) reportHistory() {
	v.askActive("Page.getNavigationHistory", nil, func(h history, err error) {
		var now engine.HistoryChanged

		_, now.Back = h.entry(-1)
		_, now.Forward = h.entry(1)

		if err == nil && now != v.history {
			v.history = now
			v.Report(now)
		}
	})
}
