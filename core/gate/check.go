package gate

import (
	"cmp"
	"context"

	"codeg/core/approvals"
	"codeg/core/browser"
	"codeg/core/refusal"
	"codeg/core/weburl"
)

// check takes a request through every gate, and grants what it needs.
func (c *Call) check(r Request, line *record) (Access, error) {
	client := c.client
	r.Tab = cmp.Or(r.Tab, c.tab)

	if err := context.Cause(c.ctx); err != nil {
		return Access{}, err
	}

	if r.Need == Take {
		return client.takeQueued()
	}

	if r.Preview {
		var err error
		if r.URL, err = client.startPreview(c.ctx); err != nil {
			return Access{}, err
		}
	}

	if r.Need == Navigate && r.URL != "" && r.Tab == "" && !client.agent.HasTab() {
		r.Need = Open
	}

	var noTab error
	if r.Need != List && r.Need != Open {
		line.tab, noTab = client.findTab(r.Tab)
	}

	if err := client.admit(r.Need, client.browser.Terms()); err != nil {
		return Access{}, err
	}

	switch {
	case noTab != nil:
		return Access{}, noTab
	case r.Need == List:
		client.lost.Store(false)

		return Access{Tabs: client.agent.Tabs()}, nil
	case r.Need == Open:
		return c.checkOpen(r, line)
	}

	if err := c.take(line.tab); err != nil {
		return Access{}, err
	}

	if r.Need.usesPage() {
		c.turn.AwaitPage(c.turnCtx)
	}

	sight, ask, err := c.look(r, line)
	if err != nil {
		return Access{}, err
	}

	if r.Need == Navigate {
		return c.checkNavigate(r, line)
	}

	var allowed approvals.Card

	if ask != "" {
		if allowed, err = c.ask(ask, r, sight); err != nil {
			return Access{}, err
		}
	}

	return c.grant(r, sight, allowed, line)
}

func (c *Client) findTab(id string) (*browser.Tab, error) {
	if c.lost.Load() {
		return nil, refusal.New(refusal.NoSuchTab,
			"the browser has restarted, and the tabs and refs that you knew are gone; call list_tabs")
	}

	return c.agent.Tab(id)
}

// look decides on the tab as it is now, under the settings as they are now.
func (c *Call) look(r Request, line *record) (browser.Sight, approvals.Kind, error) {
	terms := c.client.browser.Terms()
	if err := c.client.admit(r.Need, terms); err != nil {
		return browser.Sight{}, "", err
	}

	sight, err := c.turn.Look(r.Need.Changes())
	if err != nil {
		return sight, "", err
	}

	if !sight.Origin.IsZero() {
		line.Site = sight.Origin.String()
	}

	ask, err := decide(r.Need, line.tab.ID(), sight, terms.Agent)

	return sight, ask, err
}

// lookAgain waits for the person's hands to leave the page, and makes sure that a step is still what
// was checked, and what they allowed if they were asked. Waiting for them may have taken minutes.
func (c *Call) lookAgain(r Request, checked browser.Sight, allowed approvals.Card, line *record) (browser.Sight, error) {
	changed := func(what string) error {
		return refusal.New(refusal.Declined, "%s before the call could start; nothing was done", what)
	}

	waited, err := c.turn.AwaitPause(c.turnCtx)
	if err != nil || !waited && allowed.Kind == "" && r.Need.usesPage() {
		return checked, err
	}

	sight, ask, err := c.look(r, line)

	switch {
	case err != nil:
		return sight, err
	case sight.Origin != checked.Origin && r.Need != Navigate:
		return sight, changed("the tab went to another site")
	case ask == "":
		return sight, nil
	case ask != allowed.Kind:
		return sight, changed("the settings changed")
	}

	card, err := c.card(ask, r, sight)
	if err == nil && card != allowed {
		err = changed("the page changed the element that the person was shown")
	}

	return sight, err
}

// grant starts the step on the origin that was checked. Leave to navigate does not depend on the
// page that is left, so for that any that is shared will do.
func (c *Call) grant(r Request, sight browser.Sight, allowed approvals.Card, line *record) (Access, error) {
	var err error

	if r.Need.Changes() {
		if sight, err = c.lookAgain(r, sight, allowed, line); err != nil {
			return Access{}, err
		}
	}

	c.turn.Begin(r.Tool, sight.Origin, r.Need.level(sight), r.Need.Changes())

	if err := context.Cause(c.turnCtx); err != nil {
		return Access{}, err
	}

	switch r.Need {
	case Close:
		return Access{Turn: c.turn}, nil
	case Press:
		c.turn.Press()
	case Open, Navigate:
		if sight.Page, err = c.turn.Wake(); err != nil {
			return Access{}, err
		}
	default:
	}

	return Access{Turn: c.turn, Driver: c.bind(sight.Page, c.turn.Scope(sight.Origin))}, nil
}

func (c *Call) checkOpen(r Request, line *record) (Access, error) {
	pass, err := c.mayOpen(r.URL, line)
	if err != nil {
		return Access{}, err
	}

	if line.tab, err = c.client.agent.NewTab(); err != nil {
		return Access{}, err
	}

	c.client.lost.Store(false)

	if err := c.take(line.tab); err != nil {
		return Access{}, err
	}

	access, err := c.grant(r, browser.Sight{}, approvals.Card{}, line)
	access.Start = func() { access.Turn.Load(pass) }

	return access, err
}

func (c *Call) checkNavigate(r Request, line *record) (Access, error) {
	turn := c.turn
	start := func() { turn.Go(r.Go) }

	if r.URL == "" {
		address, err := turn.Plan(r.Go)
		if err != nil {
			return Access{}, err
		}

		r.URL = address.String()
	}

	if r.URL != "" {
		pass, err := c.mayOpen(r.URL, line)
		if err != nil {
			return Access{}, err
		}

		start = func() { turn.Load(pass) }
	}

	access, err := c.grant(r, browser.Sight{}, approvals.Card{}, line)
	access.Start = start

	return access, err
}

func (c *Call) mayOpen(url string, line *record) (browser.Pass, error) {
	address, err := weburl.Typed(url, "")
	if err != nil {
		return browser.Pass{}, refusal.New(refusal.BadAddress, "%s", err)
	}

	line.Address = browser.RecordedAddress(address)

	ctx := c.ctx
	if line.tab != nil {
		ctx = c.turnCtx
	}

	return c.client.agent.MayOpen(ctx, address, line.tab)
}
