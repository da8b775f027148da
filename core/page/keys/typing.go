package keys

import (
	"slices"
	"unicode"

	"codeg/core/engine"
)

// maxKeyed is the longest text that is typed key by key. A person would paste a longer one.
const maxKeyed = 200

// Burst is input that keeps its order when sent at once: some inserted text, and then some keys.
// Text sent after a key may overtake it, so the page confirms each burst before the next.
type Burst struct {
	Inputs []engine.Input
	// Keys is how many keys it presses.
	Keys int
}

// Style says which characters are pressed as keys, where they can be. The others are inserted.
type Style string

// The styles.
const (
	// LastKey is nearly as quick as no key, and still wakes whatever listens for keys.
	LastKey Style = "last"
	// EveryKey is for a field that may filter each key, or pass the focus on after it.
	EveryKey Style = "every"
	// Overtype is LastKey for text that takes the place of a selection in WebKit, and starts with its first word
	// alone. For text with a space, that engine empties the field first and then repaints the whole page.
	Overtype Style = "over"
	// NoKey is for a rich editor, which may still be moving its caret when a key follows inserted text.
	NoKey Style = "none"
)

// Typing is the input that enters text.
func Typing(text string, style Style) []Burst {
	runes := []rune(text)
	everyKey := style == EveryKey && len(runes) <= maxKeyed || len(runes) == 1

	isKey := func(i int) bool {
		combines := i+1 < len(runes) && unicode.Is(unicode.Mark, runes[i+1])

		return (everyKey || style != NoKey && i == len(runes)-1) && hasKey(runes[i]) && !combines
	}

	var bursts []Burst

	for i := 0; i < len(runes); {
		var burst Burst

		start := i
		for i < len(runes) && !isKey(i) {
			i++
		}

		if space := slices.IndexFunc(runes[:i], unicode.IsSpace); style == Overtype && start == 0 && space > 0 {
			burst.Inputs, start = append(burst.Inputs, engine.Text(runes[:space])), space
		}

		if i > start {
			burst.Inputs = append(burst.Inputs, engine.Text(runes[start:i]))
		}

		for ; i < len(runes) && isKey(i); i++ {
			burst.Inputs = append(burst.Inputs, character(runes[i], 0).Inputs()...)
			burst.Keys++
		}

		bursts = append(bursts, burst)
	}

	return bursts
}

// hasKey reports whether some keyboard enters r with one key. Emoji and line breaks are inserted,
// since Enter might send a half-written message.
func hasKey(r rune) bool {
	return r >= ' ' && r <= '~' || r <= 0xffff && unicode.IsLetter(r)
}
