//go:build linux

package e2e_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"codeg/platform/hosttest/testnet"
)

// footprint is what the app holds.
type footprint struct {
	// own is the anonymous memory of the app's process, and engine that of the rest, in megabytes.
	own, engine                        float64
	goroutines, descriptors, processes int
}

func (u *user) footprint() footprint {
	status := u.status()
	pids := family(status.PID)
	open, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", status.PID))
	now := footprint{own: anonymous(status.PID), goroutines: status.Goroutines, descriptors: len(open), processes: len(pids)}

	for _, pid := range pids[1:] {
		now.engine += anonymous(pid)
	}

	return now
}

func anonymous(pid int) (megabytes float64) {
	var kilobytes float64

	_, field, _ := strings.Cut(read(fmt.Sprintf("/proc/%d/status", pid)), "RssAnon:")
	_, _ = fmt.Sscan(field, &kilobytes) // A process that has ended holds nothing.

	return kilobytes / 1024
}

// BenchmarkSoak makes 5,200 calls over 200 tabs, twice, and reports how much the app grew in the second half.
// In the first, the heaps of Go and of the engine's script context fill to their working size.
func BenchmarkSoak(b *testing.B) {
	u := newUser(b, toolsOn)
	c := u.connect()
	address := testnet.NewServer(b).Page("/", form)

	c.do("open_tab", args{"url": address})

	app := u.status().PID
	lasting := family(app)

	soak := func() footprint {
		var samples []footprint

		for tab := range 200 {
			c.do("open_tab", args{"url": address})

			for range 7 {
				c.do("snapshot", nil)
				c.do("type", args{"target": "#name", "text": "soak"})
				c.do("click", args{"target": `button "Save"`})
			}

			c.do("screenshot", nil)
			c.do("network", nil)
			c.do("navigate", args{"go": "reload"})
			c.do("close_tab", nil)

			if tab >= 190 {
				awaitExit(b, slices.DeleteFunc(family(app), func(pid int) bool { return slices.Contains(lasting, pid) })...)

				samples = append(samples, u.footprint())
			}
		}

		// Pictures and garbage come and go by megabytes. What has leaked is in every sample.
		now := slices.MinFunc(samples, func(a, b footprint) int { return cmp.Compare(a.own+a.engine, b.own+b.engine) })
		b.Logf("%+v", now)

		return now
	}

	for b.Loop() {
		first, last := soak(), soak()

		for what, growth := range map[string]struct{ got, most int }{
			"app-MB":      {int(last.own - first.own), 6},
			"engine-MB":   {int(last.engine - first.engine), 4},
			"goroutines":  {last.goroutines - first.goroutines, 2},
			"descriptors": {last.descriptors - first.descriptors, 2},
			"processes":   {last.processes - first.processes, 2},
		} {
			if b.ReportMetric(float64(growth.got), what+"-grown"); growth.got > growth.most {
				b.Errorf("there are %d more %s", growth.got, what)
			}
		}
	}
}
