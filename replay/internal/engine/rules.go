package engine

// The values of [Options.Upstream].
const (
	// UpstreamAuto lets each hook follow its own [Rules].
	UpstreamAuto = "auto"
	Upstream1251 = "12.51"
	Upstream1252 = "12.52"
)

// Rules are the ways in which a release of captain-hook decides otherwise than hooktui does. The zero value is
// hooktui's own rules, which gate files follow. Python hooks follow a release's, since that is what runs them.
type Rules struct {
	// Release is the release that is imitated, such as "12.51", or "" for hooktui's own rules.
	Release string

	// WarningsApprove makes a warning at PreToolUse approve the call too, so that the person is not asked.
	WarningsApprove bool
	// BlocksAsDenials sends a block as a denial of permission, also at events where the client ignores one.
	BlocksAsDenials bool
	// SilentFailures tells nobody of a hook that failed.
	SilentFailures bool

	// GuardsSkipIgnored makes a hook that blocks skip ignored files by default, as one that warns does.
	GuardsSkipIgnored bool
	// IgnoresByComponent tests each line of the top .gitignore on each component of a path, in place of asking git.
	IgnoresByComponent bool
	// LiteralPaths compares paths as text, and follows no symbolic link.
	LiteralPaths bool

	// GatesRest silences a gate for the rest of a turn in which any hook has fired, even where it guards a call or a
	// prompt, so that a retry goes through. JudgesEveryCall exempts an LLM gate at tool events.
	GatesRest, JudgesEveryCall bool
	// RepeatsAtStops ignores stop_hook_active, so that a hook can keep the agent going again and again.
	RepeatsAtStops bool

	// WindowOfMessages counts only messages in a transcript window, where the other rules count all lines.
	WindowOfMessages bool
	// ExactWindow shows the whole input of a call in a window, as JSON, where the other rules show its main argument.
	// It also leaves out a queued prompt that no person is known to have typed.
	ExactWindow bool
	// PassesConsume lets an LLM hook use up the prose that its signals scored even when the model lets it through.
	PassesConsume bool
}

// RulesOf returns the rules of a release of captain-hook. For any other name they are hooktui's own.
func RulesOf(release string) Rules {
	if release != Upstream1251 && release != Upstream1252 {
		return Rules{}
	}
	later := release == Upstream1252
	return Rules{
		Release: release, WarningsApprove: true, BlocksAsDenials: true, SilentFailures: true,
		GuardsSkipIgnored: true, IgnoresByComponent: true, LiteralPaths: true,
		GatesRest: true, JudgesEveryCall: later, RepeatsAtStops: true, WindowOfMessages: later,
		ExactWindow: true, PassesConsume: true,
	}
}

// RulesUnder returns the rules that the hook follows when [Options.Upstream] has that value.
func (h *Hook) RulesUnder(upstream string) Rules {
	if named := RulesOf(upstream); named.Release != "" && h.Decider == nil {
		return named
	}
	return h.Rules
}

// RulesFor returns the rules that a hook follows under these options.
func (o *Options) RulesFor(h *Hook) Rules {
	rules := h.RulesUnder(o.Upstream)
	rules.ExactWindow = rules.ExactWindow && !o.Prior.PlainWindow
	return rules
}

// Release names the release of captain-hook whose rules any of the hooks follow under that value of
// [Options.Upstream], or is "" if none does.
func Release(hooks []*Hook, upstream string) string {
	for _, h := range hooks {
		if release := h.RulesUnder(upstream).Release; release != "" && !h.Standalone {
			return release
		}
	}
	return ""
}

// Rules are those that the running hook follows.
func (s *Scope) Rules() Rules { return s.rules }

// UpstreamUnder is who decides a Python hook when [Options.Upstream] has that value. It is nil for any other hook.
func (h *Hook) UpstreamUnder(upstream string) *Upstream {
	if h.Rules.Release == "" || h.Standalone {
		return nil
	}
	return &Upstream{Release: h.RulesUnder(upstream).Release, Real: h.Decider != nil}
}
