package focus

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/sessions"
)

// Moment is all that a decision needs to know of one prompt and of those before it, whatever the settings.
// Bundles store it as this JSON.
type Moment struct {
	// Anonymous means that the prompt came with no session id.
	Anonymous bool `json:"anonymous,omitempty"`
	// Production means that the prompt has the word "production" or "prod".
	Production bool `json:"production,omitempty"`
	// Bytes is the size of the session's transcript, and Tokens that of the model's context.
	Bytes  int64 `json:"bytes"`
	Tokens int64 `json:"tokens"`
	// Earlier counts the session's earlier prompts. EarlierBytes and EarlierTokens are the most that any of them had.
	Earlier       int   `json:"earlier"`
	EarlierBytes  int64 `json:"earlier_bytes"`
	EarlierTokens int64 `json:"earlier_tokens"`
	Spend         Spend `json:"spend"`
	// Skills counts the installed skills, unless its origin is unknown.
	Skills       int             `json:"skills"`
	SkillsOrigin sessions.Origin `json:"skills_origin"`
	// Infra names the kinds of infrastructure in the project. Surveyed means that there was a project to look at.
	Infra    []string `json:"infra,omitempty"`
	Surveyed bool     `json:"surveyed,omitempty"`
}

// A Meter measures the prompts of one session, in any order. It reads each line of the transcript at most once. The
// zero value is ready to use. A Meter is not safe for concurrent use.
type Meter struct {
	// Project is today's project folder, or nil. It is looked at once.
	Project fs.FS

	ledgers map[ledgerKey]*ledger
	skills  *int
	infra   *[]string
}

// Measure returns the Moment of the latest prompt at ev, or false if there has been none. It skips costly facts that c
// does not use, such as the project's infrastructure while practical focus is off. A nil c gets them all.
func (m *Meter) Measure(ev *sessions.Event, c *Config) (Moment, bool) {
	s, ok := ev.Submission()
	if !ok {
		return Moment{}, false
	}
	at := Moment{
		Anonymous: ev.Field("session_id") == "", Bytes: s.Bytes, Tokens: s.Tokens,
		Earlier: s.Earlier, EarlierBytes: s.EarlierBytes, EarlierTokens: s.EarlierTokens,
		SkillsOrigin: sessions.Unknown,
	}
	if c == nil || c.Rules == Script || c.rank(at) > c.earlierRank(at) {
		at.Spend = m.spend(s)
	}
	if m.Project != nil {
		if m.skills == nil {
			m.skills = new(countSkills(m.Project))
		}
		at.Skills, at.SkillsOrigin = *m.skills, sessions.Disk
	} else if s.Skills >= 0 {
		at.Skills, at.SkillsOrigin = s.Skills, sessions.Recorded
	}
	if c == nil || c.Practical.Enabled {
		at.Production = mentionsProduction(s.Prompt)
		if m.Project != nil {
			if m.infra == nil {
				m.infra = new(findInfra(m.Project))
			}
			at.Infra, at.Surveyed = *m.infra, true
		}
	}
	return at, true
}

func mentionsProduction(prompt string) bool {
	words := strings.FieldsFunc(prompt, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	return slices.ContainsFunc(words, func(w string) bool {
		return strings.EqualFold(w, "prod") || strings.EqualFold(w, "production")
	})
}
