package chromium

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"codeg/core/engine"
	"codeg/platform/cdp"
	"codeg/proxy"
)

// profile is an engine.Profile. Its fields are touched only on the host's queue.
type profile struct {
	host    *Host
	browser *browser
	// dir is set, until the profile is closed, if its browser starts on demand.
	dir string
	// context is empty for a profile with a folder, which is its browser's default one.
	context string
	// route is the way out that it was opened with. The browser cannot change it.
	route  proxy.Route
	visits cdp.Visits

	// backlog is work that waits until the profile is ready.
	backlog []func()
	ready   bool
	// err is why it cannot be used.
	err error
}

// OpenProfile implements engine.Host.
func (h *Host) OpenProfile(dir string) engine.Profile {
	if h.find != nil {
		return h.sleeping(dir)
	}

	p := &profile{host: h, visits: cdp.Visits{}}

	h.queue(func() {
		p.route = h.network.Proxy

		switch {
		case h.closed:
			p.opened(engine.ErrClosed)
		case dir == "":
			p.openInMemory()
		default:
			p.opened(p.openFolder(dir))
		}
	})

	return p
}

func (p *profile) openInMemory() {
	p.join(p.host.first)

	params := cdp.Params{}
	if settings := cdp.ProxyFor(p.route); settings.Server != "" {
		params = cdp.Params{"proxyServer": settings.Server, "proxyBypassList": settings.Bypass}
	}

	p.browser.root.Ask("Target.createBrowserContext", params, func(made struct{ BrowserContextID string }, err error) {
		p.context = made.BrowserContextID
		p.opened(err)
	})
}

func (p *profile) openFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}

	b, err := p.host.startBrowser(dir, cdp.ProxyFor(p.route).Flags()...)
	if err != nil {
		return err
	}

	p.join(b)

	return nil
}

func (p *profile) join(b *browser) {
	p.browser = b
	b.profiles[p] = true
}

func (p *profile) opened(err error) {
	p.ready = true

	if err != nil {
		p.err = fmt.Errorf("opening the profile: %w", err)
	} else {
		p.browser.root.Tell("Browser.setDownloadBehavior", p.params(cdp.Params{
			"behavior": "allowAndName", "downloadPath": p.host.downloadDir(), "eventsEnabled": true,
		}))

		// All others are denied. This one is a Copy button's, which browsers allow without asking.
		p.browser.root.Tell("Browser.grantPermissions",
			p.params(cdp.Params{"permissions": []string{"clipboardSanitizedWrite"}}))
	}

	for _, work := range p.backlog {
		work()
	}

	p.backlog = nil
}

// whenReady is the cdp.Queue for the profile's work.
func (p *profile) whenReady(work func()) {
	p.host.queue(func() {
		if p.wake(); p.ready {
			work()
		} else {
			p.backlog = append(p.backlog, work)
		}
	})
}

// params addresses a command to this profile.
func (p *profile) params(params cdp.Params) cdp.Params {
	if p.context != "" {
		params["browserContextId"] = p.context
	}

	return params
}

func (p *profile) network() cdp.Network {
	return cdp.Network{Filters: p.host.filters, Proxy: p.route}
}

// NewView implements engine.Profile.
func (p *profile) NewView(spec engine.ViewSpec, delegate engine.Delegate) engine.View {
	spec.Scripts.Page = noPreloads + spec.Scripts.Page
	view := cdp.NewView(p.host.queue, spec)

	p.whenReady(func() {
		if p.err != nil {
			view.End(delegate, p.err)

			return
		}

		p.browser.makePage(p, spec.Size, func(e cdp.Attached, err error) {
			if err != nil {
				view.End(delegate, cmp.Or(p.browser.dead, err))

				return
			}

			p.browser.attach(&page{p, view, spec, delegate}, e, false)
		})
	})

	return view
}

// shut closes the profile's views and refuses further work.
func (p *profile) shut() {
	p.err = engine.ErrClosed

	if p.browser == nil {
		return
	}

	delete(p.browser.profiles, p)

	for _, page := range p.browser.pages {
		if page.profile == p {
			page.view.Close()
		}
	}
}

// Close implements engine.Profile.
func (p *profile) Close(ctx context.Context) error {
	p.host.queue(func() { p.dir = "" })

	own, err := cdp.Await(ctx, p.whenReady, func(answer func(*browser, error)) {
		usable := p.err == nil
		p.shut()

		switch {
		case !usable:
			answer(nil, nil)
		case p.context == "":
			answer(p.browser, nil)
		default:
			// This fails only if the browser has died, which closed the profile too.
			p.browser.root.Call("Target.disposeBrowserContext", p.params(cdp.Params{}), func([]byte, error) {
				answer(nil, nil)
			})
		}

		// The seal may have been for this profile's sake.
		p.host.enforce()
	})
	if own == nil {
		return err
	}

	return own.quit(ctx)
}
