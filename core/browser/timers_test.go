package browser

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"codeg/core/engine"
	"codeg/core/grants"
	"codeg/core/notices"
	"codeg/core/profiles"
	"codeg/core/rules"
	"codeg/core/settings"
	"codeg/core/trust"
	"codeg/core/weburl"
	"codeg/core/workspace"
)

// These tests run on a simulated clock, which no real engine can. All else is in core/scenarios.

// stillHost is an engine whose pages load at once, and then do nothing.
type stillHost struct{ engine.Host }

type stillProfile struct{ engine.Profile }

type stillView struct {
	engine.View

	delegate engine.Delegate
}

func (stillHost) SetNetwork(context.Context, engine.Network) error { return nil }
func (stillHost) OpenProfile(string) engine.Profile                { return stillProfile{} }
func (stillHost) Close(context.Context) error                      { return nil }

func (stillProfile) NewView(_ engine.ViewSpec, delegate engine.Delegate) engine.View {
	return &stillView{delegate: delegate}
}

func (*stillView) SetDriven(bool)  {}
func (*stillView) SetGuarded(bool) {}
func (*stillView) Close()          {}

func (v *stillView) Load(url string) {
	go func() {
		v.delegate.Report(engine.LoadStarted{URL: url})
		v.delegate.Report(engine.Committed{URL: url})
		v.delegate.Report(engine.LoadFinished{})
	}()
}

func check(t *testing.T, err error) {
	t.Helper()

	if err != nil {
		t.Fatal(err)
	}
}

// launch opens a window of a browser that keeps its things in dir.
func launch(t *testing.T, dir string) *Window { return launchOn(t, stillHost{}, dir) }

func launchOn(t *testing.T, host engine.Host, dir string) *Window {
	config := settings.Open(filepath.Join(dir, "config.toml"))
	check(t, config.Set("agent.tools", true))
	check(t, config.Set("agent.sharing_scope", "everywhere"))
	check(t, config.Set("proxy.mode", "none"))

	list, err := profiles.Open(dir)
	check(t, err)

	trusted, err := trust.Open(dir)
	check(t, err)

	b := start(t.Context(), Options{
		Host: host, Settings: config, Policy: rules.NoPolicy(), Home: &Home{Dir: dir, Profiles: list, Trust: trusted},
	})
	t.Cleanup(func() { check(t, b.Close(context.Background())) })

	w := b.Window(workspace.Workspace{Root: dir, ID: "w"})
	w.Present()

	return w
}

func open(t *testing.T, w *Window, address string) *Tab {
	tab, err := w.NewTab()
	check(t, err)
	check(t, tab.Navigate(address))
	synctest.Wait()

	return tab
}

func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func stateOf(tab *Tab) TabState {
	tab.b.mu.Lock()
	defer tab.b.mu.Unlock()

	return tab.state()
}

func wantRefusal(t *testing.T, err error, since time.Time, after time.Duration, words ...string) {
	t.Helper()

	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) || time.Since(since) != after {
			t.Errorf("after %v got %v, want %q after %v", time.Since(since), err, word, after)
		}
	}
}

func TestBusyNamesTheHolderAfterThirtySeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := launch(t, t.TempDir())
		tab, bob := open(t, w, "a.test"), w.Admit("bob", rules.Hosts{})

		_, held, err := w.Admit("ada", rules.Hosts{}).Take(t.Context(), tab)
		check(t, err)

		began := time.Now()
		_, _, err = bob.Take(t.Context(), tab)
		wantRefusal(t, err, began, 30*time.Second, "refused busy", `"ada"`)

		time.AfterFunc(29*time.Second, func() { _ = held.End() })

		_, _, err = bob.Take(t.Context(), tab)
		check(t, err)
	})
}

func TestTwoMinutesWithoutAnAnswerIsADenial(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := launch(t, t.TempDir())
		address, _ := weburl.Parse("https://far.test/")

		began := time.Now()
		_, err := w.Admit("ada", rules.Hosts{}).MayOpen(t.Context(), address, nil)
		wantRefusal(t, err, began, 2*time.Minute, "refused declined", "work round")

		if cards := w.Approvals().Cards(); len(cards) > 0 {
			t.Errorf("the window still shows %v", cards)
		}
	})
}

func TestAnActionWaitsForThePersonsHandsAndThenKeepsThePolicy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := launch(t, t.TempDir())
		tab := open(t, w, "a.test")
		touch := func() { tab.view.(*stillView).delegate.Report(engine.PersonInput{}) }

		ctx, turn, err := w.Admit("ada", rules.Hosts{}).Take(t.Context(), tab)
		check(t, err)

		began := time.Now()

		go func() {
			for range 100 {
				touch()
				<-time.After(400 * time.Millisecond)
			}
		}()

		synctest.Wait()

		if _, err := turn.AwaitPause(ctx); err == nil || time.Since(began) < 30*time.Second {
			t.Errorf("after %v of typing got %v", time.Since(began), err)
		}

		if waited, err := turn.AwaitPause(ctx); !waited || err != nil {
			t.Errorf("the wait for the last key gave %v, %v", waited, err)
		}

		if quiet := time.Since(stateOf(tab).LastInput); quiet != time.Second {
			t.Errorf("the action began %v after the last key", quiet)
		}

		turn.Begin("click", stateOf(tab).Origin, grants.Act, true)
		touch()

		if !stateOf(tab).Led {
			t.Error("a key that slipped past the guard freed the action from the policy")
		}
	})
}

func TestControllingLastsAcrossARunOfCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := launch(t, t.TempDir())
		tab := open(t, w, "a.test")

		_, turn, err := w.Admit("ada", rules.Hosts{}).Take(t.Context(), tab)
		check(t, err)
		turn.Begin("click", stateOf(tab).Origin, grants.Act, true)
		check(t, turn.End())

		if pass(time.Minute); !stateOf(tab).Controlling {
			t.Error("the status went while the agent was thinking")
		}

		if pass(2 * time.Minute); stateOf(tab).Agent != "" {
			t.Error("the status stayed after the agent had stopped")
		}
	})
}

func TestOnlyRestingTabsAreUnloaded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := launch(t, t.TempDir())
		resting, used, detached, front := open(t, w, "a.test"), open(t, w, "b.test"), open(t, w, "c.test"), open(t, w, "d.test")
		detached.SetDetached(true)

		agent := w.Admit("ada", rules.Hosts{})
		_, turn, err := agent.Take(t.Context(), used)
		check(t, err)
		check(t, turn.End())

		want := func(ids string) {
			t.Helper()

			var got string

			for _, tab := range []*Tab{resting, used, detached, front} {
				if stateOf(tab).Unloaded {
					got += tab.id
				}
			}

			if got != ids {
				t.Errorf("unloaded: %q, want %q", got, ids)
			}
		}

		pass(time.Hour)
		want("")

		check(t, w.b.Settings().Set("browser.unload_background", true))
		w.b.Terms()
		resting.Select()
		front.Select()

		pass(29 * time.Minute)
		want("")
		pass(time.Minute)
		want(resting.id)

		agent.Leave()
		pass(30 * time.Minute)
		want(resting.id + used.id)
	})
}

func TestTabsSurviveAKill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		w := launch(t, dir)

		check(t, w.b.AddProfile("Work"))
		check(t, open(t, w, "a.test").OpenBeside("https://b.test/", "Work"))
		pass(time.Second)

		// The first browser is never closed before the second reads, and the profile has gone meanwhile.
		check(t, os.Remove(filepath.Join(dir, "profiles.json")))

		tabs := launch(t, dir).b.State().Windows[0].Tabs
		if len(tabs) != 2 || tabs[1].Address.String() != "https://b.test/" || tabs[1].Profile != profiles.DefaultID {
			t.Errorf("the tabs are %+v", tabs)
		}
	})
}

func TestADamagedFileOfTabsIsReportedInTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		check(t, os.MkdirAll(filepath.Join(dir, "workspaces", "w"), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, "workspaces", "w", "tabs.json"), []byte("{"), 0o600))

		window := launch(t, dir).b.State().Windows[0]
		if len(window.Tabs) != 1 || len(window.Notices) != 1 || window.Notices[0].Kind != notices.Problem {
			t.Errorf("the window is %+v", window)
		}
	})
}
