package blocks

import "slices"

// MinCacheTokens is the shortest prefix that a provider caches. Some models need more.
const MinCacheTokens = 1024

// Stability counts how often a gate's prefix stayed the same from one call of the model to the next.
// The zero value has seen no call.
type Stability struct {
	// Calls counts the prompts. Pairs counts those that followed another, and Same those whose prefix was unchanged.
	// Three equal prompts give 3, 2 and 2.
	Calls, Pairs, Same int
	// Changes counts, for each key, the pairs in which it was the first block to differ.
	Changes map[string]int
	// Tokens is the size of the latest prefix.
	Tokens int

	last []Block
}

// Add counts the blocks of the next call.
func (s *Stability) Add(all []Block) {
	prefix := make([]Block, 0, 8)
	for _, b := range all {
		if b.Prefix && b.InPrompt() {
			prefix = append(prefix, b)
		}
	}
	s.Calls++
	if s.Calls > 1 {
		s.Pairs++
		key := firstChange(s.last, prefix)
		if key == "" {
			s.Same++
			return
		}
		if s.Changes == nil {
			s.Changes = map[string]int{}
		}
		s.Changes[key]++
	}
	s.last, s.Tokens = slices.Clone(prefix), Tokens(System(prefix))
}

// firstChange names the first block that was added, removed or changed, or "".
func firstChange(before, after []Block) string {
	for i, b := range before {
		switch stays := slices.ContainsFunc(after, func(a Block) bool { return a.Key == b.Key }); {
		case !stays || i >= len(after):
			return b.Key
		case after[i].Key != b.Key || after[i].Text != b.Text:
			return after[i].Key
		}
	}
	if len(after) > len(before) {
		return after[len(before)].Key
	}
	return ""
}

// TooShort reports whether the latest prefix is below what a provider caches.
func (s *Stability) TooShort() bool { return s.Tokens < MinCacheTokens }
