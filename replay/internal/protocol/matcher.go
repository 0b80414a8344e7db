package protocol

import "slices"

// Matcher is a compiled `matcher`. It is safe for concurrent use.
type Matcher struct {
	Pattern string
	// Names are the alternatives of a plain matcher, which are compared whole. It is nil for a regex.
	Names []string
	// Err says why a regex is invalid. Such a matcher matches nothing.
	Err error
	// Search runs a valid regex. Its error says why the client's answer cannot be known.
	Search func(name string) (bool, error)
	// Aliases are the further names under which the client tests a tool.
	Aliases func(tool string) []string
}

// All reports whether the pattern is one of those that stand for everything.
func (m *Matcher) All() bool { return m.Pattern == "" || m.Pattern == "*" }

// Match tests a tool's name, or whatever else the event's matchers are tested on.
func (m *Matcher) Match(subject string) (bool, error) {
	ok, err := m.matchName(subject)
	for _, alias := range m.Aliases(subject) {
		if !ok && err == nil {
			ok, err = m.matchName(alias)
		}
	}
	return ok, err
}

func (m *Matcher) matchName(name string) (bool, error) {
	if m.Search == nil {
		return m.All() || slices.Contains(m.Names, name), nil
	}
	return m.Search(name)
}
