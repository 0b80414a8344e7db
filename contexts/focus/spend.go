package focus

import (
	"fmt"
	"sort"
	"strings"

	"github.com/hooktui/hooktui/sessions"
)

// Spend is what a session has used so far, at the script's prices in dollars. A reply repeats its usage on each of its
// lines: Tokens and Cost count every line, as the script does, and CostOnce counts each reply once.
type Spend struct {
	Tokens   int64   `json:"tokens"`
	Cost     float64 `json:"cost"`
	CostOnce float64 `json:"cost_once"`
}

type ledgerKey struct {
	file  any
	start int
}

// ledger is the running total of one session, as far as it has been read.
type ledger struct {
	next    int
	totals  []total
	replies map[string]float64 // the cost counted for each message id
}

type total struct {
	line int
	Spend
}

func (m *Meter) spend(s sessions.Submission) Spend {
	key := ledgerKey{s.Before.Key(), s.Start}
	if m.ledgers == nil {
		m.ledgers = map[ledgerKey]*ledger{}
	}
	l := m.ledgers[key]
	if l == nil {
		l = &ledger{next: s.Start, totals: []total{{line: -1}}, replies: map[string]float64{}}
		m.ledgers[key] = l
	}
	for ; l.next < s.Before.Len(); l.next++ {
		if u := s.Before.Usage(l.next); u.Model != "" {
			sum, cost := l.totals[len(l.totals)-1].Spend, price(u)
			l.totals = append(l.totals, total{l.next,
				Spend{sum.Tokens + u.Total(), sum.Cost + cost, sum.CostOnce + cost - l.replies[u.MessageID]}})
			if u.MessageID != "" {
				l.replies[u.MessageID] = cost
			}
		}
	}
	return l.totals[sort.Search(len(l.totals), func(i int) bool { return l.totals[i].line >= s.Before.Len() })-1].Spend
}

// price returns the cost in dollars of one line's usage. For every model, output and cache prices are the same
// multiples of the input price.
func price(u sessions.Usage) float64 {
	perMillion := 3.0
	if model := strings.ToLower(u.Model); strings.Contains(model, "opus") {
		perMillion = 5
	} else if strings.Contains(model, "haiku") {
		perMillion = 1
	}
	weighted := float64(u.Input) + 5*float64(u.Output) + 1.25*float64(u.CacheWrite) + float64(u.CacheRead)/10
	return perMillion * weighted / 1e6
}

// shown returns the tokens and the cost that the size notice states. With no usage on record, the script's rules guess
// both from the transcript's bytes.
func (c *Config) shown(m Moment) (tokens int64, cost float64, guessed bool) {
	switch {
	case c.Rules != Script:
		return m.Tokens, m.Spend.CostOnce, false
	case m.Spend.Tokens > 0:
		return m.Spend.Tokens, m.Spend.Cost, false
	}
	tokens = (m.Bytes + 2) / 4
	return tokens, float64(tokens) * 0.000009, true
}

func formatTokens(n int64) string {
	switch {
	case n >= 1_000_000:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	case n >= 1000:
		return fmt.Sprintf("%.1fk", float64(n)/1e3)
	}
	return fmt.Sprint(n)
}

func formatCost(dollars float64) string {
	if dollars > 0 && dollars < 0.01 {
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", dollars)
}
