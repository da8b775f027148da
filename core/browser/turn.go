package browser

import (
	"context"
	"fmt"
	"time"

	"codeg/core/approvals"
	"codeg/core/grants"
	"codeg/core/page"
	"codeg/core/refusal"
	"codeg/core/weburl"
)

const (
	// turnPatience is how long a call waits for another agent, or for the person, to finish with a tab.
	turnPatience = 30 * time.Second
	// personPause is how long the person's hands must be off a page before an agent acts on it.
	personPause = time.Second
	// firstPagePatience is how long a call waits for a new tab's first document, and
	// popupPatience how long the action that opened the tab does.
	firstPagePatience = 10 * time.Second
	popupPatience     = 2 * time.Second
	// downloadPatience is how long an action waits for a download that it began, to say where it went.
	downloadPatience = time.Second
)

// Turn is one call's sole use of a tab. The gate decides what the call may do with it.
type Turn struct {
	tab   *Tab
	agent *Agent
	abort context.CancelCauseFunc
	// before is the other tab that the agent was using, or nil.
	before *Tab

	// needs is the level that the call was checked for at origin. It is stopped if that is taken away.
	needs  grants.Level
	origin weburl.Origin
	// acting lasts from the call's first action. asking lasts from a question about a step until that begins.
	acting, asking bool
	// stopped is why a navigation that the call caused did not happen.
	stopped error
	opened  []*Tab
	// downloads are closed as those that the call began end.
	downloads []chan struct{}
}

// Take waits for the agent's turn at a tab. The context that it returns ends, with a refusal as
// its cause, if the person steps in.
func (a *Agent) Take(ctx context.Context, t *Tab) (context.Context, *Turn, error) {
	select {
	case t.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, context.Cause(ctx)
	case <-time.After(turnPatience):
		return nil, nil, t.busyWith()
	}

	ctx, abort := context.WithCancelCause(ctx)
	turn := &Turn{tab: t, agent: a, abort: abort}

	defer t.b.edit()()

	if a.tab != t {
		turn.before = a.tab
	}

	t.turn, a.tab = turn, t

	return ctx, turn, nil
}

// AwaitPage gives a tab that has just been opened time to get its first document.
func (u *Turn) AwaitPage(ctx context.Context) {
	u.tab.awaitFirstPage(ctx, firstPagePatience)
}

// End gives the tab up. It returns what Stopped has not.
func (u *Turn) End() error {
	t := u.tab

	defer t.b.edit()()

	if u.acting && t.view != nil {
		t.view.SetGuarded(false)
	}

	t.turn = nil
	u.abort(nil)
	<-t.turns

	return u.stopped
}

// Tab is the tab that the turn has.
func (u *Turn) Tab() *Tab {
	return u.tab
}

// Look returns the tab as it is now, or refuses a step that it is closed to whatever is shared.
func (u *Turn) Look(acts bool) (Sight, error) {
	t := u.tab

	t.b.mu.Lock()
	sight, err := t.sight(acts)
	t.b.mu.Unlock()

	sight.Level = u.agent.level(t, sight.Origin)

	return sight, err
}

// Ask puts a step to the person, and returns nil if they allow it. Until the step begins, the call
// ends if the tab leaves the origin, even for a moment.
func (u *Turn) Ask(ctx context.Context, card approvals.Card, origin weburl.Origin) error {
	done := u.tab.b.edit()
	u.origin, u.needs, u.asking = origin, grants.Act, true
	u.tab.recheckTurn()
	done()

	return u.agent.ask(ctx, card, origin, u.tab)
}

// Begin starts a step that was found to need a level at an origin, and shows the person the agent at work.
func (u *Turn) Begin(tool string, origin weburl.Origin, needs grants.Level, acts bool) {
	t := u.tab

	defer t.b.edit()()

	u.origin, u.needs, u.asking = origin, needs, false
	u.acting = u.acting || acts

	if acts {
		// The page can also navigate its opener and its pop-ups.
		for _, relative := range t.relatives() {
			relative.escort, relative.cleared = u.agent, weburl.Origin{}
		}
	}

	t.drive(u.agent, tool, acts)
	u.grip()

	// The person may have stepped in since the gate looked.
	t.recheckTurn()
}

// Press says that the step is about to click or type, which may ask for a pop-up.
func (u *Turn) Press() {
	u.tab.b.mu.Lock()
	defer u.tab.b.mu.Unlock()

	u.tab.input = time.Now()
}

// Scope binds a page's driver to the origin that was checked, and to what else is shared in the tab.
func (u *Turn) Scope(origin weburl.Origin) page.Scope {
	return page.Scope{
		Origin: origin,
		Frame:  func(frame weburl.Origin) bool { return u.agent.level(u.tab, frame) >= grants.Read },
		Drive:  func(frame weburl.Origin) bool { return u.agent.level(u.tab, frame) >= grants.Act },
	}
}

// Stopped returns, once, why a navigation that the call caused did not happen.
func (u *Turn) Stopped() error {
	u.tab.b.mu.Lock()
	defer u.tab.b.mu.Unlock()

	err := u.stopped
	u.stopped = nil

	return err
}

// AwaitDownloads gives the downloads that the call began a moment to end.
func (u *Turn) AwaitDownloads(ctx context.Context) {
	u.tab.b.mu.Lock()
	begun := u.downloads
	u.downloads = nil
	u.tab.b.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, downloadPatience)
	defer cancel()

	for _, over := range begun {
		select {
		case <-over:
		case <-ctx.Done():
		}
	}
}

// Opened returns, once, the tabs that the call made its page open, when they have somewhere to be.
func (u *Turn) Opened(ctx context.Context) []Listing {
	b := u.tab.b

	b.mu.Lock()
	opened := u.opened
	u.opened = nil
	b.mu.Unlock()

	var listings []Listing

	for _, t := range opened {
		// A redirect may be held in its turn.
		for held := true; held && ctx.Err() == nil; {
			held = t.awaitFirstPage(ctx, popupPatience)
			_ = b.await(ctx, func() bool { return t.hold == nil })
		}

		b.mu.Lock()
		listing, open := t.listing(), t.closedBy == ""
		b.mu.Unlock()

		if open {
			listings = append(listings, u.agent.censor(t, listing))
		}
	}

	return listings
}

// grip readies the tab's view for the call. The browser is locked.
func (u *Turn) grip() {
	if view := u.tab.view; view != nil {
		view.SetDriven(true)

		if u.acting {
			view.SetGuarded(true)
		}
	}
}

// AwaitPause waits for the person's hands to leave the page, and reports whether they were on it.
func (u *Turn) AwaitPause(ctx context.Context) (waited bool, err error) {
	t := u.tab

	for deadline := time.Now().Add(turnPatience); time.Now().Before(deadline); waited = true {
		t.b.mu.Lock()
		wait := personPause - time.Since(t.personInput)
		over := wait <= 0 || t.personInControl
		t.b.mu.Unlock()

		if over {
			return waited, nil
		}

		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return true, context.Cause(ctx)
		}
	}

	return true, refusal.New(refusal.Busy,
		"the person has been using %s for the last 30 s; try again later, or use another tab", t.id)
}

// awaitFirstPage gives a new tab a moment to get its document, and reports whether that is held for the person.
func (t *Tab) awaitFirstPage(ctx context.Context, patience time.Duration) (held bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	_ = t.b.await(ctx, func() bool {
		held = t.hold != nil

		return held || t.closedBy != "" || !t.blank() || t.destination.IsZero() || t.awaitsSignIn()
	})

	return held
}

func (t *Tab) busyWith() error {
	t.b.mu.Lock()
	defer t.b.mu.Unlock()

	holder := "another call"
	if t.turn != nil {
		holder = fmt.Sprintf("%q", t.turn.agent.name)
	}

	return refusal.New(refusal.Busy, "%s has had %s for 30 s; try again, or open a tab of your own", holder, t.id)
}
