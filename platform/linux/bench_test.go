//go:build linux && cgo

package linux

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"codeg/core/engine"
	"codeg/platform/hosttest"
	"codeg/platform/hosttest/testnet"
)

var article = strings.Repeat("<h2>Heading</h2><p>Some words, with <a href=/>a link</a> and <b>more words</b> after it.</p>", 40)

func BenchmarkPortRoundTrip(b *testing.B) {
	p, frame := openPage(b, article)

	for b.Loop() {
		frame.Post("echo")
		next[engine.FrameMessage](p)
	}
}

func BenchmarkEval(b *testing.B) {
	p, _ := openPage(b, article)

	for b.Loop() {
		p.value("1")
	}
}

func BenchmarkClick(b *testing.B) {
	p, _ := openPage(b, article)

	for b.Loop() {
		for _, motion := range []engine.Motion{engine.Down, engine.Up} {
			p.Send(engine.Pointer{Motion: motion, X: 900, Y: 300, Button: engine.Left, Clicks: 1})
		}

		next[engine.FrameMessage](p)
	}
}

// BenchmarkType replaces a field's text as the type tool does, with none of its checks.
func BenchmarkType(b *testing.B) {
	p, _ := openPage(b, "<input id=field>")

	for b.Loop() {
		p.value("field.select()")
		p.Send(engine.Text("this"), engine.Text(" is twenty, no "))

		for _, motion := range []engine.Motion{engine.Down, engine.Up} {
			p.Send(engine.Key{Motion: motion, Key: "1", Code: "Digit1"})
		}

		next[engine.FrameMessage](p)
	}

	if got := p.value("field.value"); got != "this is twenty, no 1" {
		b.Errorf("the field holds %q", got)
	}
}

func BenchmarkCapture(b *testing.B) {
	p, _ := openPage(b, article)

	for name, shot := range map[string]engine.Shot{"JPEG": {}, "PNG": {PNG: true}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Capture(deadline(b), shot); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkSetNetwork(b *testing.B) {
	for _, count := range []int{10, 1000, 10_000} {
		b.Run(fmt.Sprint(count, "filters"), func(b *testing.B) {
			var n engine.Network
			for i := range count {
				n.Filters = append(n.Filters, engine.Filter{Host: fmt.Sprintf("site%d.test", i), Subdomains: i%2 == 0, Block: i%5 > 0})
			}

			for b.Loop() {
				if err := shared.SetNetwork(deadline(b), n); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkColdStart runs this binary afresh, on the same display and in an empty home, from exec
// to a page loaded in a window. It also gives the memory of all its processes with one page and with five.
func BenchmarkColdStart(b *testing.B) {
	url := testnet.NewServer(b).Page("/", article)

	var total time.Duration
	var one, five float64

	for b.Loop() {
		again := exec.CommandContext(b.Context(), os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkFirstPages$", "-test.benchtime=1x")
		again.Env = []string{
			firstPageVariable + "=" + url, "HOME=" + b.TempDir(), "DISPLAY=" + display.Name, "PATH=" + os.Getenv("PATH"),
		}
		began := time.Now()

		out, err := again.Output()
		if err != nil {
			b.Fatalf("%v\n%s", err, out)
		}

		var loaded int64

		_, figures, _ := strings.Cut(string(out), "figures ")
		if _, err := fmt.Sscan(figures, &loaded, &one, &five); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}

		total += time.Unix(0, loaded).Sub(began)
	}

	b.ReportMetric(float64(total)/float64(b.N), "ns/op")
	b.ReportMetric(one, "MB/1page")
	b.ReportMetric(five, "MB/5pages")
}

// firstPageVariable holds the address for BenchmarkFirstPages, and says that a display is there already.
const firstPageVariable = "CODEG_TEST_FIRST_PAGE"

func BenchmarkFirstPages(b *testing.B) {
	url := os.Getenv(firstPageVariable)
	if url == "" {
		b.Skip("BenchmarkColdStart runs this")
	}

	profile, window := openProfile(b, hosttest.ProfileFolder(b)), openWindow(b)
	open := func() {
		p := newPage(b, profile)
		p.Load(url)
		window.Show(p.View)
		next[engine.LoadFinished](p)
	}

	open()

	loaded := time.Now().UnixNano()

	one := megabytes(b)

	for range 4 {
		open()
	}

	b.Log("figures", loaded, one, megabytes(b))
}

// megabytes is the proportional set size of this process and its descendants.
func megabytes(b *testing.B) (total float64) {
	for _, process := range processes(b) {
		var kilobytes float64

		rollup, _ := os.ReadFile(process + "/smaps_rollup") // It may have ended.
		_, rest, _ := strings.Cut(string(rollup), "\nPss:")
		_, _ = fmt.Sscan(rest, &kilobytes)

		total += kilobytes / 1024
	}

	return total
}
